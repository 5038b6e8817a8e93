package bake

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

const manifest = "vfx/fx.manifest.json"

var orange = color.NRGBA{255, 128, 0, 255}

// studio moves to an empty folder, and returns a request to bake art there as vfx/fx/boom.
func studio(t *testing.T, frames ...image.Image) Request {
	t.Chdir(t.TempDir())
	export(t, frames...)
	return Request{Sources: []string{"art"}, Root: "vfx", Category: "fx", ID: "boom"}
}

// set gives an option a value, in this copy of the request alone.
func (r *Request) set(name setting.Name, value any) {
	r.unset(name)
	r.Edits[name] = fmt.Sprint(value)
}

// unset leaves an option out, in this copy of the request alone.
func (r *Request) unset(name setting.Name) {
	r.Edits = maps.Collect(maps.All(r.Edits))
	delete(r.Edits, name)
}

// export replaces the frames in art, numbering them from 8 so that 9 must come before 10.
func export(t *testing.T, frames ...image.Image) {
	require.NoError(t, os.RemoveAll("art"))
	for i, m := range frames {
		save(t, fmt.Sprintf("art/f%d.png", 8+i), fixture.PNG(m))
	}
}

func save(t *testing.T, file string, data []byte) {
	fixture.Write(t, ".", fstest.MapFS{file: {Data: data}})
}

func noise(n, width, height int) (frames []image.Image) {
	for i := range n {
		frames = append(frames, fixture.Noise(width, height, uint64(i)))
	}
	return frames
}

func bake(t *testing.T, req Request) *Result {
	t.Helper()
	result, err := Bake(t.Context(), req)
	require.NoError(t, err)
	return result
}

var flags = wording.Vocabulary{Prefix: "--"}

func said(r *Result) string { return strings.Join(flags.Texts(r.Notices), "\n") }

// tiles loads a baked layer as a game does, and returns its frames.
func tiles(t *testing.T, req Request) (frames []texel.Image) {
	t.Helper()
	atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS(req.Root)), req.Category)
	require.NoError(t, err)
	for i, clip := range atlas.Clips {
		if clip.ID != req.ID {
			continue
		}
		sheet := texel.Image{Pix: atlas.Layers[i].Pixels}
		sheet.Width, sheet.Height = atlas.Layers[i].Size()
		for _, f := range clip.Frames {
			frames = append(frames, part(sheet, f.Stored()))
		}
	}
	return frames
}

func part(m texel.Image, r image.Rectangle) texel.Image {
	cut := texel.NewImage(r.Dx(), r.Dy())
	cut.Copy(r.Sub(r.Min), m, r.Min)
	return cut
}

func pixels(m image.Image) texel.Image {
	return texel.Image{Pix: fixture.Pixels(m), Width: m.Bounds().Dx(), Height: m.Bounds().Dy()}
}

// padded returns m at a place in a clear tile.
func padded(m texel.Image, tile, x, y int) texel.Image {
	out := texel.NewImage(tile, tile)
	out.Copy(image.Rect(x, y, x+m.Width, y+m.Height), m, image.Point{})
	return out
}

// snapshot returns every file under the working directory.
func snapshot(t *testing.T) map[string]string {
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(file)
			files[filepath.ToSlash(file)] = string(data)
		}
		return err
	}))
	return files
}

// tweak edits the first layer as an artist would.
func tweak(t *testing.T, edit func(*atlasformat.Layer)) {
	m, err := guarded.ReadManifest(manifest)
	require.NoError(t, err)
	edit(&m.Layers[0])
	data, err := m.Marshal()
	require.NoError(t, err)
	save(t, manifest, data)
}
