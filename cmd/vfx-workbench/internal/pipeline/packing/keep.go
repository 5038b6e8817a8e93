package packing

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
)

// layoutToKeep returns the layout, if one is asked for and there is one.
func (r *run) layoutToKeep(ctx context.Context, sprites []pack.Sprite) (*sheet.Sheet, error) {
	if !r.Keep {
		return nil, nil
	}
	e, where := r.earlier, r.Dir
	if r.ZIP {
		file := r.path(baseOf(r.Options) + ".zip")
		if archive, err := zip.OpenReader(file); err == nil {
			defer archive.Close()
			e, where = findEarlier(archive, r.Options), file
		} else if !errors.Is(err, fs.ErrNotExist) {
			e, where = earlier{faults: err}, file
		}
	}
	if e.faults != nil {
		return nil, advice.Errorf("the layout in %s cannot be read; repair it or leave out %s\n%w", where, setting.Keep, e.faults)
	}
	if len(e.sheets) == 0 {
		r.notice("%s holds no layout to keep, so this one is new", where)
		return nil, r.checkOtherNames(sprites)
	}
	layout, err := r.current(ctx, e, sprites)
	if err != nil {
		return nil, advice.Errorf("%s: %w", where, err)
	}
	if where == r.Dir {
		r.earlier.ours = append(r.earlier.ours, layout) // even if it is another tool's
	}
	if lost := unwritten(layout); len(lost) > 0 {
		loss := fmt.Sprintf("the %s of %s are not carried over, as pack writes none", strings.Join(lost, " and "), layout.Files[0])
		if where == r.Dir && !r.Force {
			return nil, advice.Errorf("%s; give %s to lose them", loss, setting.Force)
		}
		r.notice("%s", loss)
	}
	if !r.KeepFormat {
		return layout, nil
	}
	r.Options.Format = layout.Format
	if layout.Format == sheet.Aseprite {
		return nil, advice.Errorf("%s is in the %s format, which pack cannot write; choose another with %s", layout.Files[0], layout.Format, setting.Format)
	}
	return layout, r.Options.Validate()
}

// checkOtherNames refuses to start afresh beside these sprites' layout.
func (r *run) checkOtherNames(sprites []pack.Sprite) error {
	for _, s := range r.sheets() {
		if _, matched := r.named(sprites, s); 2*matched > len(s.Sprites) {
			file := strings.TrimSuffix(s.Files[0], path.Ext(s.Files[0]))
			if len(s.Files) > 1 {
				file = strings.TrimSuffix(file, "_0")
			}
			return nothingKept("%s has no layout for %s, but %s lists these sprites; give %s %s%s",
				r.Dir, r.Options.File, s.Files[0], setting.File, file, path.Ext(s.Pages[0].File))
		}
	}
	return nil
}

