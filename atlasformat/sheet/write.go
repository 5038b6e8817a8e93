package sheet

import (
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Write returns the sheet's metadata as base plus the format's extension; for
// several TexturePacker pages, as base_0.json, base_1.json and so on. Pages need
// their sizes, and rotated sprites the turn that [Format.Rotation] gives.
//
// It refuses a sheet with anything that the format cannot say, but for the
// hints Scale and Page.Nearest, which it leaves out.
func Write(s *Sheet, format Format, base string) ([]File, error) {
	if !slices.Contains(Writable(), format) {
		return nil, fmt.Errorf("format %q cannot be written; set the format to one of %v", format, Writable())
	}
	if !atlasformat.ValidName(base) {
		return nil, fmt.Errorf("%q cannot name the metadata file; give a name without slashes", base)
	}
	name := base + format.Extension()
	if err := checkWritable(s, format); err != nil {
		return nil, advice.Errorf("%s: %w", name, err)
	}
	if format == TexturePacker {
		return writeTexturePacker(s, base), nil
	}
	return []File{{name, writers[format](s)}}, nil
}

// writers has the formats that take one file, however many pages there are.
var writers = map[Format]func(*Sheet) []byte{
	JSON: writeJSON, CSV: writeCSV, XML: writeXML, Kurot: writeKurot, Phaser: writePhaser, LibGDX: writeLibGDX, Starling: writeStarling,
}

func checkWritable(s *Sheet, format Format) error {
	switch {
	case s == nil || len(s.Sprites) == 0:
		return errors.New("the sheet has no sprites; add one or more")
	case len(s.Pages) > 1 && !format.MultiPage():
		return advice.Errorf("the %s format holds one page, but there are %d; raise %s or %s", format, len(s.Pages), advice.MaxPageSize, advice.ChangeFormat)
	case s.UVOrigin != "" && s.UVOrigin != TopLeft && s.UVOrigin != BottomLeft:
		return fmt.Errorf("the UV origin is %q; it must be %q or %q", s.UVOrigin, TopLeft, BottomLeft)
	case !(s.Scale >= 0 && s.Scale <= largest):
		return fmt.Errorf("the scale is %v; it must be from 0 to %d", s.Scale, largest)
	}
	for _, page := range s.Pages {
		if err := checkPage(page, format); err != nil {
			return advice.Errorf("page %q %w", page.File, err)
		}
	}
	taken := names{}
	for _, sprite := range s.Sprites {
		if err := checkSprite(s, sprite, format, taken); err != nil {
			return advice.Errorf("sprite %q %w", sprite.Name, err)
		}
	}
	taken = names{}
	for _, a := range s.Animations {
		if err := checkAnimation(s, a, format, taken); err != nil {
			return advice.Errorf("animation %q %w", a.Name, err)
		}
	}
	return nil
}

// checkName gives remedy for a name that only some formats can hold.
func checkName(name string, format Format, taken names, remedy advice.Text) error {
	fault := ""
	switch {
	case name == "" || !utf8.ValidString(name):
		return errors.New("needs a name in UTF-8; rename it")
	case taken.claim(name) != name:
		return errors.New("is listed twice; give each its own name")
	case format == CSV:
		fault = csvFault(name)
	case format == LibGDX:
		fault = gdxFault(name)
	case format == XML || format == Starling:
		fault = controlFault(name)
	}
	if fault != "" {
		return advice.Errorf("cannot be named so in %s: %s; %s", format, fault, remedy)
	}
	return nil
}

var renameOrChangeFormat = advice.Textf("rename it or %s", advice.ChangeFormat)

// spaceFault is for the formats whose readers trim.
func spaceFault(name string) string {
	if strings.Trim(strings.TrimSpace(name), "\ufeff") != name {
		return "the space around it would be lost"
	}
	return controlFault(name)
}

func controlFault(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) || strings.ContainsAny(name, "\ufffe\uffff") {
		return "it holds a control character"
	}
	return ""
}

func checkPage(page Page, format Format) error {
	switch {
	case min(page.Width, page.Height) < 1 || max(page.Width, page.Height) > largest:
		return fmt.Errorf("is %dx%d; give it its image's size", page.Width, page.Height)
	case rooted(page.File) || strings.Contains(page.File, `\`) || controlFault(page.File) != "" || path.Clean(page.File) != page.File:
		return errors.New("must be a plain path from the metadata's folder, with forward slashes; rename it")
	}
	return checkName(page.File, format, names{}, renameOrChangeFormat)
}

func checkSprite(s *Sheet, sprite Sprite, format Format, taken names) error {
	f := sprite.Frame
	if f.Layer < 0 || f.Layer >= len(s.Pages) {
		return fmt.Errorf("is on page %d, but there are %d; correct Frame.Layer", f.Layer, len(s.Pages))
	}
	page, rotated := s.Pages[f.Layer], f.Rotation != atlasformat.Upright
	switch p := sprite.Pivot; {
	case f.W < 1 || f.H < 1 || !f.Stored().In(image.Rect(0, 0, page.Width, page.Height)):
		return fmt.Errorf("lies at %v, which is not within its %dx%d page; correct its frame", f.Stored(), page.Width, page.Height)
	case min(sprite.Width, sprite.Height) < 1 || max(sprite.Width, sprite.Height) > largest:
		return fmt.Errorf("has a canvas of %dx%d; give it its size before trimming", sprite.Width, sprite.Height)
	case rotated && format.Rotation() == atlasformat.Upright:
		return advice.Errorf("is rotated, which %s cannot say; %s or %s", format, advice.StopRotating, advice.ChangeFormat)
	case rotated && f.Rotation != format.Rotation():
		return fmt.Errorf("is rotated the other way than %s needs; turn its pixels as Format.Rotation says, or turn rotation off", format)
	case sprite.Duration != 0:
		return fmt.Errorf("has a duration, which %s cannot say; clear it", format)
	case p != nil && format != TexturePacker && format != Phaser && format != Starling:
		return fmt.Errorf("has a pivot, which %s cannot say; clear it, or choose texturepacker, phaser or starling", format)
	case p != nil && !(math.Abs(p.X) <= farthestPivot && math.Abs(p.Y) <= farthestPivot):
		return fmt.Errorf("has the pivot %v; give it from 0 to 1 across the canvas", *p)
	}
	return checkName(sprite.Name, format, taken, advice.Textf("%s", advice.RenameOrChangeFormat))
}

func checkAnimation(s *Sheet, a Animation, format Format, taken names) error {
	switch {
	case format != TexturePacker:
		return fmt.Errorf("cannot be said in %s; remove it, or choose texturepacker", format)
	case a.Once:
		return fmt.Errorf("plays once, which %s cannot say; let it loop", format)
	case len(a.Sprites) == 0 || slices.Min(a.Sprites) < 0 || slices.Max(a.Sprites) >= len(s.Sprites):
		return fmt.Errorf("must list one or more positions among the %d sprites; correct it", len(s.Sprites))
	}
	return checkName(a.Name, format, taken, renameOrChangeFormat)
}

// byPage returns the sprites of each page.
func (s *Sheet) byPage() [][]Sprite {
	pages := make([][]Sprite, len(s.Pages))
	for _, sprite := range s.Sprites {
		pages[sprite.Frame.Layer] = append(pages[sprite.Frame.Layer], sprite)
	}
	return pages
}

func (s Sprite) trimmed() bool { return s.Frame.Placed() != image.Rect(0, 0, s.Width, s.Height) }
