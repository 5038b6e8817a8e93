package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// startsLikeLibGDX reports whether the second line is a field of a page.
func startsLikeLibGDX(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	key, _, found := strings.Cut(rest, ":")
	return found && slices.Contains([]string{"size", "format", "filter", "repeat", "pma"}, strings.TrimSpace(key))
}

// gdxEntry is a line without a colon, which names a page or a region, and the
// "key: value" lines below it.
type gdxEntry struct {
	title  string
	isPage bool
	record
}

// gdxParts names the values of the keys that have several, so that the old
// syntax and the new give the same record.
var gdxParts = map[string][]string{
	"xy":      {"x", "y"},
	"size":    {"width", "height"},
	"bounds":  {"x", "y", "width", "height"},
	"offset":  {"offset x", "offset y"},
	"orig":    {"original width", "original height"},
	"offsets": {"offset x", "offset y", "original width", "original height"},
}

func (e *gdxEntry) add(line int, key, value string) {
	if len(e.members) >= mostFields {
		e.tooManyFields(e.where + "the entry ")
	}
	parts := gdxParts[key]
	if parts == nil {
		e.members = append(e.members, textMember(key, value))
		return
	}
	values := strings.SplitN(value, ",", len(parts)+1)
	if len(values) != len(parts) {
		e.halt("line %d: %s is %q; it must be %d numbers with commas between: %s", line, key, value, len(parts), strings.Join(parts, ", "))
		return
	}
	for i, part := range parts {
		e.members = append(e.members, textMember(part, strings.TrimSpace(values[i])))
	}
}

func (r *reader) gdxEntries(text string) (entries []gdxEntry) {
	line, newPage := 0, true
	for content := range strings.Lines(text) {
		line++
		content = strings.TrimSpace(content)
		switch key, value, isField := strings.Cut(content, ":"); {
		case r.halted || len(entries)-r.limits.Layers > r.limits.Frames: // enough to be refused
			return entries
		case content == "":
			newPage = true
		case !isField:
			entries = append(entries, gdxEntry{content, newPage, record{reader: r, where: fmt.Sprintf("line %d, %q: ", line, content)}})
			newPage = false
		case !newPage:
			entries[len(entries)-1].add(line, strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value))
		case len(entries) > 0: // fields above the first page are a header that says nothing of sprites
			r.halt("line %d: a blank line starts a page, but %q is no image's name; remove the blank line, or the colon", line, content)
		}
	}
	return entries
}

func (r *reader) readLibGDX(text string) Format {
	indexes, sequences := map[int]int{}, map[string]int{} // by position in Sprites; to position in Animations
	var outlines [][]outline                              // on each page
	for _, e := range r.gdxEntries(text) {
		if e.isPage {
			r.readGDXPage(e)
			outlines = append(outlines, nil)
			continue
		}
		sprite := readRegion(e)
		outlines[len(outlines)-1] = append(outlines[len(outlines)-1], outline{name: sprite.Name, box: sprite.Frame.Stored()})
		sprite.Frame.Layer = len(r.Pages) - 1
		if index := e.wholeOr("index", -1, -1); index >= 0 {
			sprite.Name += "_" + strconv.Itoa(index) // as the packer's input was called
			if _, known := sequences[e.title]; !known {
				sequences[e.title], r.Animations = len(r.Animations), append(r.Animations, Animation{Name: e.title})
			}
			a := &r.Animations[sequences[e.title]]
			indexes[len(r.Sprites)], a.Sprites = index, append(a.Sprites, len(r.Sprites))
		}
		r.addSprite(sprite)
	}
	for _, page := range outlines { // Spine packs polygons, and keeps them in another file
		r.refuseOverlap(page, "in Spine, pack with rectangles")
	}
	for _, a := range r.Animations {
		slices.SortStableFunc(a.Sprites, func(i, j int) int { return indexes[i] - indexes[j] })
	}
	return LibGDX
}

func (r *reader) readGDXPage(e gdxEntry) {
	if e.has("x") {
		r.problem("%sa blank line starts a page, but this is a region; remove the blank line above it, or add its page", e.where)
	}
	_, magnify, _ := strings.Cut(e.text("filter"), ",")
	r.addPage(e.where+"the image", Page{
		File: e.title, Width: e.wholeOr("width", 0, 0), Height: e.wholeOr("height", 0, 0),
		Premultiplied: e.flag("pma", false), Nearest: strings.EqualFold(strings.TrimSpace(magnify), "Nearest"),
	})
}

func readRegion(e gdxEntry) Sprite {
	if e.has("filter") || e.has("format") || e.has("repeat") {
		e.problem("%sthis is a page, so a blank line must come before it; add one", e.where)
	}
	if !e.has("width") {
		e.problem("%sthe region has no size; add a line \"bounds: x, y, width, height\"", e.where)
		return Sprite{}
	}
	f := atlasformat.Frame{X: e.wholeOr("x", -largest, 0), Y: e.wholeOr("y", -largest, 0), W: e.whole("width", 0), H: e.whole("height", 0)}
	width, height := e.wholeOr("original width", 0, 0), e.wholeOr("original height", 0, 0)
	if width == 0 || height == 0 {
		width, height = f.W, f.H
	}
	f.OffsetX, f.OffsetY = e.wholeOr("offset x", -largest, 0), height-f.H-e.wholeOr("offset y", -largest, 0)
	switch strings.ToLower(e.text("rotate")) {
	case "", "false", "0":
	case "true", "90":
		f = turned(f, atlasformat.CounterClockwise)
	case "180":
		f.Rotation = atlasformat.HalfTurn
	case "270":
		f = turned(f, atlasformat.Clockwise)
	default:
		e.wrong("rotate", e.get("rotate"), "true, false, 0, 90, 180 or 270; pack it without other turns")
	}
	return Sprite{Name: e.title, Frame: f, Width: width, Height: height}
}

// gdxFault says why text cannot name a page or a region.
func gdxFault(name string) string {
	if strings.Contains(name, ":") {
		return "a line with a colon is read as a field"
	}
	return spaceFault(name)
}

// writeLibGDX writes the new syntax, which alone can mark a premultiplied page.
func writeLibGDX(s *Sheet) (file []byte) {
	for i, sprites := range s.byPage() {
		page, filter := s.Pages[i], "Linear"
		if page.Nearest {
			filter = "Nearest"
		}
		if i > 0 {
			file = append(file, '\n')
		}
		file = fmt.Appendf(file, "%s\nsize:%d,%d\nformat:RGBA8888\nfilter:%s,%[4]s\nrepeat:none\n", page.File, page.Width, page.Height, filter)
		if page.Premultiplied {
			file = append(file, "pma:true\n"...)
		}
		for _, sprite := range sprites {
			f, placed := sprite.Frame, sprite.Frame.Placed()
			file = fmt.Appendf(file, "%s\nbounds:%d,%d,%d,%d\n", sprite.Name, f.X, f.Y, placed.Dx(), placed.Dy())
			if sprite.trimmed() {
				file = fmt.Appendf(file, "offsets:%d,%d,%d,%d\n", f.OffsetX, sprite.Height-placed.Max.Y, sprite.Width, sprite.Height)
			}
			if f.Rotation != atlasformat.Upright {
				file = append(file, "rotate:true\n"...)
			}
		}
	}
	return file
}