// current returns the metadata that describes the pages as they are. File times
// do not survive a checkout, so where several disagree the pixels decide.
func (r *run) current(ctx context.Context, e earlier, sprites []pack.Sprite) (*sheet.Sheet, error) {
	best := e.sheets[0]
	if !slices.ContainsFunc(e.sheets[1:], func(s *sheet.Sheet) bool { return len(s.Sprites) != len(best.Sprites) || disagree(s, best) }) {
		return best, nil
	}
	found := make([]int, len(e.sheets))
	for i, s := range e.sheets {
		found[i] = r.countInPlace(ctx, e.folder, s, sprites)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	most := slices.Max(found)
	best = e.sheets[slices.Index(found, most)]
	for i, s := range e.sheets {
		if found[i] < most {
			r.notice("%s described earlier pages, so the layout is that of %s", s.Files[0], best.Files[0])
		} else if disagree(s, best) {
			return nil, advice.Errorf("%s and %s give different layouts; delete the older, or leave out %s", best.Files[0], s.Files[0], setting.Keep)
		}
	}
	return best, nil
}

// countInPlace returns how many sprites are on the pages where s says.
func (r *run) countInPlace(ctx context.Context, folder fs.FS, s *sheet.Sheet, sprites []pack.Sprite) (n int) {
	atlas, err := catalog.Entry{Source: loader.FS(folder), Name: s.Files[0]}.Load(ctx)
	if err != nil {
		return -1
	}
	cuts := map[string]cut{}
	for _, c := range cutsOf(atlas) {
		cuts[c.name] = c
	}
	sprites, _ = r.named(sprites, s)
	for _, sprite := range sprites {
		c, ok := cuts[sprite.Name]
		if ok && sprite.Image.Rect.Dx() == c.clip.Width && sprite.Image.Rect.Dy() == c.clip.Height && r.looksSame(sprite.Image.Pix, c.draw().Pix) {
			n++
		}
	}
	return n
}

// looksSame passes over the pixels that packing may have trimmed or cleared.
func (r *run) looksSame(source, stored []byte) bool {
	for i := 0; i < len(source); i += 4 {
		if int(max(source[i+3], stored[i+3])) >= r.Options.AlphaThreshold && !bytes.Equal(source[i:i+4], stored[i:i+4]) {
			return false
		}
	}
	return true
}

func positions(layout *sheet.Sheet) (held []pack.Placement) {
	if layout == nil {
		return nil
	}
	for _, s := range layout.Sprites {
		f := s.Frame
		held = append(held, pack.Placement{Name: s.Name, Page: f.Layer, X: f.X, Y: f.Y, Width: f.W, Height: f.H, Rotated: f.Rotation != atlasformat.Upright})
	}
	return held
}

// repack also holds a sprite that has become smaller than its place, as it does
// when another tool trimmed it less closely.
func (r *run) repack(ctx context.Context, sprites []pack.Sprite, held []pack.Placement) (*pack.Result, error) {
	if len(held) == 0 {
		return pack.Pack(ctx, sprites, r.Options.Options)
	}
	loose := r.Options.Options // only to learn the trimmed sizes, so any layout will do
	loose.Method, loose.Effort, loose.MultiPage = pack.MethodSearch, pack.EffortFast, true
	if trimmed, err := pack.Repack(ctx, sprites, held, loose); err == nil { // the real run reports any fault
		now := byName(trimmed.Sprites)
		for i, was := range held {
			is := now[was.Name]
			if is.Rotated != was.Rotated {
				is.Width, is.Height = is.Height, is.Width
			}
			if is.Width <= was.Width && is.Height <= was.Height {
				held[i].Width, held[i].Height = is.Width, is.Height
			}
		}
	}
	return pack.Repack(ctx, sprites, held, r.Options.Options)
}

func byName(sprites []pack.Placement) map[string]pack.Placement {
	named := make(map[string]pack.Placement, len(sprites))
	for _, s := range sprites {
		named[s.Name] = s
	}
	return named
}

func disagree(a, b *sheet.Sheet) bool {
	_, moved := changes(positions(a), positions(b))
	return len(moved) > 0
}

// changes returns the quoted names of the sprites that are not where they were.
func changes(before, after []pack.Placement) (dropped, moved []string) {
	now := byName(after)
	for _, was := range before {
		if is, ok := now[was.Name]; !ok {
			dropped = append(dropped, strconv.Quote(was.Name))
		} else if is.Page != was.Page || is.X != was.X || is.Y != was.Y || is.Rotated != was.Rotated {
			moved = append(moved, strconv.Quote(was.Name))
		}
	}
	return dropped, moved
}

// checkHolds names the sprites that lost their places, and refuses if all did.
func (r *run) checkHolds(layout *sheet.Sheet) error {
	if layout == nil {
		return nil
	}
	switch dropped, moved := changes(positions(layout), r.Sprites); {
	case len(dropped) == len(layout.Sprites):
		return nothingKept("no source is named like a sprite of %s (%s); give the folder that those names start in",
			layout.Files[0], wording.FirstFew(dropped))
	case len(dropped)+len(moved) == len(layout.Sprites):
		return nothingKept("no sprite fits its place in %s; give the options that it was packed with (for another tool's, try %s 0 %s 0)",
			layout.Files[0], setting.TrimMargin, setting.Extrude)
	default:
		if len(dropped) > 0 {
			r.notice("dropped, as no longer among the sources: %s", wording.FirstFew(dropped))
		}
		if len(moved) > 0 {
			r.notice("moved, as the size or the options changed: %s", wording.FirstFew(moved))
		}
		return nil
	}
}

func nothingKept(format string, args ...any) error {
	return advice.Errorf("%[1]s would keep nothing: %s, or leave out %[1]s", setting.Keep, advice.Textf(format, args...))
}
