package packing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
)

// Unpacked says what [Unpack] did.
type Unpacked struct {
	Sprites int
	Notices []advice.Text
}

// Unpack writes every sprite of the entries as a PNG of its whole canvas, within
// dir. It writes all of them or none. Only with force does it replace a file that has other pixels.
func Unpack(ctx context.Context, entries []catalog.Entry, dir string, force bool, progress func(done, total int)) (*Unpacked, error) {
	atlases, err := catalog.LoadAll(ctx, entries)
	if err != nil {
		return nil, err
	}
	cuts, notices, err := nameCuts(atlases)
	if err != nil {
		return nil, err
	}
	notices = append(catalog.PassedOver(entries), notices...)
	for _, atlas := range atlases {
		if i := slices.IndexFunc(atlas.Clips, func(c atlasformat.Clip) bool { return c.Peak > 1 }); i >= 0 {
			notices = append(notices, advice.Textf("%s has light above white, which a PNG cannot say; to get it back, give the clip that you bake from these frames a peak of %g in its manifest",
				wording.Printable(atlas.Clips[i].ID), atlas.Clips[i].Peak))
		}
	}
	guard := store.Guard{Force: force, Elsewhere: otherFolder}
	for i, entry := range entries {
		guard.Reads(entry, atlases[i])
	}
	var mu sync.Mutex
	var replaced []string
	done := 0
	_, err = store.Apply(ctx, dir, guard, func(change *store.Change) error {
		if err := refuseLeaving(dir, cuts); err != nil {
			return err
		}
		return parallel.Each(ctx, len(cuts), func(i int) error {
			data, differs, err := cuts[i].encode(ctx, dir)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if differs {
				replaced = append(replaced, cuts[i].name)
			}
			done++
			progress(done, len(cuts))
			return change.Write(cuts[i].name, data, "differs from the sprite of that name")
		})
	})
	if err != nil {
		return nil, err
	}
	if len(replaced) > 0 {
		slices.SortFunc(replaced, art.Compare)
		notices = append(notices, advice.Textf("replaced %s that differed in %s: %s", wording.Count(len(replaced), "file"), dir, wording.FirstFew(replaced)))
	}
	return &Unpacked{len(cuts), notices}, nil
}

// encode returns the PNG of a cut. That is the one in dir if it has the same pixels, as after an optimiser's work.
func (c cut) encode(ctx context.Context, dir string) (data []byte, differs bool, err error) {
	m := c.draw()
	old, err := guarded.Image.FS(os.DirFS(dir), c.name)
	if err == nil {
		if there, err := imagefile.Decode(ctx, c.name, old); err == nil && there.Width == m.Width && bytes.Equal(there.Pix, m.Pix) {
			return old, false, nil
		}
		differs = true
	}
	data, err = pngenc.Encode(ctx, m.Pix, m.Width, m.Height, pngenc.Options{})
	return data, differs, err
}

// cut is one frame of a clip, to be saved under a name.
type cut struct {
	name  string
	atlas *loader.Atlas
	clip  *atlasformat.Clip
	frame int
}

// cutsOf lists a sheet's sprites, or else the frames of each clip, numbered.
func cutsOf(atlas *loader.Atlas) (cuts []cut) {
	if s := atlas.Sheet; s != nil {
		for i, sprite := range s.Sprites {
			cuts = append(cuts, cut{sprite.Name, atlas, new(s.Still(i)), 0})
		}
		return cuts
	}
	for i, clip := range atlas.Clips {
		for frame := range clip.Frames {
			name := clip.ID
			if n := len(clip.Frames); n > 1 {
				name = fmt.Sprintf("%s_%0*d", name, len(strconv.Itoa(n-1)), frame)
			}
			cuts = append(cuts, cut{name, atlas, &atlas.Clips[i], frame})
		}
	}
	return cuts
}

// nameCuts gives each sprite a file of its own.
func nameCuts(atlases []*loader.Atlas) (cuts []cut, notices []advice.Text, err error) {
	wanted, folders := map[string]int{}, folderNames(atlases)
	for i, atlas := range atlases {
		notices = append(notices, catalog.Warnings(atlas)...)
		for _, c := range cutsOf(atlas) {
			if len(atlases) > 1 {
				c.name = folders[i] + "/" + c.name
			}
			sprite, changed := c.name, false
			if c.name, changed, err = fileName(sprite, runtime.GOOS); err != nil {
				return nil, nil, advice.Errorf("%s: %w", atlas.File, err)
			}
			if changed {
				notices = append(notices, advice.Textf("sprite %.80q cannot be a file's name here, so it is %.80q", sprite, c.name))
			}
			for folder := path.Dir(c.name); folder != "."; folder = path.Dir(folder) {
				wanted[folded(folder)] = -1 // no sprite's
			}
			if _, taken := wanted[folded(c.name)]; !taken {
				wanted[folded(c.name)] = len(cuts)
			}
			cuts = append(cuts, c)
		}
	}
	for i := range cuts {
		first := cuts[i].name
		for n := 2; ; n++ {
			if owner, taken := wanted[folded(cuts[i].name)]; !taken || owner == i {
				break
			}
			cuts[i].name = fmt.Sprintf("%s_%d.png", strings.TrimSuffix(first, path.Ext(first)), n)
		}
		wanted[folded(cuts[i].name)] = i
		if cuts[i].name != first {
			notices = append(notices, advice.Textf("two sprites would be %s, so the later one is %s", first, cuts[i].name))
		}
	}
	return cuts, notices, nil
}

// folderNames gives each atlas a folder: its category, or where several share
// one, as atlas.json and atlas.xml do, atlas_json and atlas_xml.
func folderNames(atlases []*loader.Atlas) (names []string) {
	count := map[string]int{}
	for _, atlas := range atlases {
		count[folded(atlas.Category)]++
	}
	for _, atlas := range atlases {
		name := atlas.Category
		if count[folded(name)] > 1 {
			name += strings.Replace(path.Ext(atlas.File), ".", "_", 1)
		}
		names = append(names, name)
	}
	return pack.UniqueNames(names)
}

// folded returns one spelling for the names that are one file on this system.
func folded(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(name)
	}
	return name
}

// refuseLeaving refuses a link that leads out of dir, since the sprites' names are not the user's own.
func refuseLeaving(dir string, cuts []cut) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, c := range cuts {
		if _, err := root.Stat(c.name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return advice.Errorf("%s cannot be written within %s (%w); %s", c.name, dir, errors.Unwrap(err), otherFolder)
		}
	}
	return nil
}

// draw returns the frame upright on its canvas, with the file's own kind of alpha.
func (c cut) draw() texel.Image {
	clip, f := frame.Clip{Clip: c.clip, Atlas: c.atlas}, c.clip.Frames[c.frame]
	canvas := image.Rect(0, 0, clip.Width, clip.Height)
	if !clip.Scaled() || clip.Filter == atlasformat.FilterNearest {
		return clip.Enlarged(clip.Upright(f)).Cut(canvas).Image
	}
	m := clip.Drawn(f, false).Cut(canvas).Image
	if clip.Alpha != atlasformat.Premultiplied {
		texel.Straighten(m.Pix, false)
	}
	return m
}
