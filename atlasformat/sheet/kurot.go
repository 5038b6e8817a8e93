package sheet

import (
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func (r *reader) readKurot(root record) Format {
	r.addPage("file", Page{File: root.name("file"), Premultiplied: root.premultiplied()})
	root.each("frames", func(name string, item record) {
		if name == "" {
			name = item.name("name")
		}
		f := item.rectangle()
		f.OffsetX, f.OffsetY = item.wholeOr("offX", -largest, 0), item.wholeOr("offY", -largest, 0)
		r.addSprite(Sprite{Name: name, Frame: f, Width: item.wholeOr("sourceW", 1, f.W), Height: item.wholeOr("sourceH", 1, f.H)})
	})
	return Kurot
}

func (r record) rectangle() atlasformat.Frame {
	return atlasformat.Frame{X: r.whole("x", -largest), Y: r.whole("y", -largest), W: r.whole("w", 0), H: r.whole("h", 0)}
}

func rectangle(x, y, w, h int) []member {
	return []member{whole("x", x), whole("y", y), whole("w", w), whole("h", h)}
}

func writeKurot(s *Sheet) []byte {
	var frames []member
	for _, sprite := range s.Sprites {
		f := sprite.Frame
		fields := rectangle(f.X, f.Y, f.W, f.H)
		if sprite.trimmed() {
			fields = append(fields, whole("offX", f.OffsetX), whole("offY", f.OffsetY), whole("sourceW", sprite.Width), whole("sourceH", sprite.Height))
		}
		frames = append(frames, inline(sprite.Name, fields...))
	}
	slices.SortFunc(frames, func(a, b member) int { return strings.Compare(a.name, b.name) })
	return document(withAlpha(s.Pages[0], text("file", s.Pages[0].File), block("frames", frames...))...)
}
