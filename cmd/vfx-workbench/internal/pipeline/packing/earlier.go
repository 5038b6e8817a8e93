package packing

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// earlier is what runs under the same name left in a folder. A file counts as
// theirs only if their metadata lists it and it is named as they would name it.
type earlier struct {
	folder fs.FS
	sheets []*sheet.Sheet // of that name; those in the format now asked for come first
	ours   []*sheet.Sheet // those of them that may be replaced
	faults error          // of metadata that could not be read
	named  *regexp.Regexp
}

func baseOf(opts pngpack.Options) string { return strings.TrimSuffix(opts.File, path.Ext(opts.File)) }

func findEarlier(folder fs.FS, opts pngpack.Options) earlier {
	base := baseOf(opts)
	e := earlier{folder: folder, named: regexp.MustCompile(`^` + regexp.QuoteMeta(base) + `(_[0-9]+)?\.((?i:png|tga)|json|csv|xml|atlas)$`)}
	names := []string{base + opts.Format.Extension(), base + "_0.json"}
	for _, format := range sheet.Writable() {
		if name := base + format.Extension(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for i, name := range names {
		if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
			continue
		}
		s, err := guarded.ReadSheet(folder, name)
		switch {
		case err != nil:
			e.faults = errors.Join(e.faults, err)
		case i == 1 && len(s.Files) == 1: // not the first of linked files, but an atlas called <base>_0
		case s.Format == opts.Format:
			e.sheets = slices.Insert(e.sheets, 0, s)
		default:
			e.sheets = append(e.sheets, s)
		}
	}
	e.ours = slices.DeleteFunc(slices.Clone(e.sheets), e.foreign)
	return e
}

func lists(s *sheet.Sheet, image string) bool {
	return slices.ContainsFunc(s.Pages, func(p sheet.Page) bool { return p.File == image })
}

// foreign reports whether a sheet shows that pack did not write it.
func (e earlier) foreign(s *sheet.Sheet) bool {
	if s.Format == sheet.TexturePacker || s.Format == sheet.Phaser { // which name their writer
		if data, _ := guarded.Metadata.FS(e.folder, s.Files[0]); !bytes.Contains(data, []byte(`"vfxatlas"`)) {
			return true
		}
	}
	return s.Format == sheet.Aseprite || len(e.pagesOf(s)) < len(s.Pages) || len(unwritten(s)) > 0
}

// unwritten names what a sheet says and pack does not write.
func unwritten(s *sheet.Sheet) (kinds []string) {
	if len(s.Animations) > 0 {
		kinds = append(kinds, "animations")
	}
	if slices.ContainsFunc(s.Sprites, func(s sheet.Sprite) bool { return s.Pivot != nil }) {
		kinds = append(kinds, "pivots")
	}
	if slices.ContainsFunc(s.Sprites, func(s sheet.Sprite) bool { return s.Duration != 0 }) {
		kinds = append(kinds, "durations")
	}
	return kinds
}

func (e earlier) owns(name string) bool {
	return e.named.MatchString(name) &&
		slices.ContainsFunc(e.ours, func(s *sheet.Sheet) bool { return slices.Contains(s.Files, name) || lists(s, name) })
}

func (e earlier) pagesOf(s *sheet.Sheet) (names []string) {
	for _, page := range s.Pages {
		if e.named.MatchString(page.File) {
			names = append(names, page.File)
		}
	}
	return names
}

func (e earlier) pages() (names []string) {
	for _, s := range e.sheets {
		names = append(names, e.pagesOf(s)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// stale returns the pages that are not among those written, with the metadata
// that lists them; and apart from those, metadata whose pages all remain.
func (e earlier) stale(written []string) (gone, others []string) {
	left := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return slices.Contains(written, name) || !e.named.MatchString(name)
		})
	}
	for _, s := range e.ours {
		if pages := e.pagesOf(s); len(left(pages)) > 0 {
			gone = slices.Concat(gone, left(pages), left(s.Files))
		} else if len(pages) > 0 {
			others = append(others, left(s.Files)...)
		}
	}
	slices.Sort(gone)
	return slices.Compact(gone), others
}
