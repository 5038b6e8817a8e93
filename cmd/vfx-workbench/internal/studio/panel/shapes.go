package panel

import "math"

// quad is one shape as panel.vert reads it, in framebuffer pixels.
type quad struct {
	rect, source, color, clip [4]float32
	kind, radius, stroke, _   float32
}

// The kinds of quad, as panel.frag knows them.
const (
	flatQuad = iota
	roundQuad
	checkerQuad
	glyphQuad
	pictureQuad // then one more for each channel shown alone
)

// layer is a run of quads from one texture, and what to do after them.
type layer struct {
	end     int    // in UI.quads
	texture uint32 // 0 for the glyphs
	after   func()
	clip    [4]float32
}

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// pixels returns r's corners on whole pixels, which keeps edges crisp.
func (u *UI) pixels(r Rect) [4]float32 {
	return [4]float32{round(r.X * u.Scale), round(r.Y * u.Scale), round((r.X + r.W) * u.Scale), round((r.Y + r.H) * u.Scale)}
}

func (u *UI) add(q quad) {
	q.clip = u.pixels(u.clip)
	if u.drawing && q.rect[0] < q.clip[2] && q.rect[2] > q.clip[0] && q.rect[1] < q.clip[3] && q.rect[3] > q.clip[1] {
		u.quads = append(u.quads, q)
	}
}

// Fill paints r, with corners rounded to radius.
func (u *UI) Fill(r Rect, c Color, radius float32) {
	q := quad{rect: u.pixels(r), color: c.premultiplied(), radius: radius * u.Scale}
	if radius > 0 {
		q.kind = roundQuad
	}
	u.add(q)
}

// Outline paints a line just inside r.
func (u *UI) Outline(r Rect, c Color, radius, width float32) {
	p, color, width := u.pixels(r), c.premultiplied(), max(round(width*u.Scale), 1)
	if radius > 0 {
		u.add(quad{kind: roundQuad, rect: p, color: color, radius: radius * u.Scale, stroke: width})
		return
	}
	for _, side := range [][4]float32{
		{p[0], p[1], p[2], p[1] + width}, {p[0], p[3] - width, p[2], p[3]},
		{p[0], p[1] + width, p[0] + width, p[3] - width}, {p[2] - width, p[1] + width, p[2], p[3] - width},
	} {
		u.add(quad{rect: side, color: color})
	}
}

// Checker paints r with squares of two colours.
func (u *UI) Checker(r Rect, a, b Color, side float32) {
	u.add(quad{kind: checkerQuad, rect: u.pixels(r), color: a.premultiplied(), source: b.premultiplied(), radius: max(round(side*u.Scale), 1)})
}

// Icon paints an icon in the middle of r.
func (u *UI) Icon(r Rect, icon Icon, c Color) {
	corner := u.pixels(Around(r.Center(), iconSize, iconSize))
	u.glyph(glyphKey{icon: icon}, corner[0], corner[1], c)
}

func (u *UI) glyph(key glyphKey, x, y float32, c Color) {
	if !u.drawing {
		return
	}
	g := u.glyphs.get(key)
	x, y = x+float32(g.offset.X), y+float32(g.offset.Y)
	u.add(quad{
		kind: glyphQuad, color: c.premultiplied(), rect: [4]float32{x, y, x + float32(g.sheet.Dx()), y + float32(g.sheet.Dy())},
		source: [4]float32{
			float32(g.sheet.Min.X) / sheetWidth, float32(g.sheet.Min.Y) / sheetHeight,
			float32(g.sheet.Max.X) / sheetWidth, float32(g.sheet.Max.Y) / sheetHeight,
		},
	})
}

// Difference is a channel for Picture. It shows how a part of the texture's left half
// differs from the same part of its right half, eight times as bright.
const Difference = 5

// Picture paints r with the part of a premultiplied texture that lies between
// two corners, each from 0 to 1. A channel from 1 (red) to 4 (alpha) shows
// alone, as grey.
func (u *UI) Picture(r Rect, texture uint32, from, to Point, channel int) {
	u.endLayer(0, nil)
	u.add(quad{kind: float32(pictureQuad + channel), rect: u.pixels(r), source: [4]float32{from.X, from.Y, to.X, to.Y}})
	u.endLayer(texture, nil)
}

// Custom has draw called at this point of the painting, under a scissor for the
// area being clipped to.
func (u *UI) Custom(draw func()) { u.endLayer(0, draw) }

func (u *UI) endLayer(texture uint32, after func()) {
	if u.drawing {
		u.layers = append(u.layers, layer{len(u.quads), texture, after, u.pixels(u.clip)})
	}
}

// Clip confines painting and the pointer to r while body runs.
func (u *UI) Clip(r Rect, body func()) {
	outer := u.clip
	u.clip = outer.Intersect(r)
	body()
	u.clip = outer
}

// Visible reports whether any of r would be painted.
func (u *UI) Visible(r Rect) bool { return !u.clip.Intersect(r).Empty() }
