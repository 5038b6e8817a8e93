package sheet

import (
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func (r *reader) readStarling(root record, children []element) Format {
	r.addPage(root.where+"imagePath", Page{File: root.text("imagePath"), Premultiplied: root.premultiplied()})
	// Adobe Animate gives a pivot only to the first frame of a sequence.
	pivots := map[string]atlasformat.Point{}
	for _, e := range children {
		if e.tag != "subtexture" {
			continue
		}
		sprite := readSubTexture(e.record)
		name := splitNumber(sprite.Name)
		pivot, known := pivots[name.stem]
		known = known && name.digits != ""
		if e.has("pivotX") || e.has("pivotY") {
			pivot, known = atlasformat.Point{X: e.optional("pivotX"), Y: e.optional("pivotY")}, true
			if name.digits != "" {
				pivots[name.stem] = pivot
			}
		}
		if known {
			sprite.Pivot = &atlasformat.Point{X: pivot.X / float64(sprite.Width), Y: pivot.Y / float64(sprite.Height)}
		}
		r.addSprite(sprite)
	}
	return Starling
}

func (r record) optional(name string) float64 {
	if !r.has(name) {
		return 0
	}
	return r.number(name, -largest, largest)
}

// readSubTexture rounds the edges of a rectangle that lies between pixels.
func readSubTexture(r record) Sprite {
	round := func(f float64) int { return int(math.Floor(f + 0.5)) }
	name, x, y := r.name("name"), r.number("x", 0, largest), r.number("y", 0, largest)
	f := atlasformat.Frame{X: round(x), Y: round(y)}
	widthName, heightName := "width", "height"
	if !r.has(widthName) && r.has("w") { // as the first version of Sparrow had them
		widthName, heightName = "w", "h"
	}
	f.W, f.H = round(x+r.number(widthName, 0, largest))-f.X, round(y+r.number(heightName, 0, largest))-f.Y
	if r.flag("rotated", false) {
		f.Rotation = atlasformat.Clockwise
	}
	sprite := untrimmed(name, f)
	if width, height := r.optional("frameWidth"), r.optional("frameHeight"); width > 0 && height > 0 {
		sprite.Width, sprite.Height = max(round(width), 1), max(round(height), 1)
		sprite.Frame.OffsetX, sprite.Frame.OffsetY = round(-r.optional("frameX")), round(-r.optional("frameY"))
	}
	return sprite
}

func writeStarling(s *Sheet) []byte {
	w := newXMLWriter("TextureAtlas", withAlpha(s.Pages[0], text("imagePath", s.Pages[0].File))...)
	anyPivot := false
	for _, sprite := range s.Sprites {
		f := sprite.Frame
		attributes := []member{text("name", sprite.Name), whole("x", f.X), whole("y", f.Y), whole("width", f.W), whole("height", f.H)}
		if f.Rotation != atlasformat.Upright {
			attributes = append(attributes, flag("rotated", true))
		}
		if sprite.trimmed() {
			attributes = append(attributes, whole("frameX", -f.OffsetX), whole("frameY", -f.OffsetY), whole("frameWidth", sprite.Width), whole("frameHeight", sprite.Height))
		}
		if anyPivot = anyPivot || sprite.Pivot != nil; anyPivot { // or it would inherit one
			pivot := sprite.pivot()
			attributes = append(attributes, decimal("pivotX", pivot.X), decimal("pivotY", pivot.Y))
		}
		w.child("SubTexture", attributes)
	}
	return w.finish()
}
