package sheet

import (
	"strconv"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Our own JSON, CSV and XML spell the same fields in three ways.

func text(name, s string) member            { return member{name, jsondoc.String(s)} }
func whole(name string, n int) member       { return member{name, jsondoc.Value(strconv.Itoa(n))} }
func decimal(name string, f float64) member { return member{name, jsondoc.Number(f)} }
func flag(name string, set bool) member     { return member{name, jsondoc.Value(strconv.FormatBool(set))} }

// plain returns the member's value as it stands in a cell or an attribute.
func (m member) plain() string {
	if s, ok := m.value.Text(); ok {
		return s
	}
	return string(m.value)
}

// withAlpha marks a premultiplied page. Only libGDX has a field for it; other
// tools pass over this one.
func withAlpha(page Page, members ...member) []member {
	if page.Premultiplied {
		return append(members, flag("premultiplied", true))
	}
	return members
}

func (r record) premultiplied() bool { return r.flag("premultiplied", false) }

func pageColumns(i int, page Page) []member {
	return withAlpha(page, whole("index", i), text("file", page.File), whole("width", page.Width), whole("height", page.Height))
}

func spriteColumns(s *Sheet, sprite Sprite) []member {
	f := sprite.Frame
	page := s.Pages[f.Layer]
	top, width, height := f.Y, float64(page.Width), float64(page.Height)
	if s.UVOrigin == BottomLeft {
		top = page.Height - f.Y - f.H
	}
	return []member{
		text("name", sprite.Name), whole("page", f.Layer), text("file", page.File),
		whole("x", f.X), whole("y", f.Y), whole("width", f.W), whole("height", f.H), flag("rotated", f.Rotation != atlasformat.Upright),
		whole("offsetX", f.OffsetX), whole("offsetY", f.OffsetY), whole("originalWidth", sprite.Width), whole("originalHeight", sprite.Height),
		decimal("u0", float64(f.X)/width), decimal("v0", float64(top)/height),
		decimal("u1", float64(f.X+f.W)/width), decimal("v1", float64(top+f.H)/height),
	}
}

func (r record) readOrigin() {
	switch origin := r.text("uvOrigin"); {
	case jsondoc.SameName(origin, string(BottomLeft)):
		r.UVOrigin = BottomLeft
	case origin == "" || jsondoc.SameName(origin, string(TopLeft)):
		r.UVOrigin = TopLeft
	default:
		r.wrong("uvOrigin", r.get("uvOrigin"), `"top-left" or "bottom-left"`)
	}
}

// pageTable finds a page's position from the index that sprites know it by.
type pageTable map[int]listedPage

type listedPage struct {
	position int
	file     string // as the metadata spells it
}

func (t pageTable) readPage(r record) {
	index := r.wholeOr("index", 0, len(t))
	if _, taken := t[index]; taken {
		r.problem("%sindex %d is that of an earlier page; give each its own", r.where, index)
	}
	page := Page{File: r.name("file"), Width: r.wholeOr("width", 1, 0), Height: r.wholeOr("height", 1, 0), Premultiplied: r.premultiplied()}
	t[index] = listedPage{r.addPage(r.where+"file", page), page.File}
}

// readSprite leaves out u0 to v1, which follow from the rest.
func (t pageTable) readSprite(r record) {
	name, index := r.name("name"), r.whole("page", 0)
	page, listed := t[index]
	file := r.text("file")
	if !listed {
		r.problem("%spage is %d, but no page has that index; correct it or add the page", r.where, index)
	} else if file != "" && file != page.file {
		r.problem("%sfile is %q, but page %d is %q; correct the file or the page", r.where, file, index, page.file)
	}
	f := atlasformat.Frame{Layer: page.position, X: r.whole("x", 0), Y: r.whole("y", 0), W: r.whole("width", 1), H: r.whole("height", 1)}
	if !r.has("rotated") {
		r.wrong("rotated", "", "true or false")
	} else if r.flag("rotated", false) {
		f.Rotation = atlasformat.Clockwise
	}
	f.OffsetX, f.OffsetY = r.whole("offsetX", -largest), r.whole("offsetY", -largest)
	r.addSprite(Sprite{Name: name, Frame: f, Width: r.whole("originalWidth", 1), Height: r.whole("originalHeight", 1)})
}
