package sheet

import (
	"cmp"
	"encoding/xml"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func (r *reader) readStarling(root record, children []element) Format {
	r.addPage(root.where+"imagePath", Page{File: root.text("imagePath"), Premultiplied: root.premultiplied()})
	var pivots []*atlasformat.Point
	for _, e := range children {
		if e.tag != "subtexture" {
			continue
		}
		r.addSprite(readSubTexture(e.record))
		if e.flag("flipX", false) || e.flag("flipY", false) { // HaxeFlixel mirrors it, which a frame of ours cannot say
			e.problem("%sflipX and flipY cannot be applied; mirror the sprite's picture, and export without those attributes", e.where)
		}
		var pivot *atlasformat.Point
		if e.has("pivotX") || e.has("pivotY") {
			pivot = &atlasformat.Point{X: e.optional("pivotX"), Y: e.optional("pivotY")}
		}
		pivots = append(pivots, pivot)
	}
	if len(pivots) == len(r.Sprites) { // they differ only if another kind of file links to this one, which Read refuses
		r.setPivots(pivots)
	}
	return Starling
}

// setPivots takes each sprite's pivot in pixels, or nil. Adobe Animate gives one
// only to the first frame of a symbol.
func (r *reader) setPivots(pivots []*atlasformat.Point) {
	for _, family := range r.families(func(int) bool { return true }) {
		for n, i := range family.sprites[1:] {
			pivots[i] = cmp.Or(pivots[i], pivots[family.sprites[n]])
		}
	}
	for i, p := range pivots {
		if p != nil {
			sprite := &r.Sprites[i]
			sprite.Pivot = &atlasformat.Point{X: p.X / float64(sprite.Width), Y: p.Y / float64(sprite.Height)}
		}
	}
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
	name, x, y := r.name("name"), r.number("x", -largest, largest), r.number("y", -largest, largest)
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
	file := appendTag(nil, xml.Header+"<TextureAtlas", ">", withAlpha(s.Pages[0], text("imagePath", s.Pages[0].File))...)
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
		anyPivot = anyPivot || sprite.Pivot != nil
		if anyPivot { // a frame without a pivot would inherit that of an earlier one
			pivot := sprite.pivot()
			attributes = append(attributes, decimal("pivotX", pivot.X), decimal("pivotY", pivot.Y))
		}
		file = appendTag(file, "  <SubTexture", "/>", attributes...)
	}
	return append(file, "</TextureAtlas>\n"...)
}
