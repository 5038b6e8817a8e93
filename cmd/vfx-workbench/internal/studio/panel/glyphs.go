package panel

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

const (
	sheetWidth, sheetHeight = 2048, 1024
	// phases is how many horizontal offsets within a pixel a glyph is drawn at.
	// With only one, small text is unevenly spaced.
	phases = 4
)

var fontSizes = [...]float32{Body: 13, Small: 11.5, Strong: 13, Title: 16}

var typefaces = sync.OnceValues(func() (regular, medium *opentype.Font) {
	regular, _ = opentype.Parse(goregular.TTF) // both are compiled in
	medium, _ = opentype.Parse(gomedium.TTF)
	return regular, medium
})

// glyphs draws letters and icons as they are first needed, onto one sheet, at
// the size that they have on the screen.
type glyphs struct {
	scale    float32
	faces    map[faceKey]font.Face
	advances map[glyphKey]float32
	placed   map[glyphKey]glyph

	sheet       *image.Alpha
	cursor      image.Point
	shelfBottom int
	dirty       image.Rectangle // what the painter has yet to upload
	full        bool
}

type glyphKey struct {
	font  Font
	phase uint8
	icon  Icon
	r     rune
}

type glyph struct {
	sheet  image.Rectangle
	offset image.Point // from the pen to the top left
}

func newGlyphs(scale float32) *glyphs {
	return &glyphs{
		scale: scale, faces: map[faceKey]font.Face{}, advances: map[glyphKey]float32{}, placed: map[glyphKey]glyph{},
		sheet: image.NewAlpha(image.Rect(0, 0, sheetWidth, sheetHeight)),
	}
}

type faceKey struct {
	typeface *opentype.Font
	font     Font
}

// face is the part of a [font.Face] that drawing needs.
type face interface {
	Glyph(dot fixed.Point26_6, r rune) (box image.Rectangle, mask image.Image, from image.Point, advance fixed.Int26_6, ok bool)
	GlyphAdvance(r rune) (fixed.Int26_6, bool)
}

// letter returns the face and the letter of it to draw for r. Where no face has r,
// that is the letter without its accents.
func (g *glyphs) letter(f Font, r rune) (face, rune) {
	own, medium := typefaces()
	if f >= Strong {
		own = medium
	}
	if has(own, r) {
		return g.sized(own, f), r
	}
	if other := g.fallback(f, r); other != nil {
		return other, r
	}
	return g.sized(own, f), []rune(norm.NFD.String(string(r)))[0]
}

func has(typeface *opentype.Font, r rune) bool {
	index, _ := typeface.GlyphIndex(nil, r)
	return index != 0
}

func (g *glyphs) sized(typeface *opentype.Font, f Font) face {
	key := faceKey{typeface, f}
	if g.faces[key] == nil {
		g.faces[key], _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(fontSizes[f] * g.scale), DPI: 72})
	}
	return g.faces[key]
}

// advance returns how far r moves the pen, in layout pixels.
func (g *glyphs) advance(f Font, r rune) float32 {
	key := glyphKey{font: f, r: r}
	advance, ok := g.advances[key]
	if !ok {
		face, letter := g.letter(f, r)
		width, _ := face.GlyphAdvance(letter)
		advance = float32(width) / 64 / g.scale
		g.advances[key] = advance
	}
	return advance
}

func (g *glyphs) get(key glyphKey) glyph {
	found, ok := g.placed[key]
	if ok {
		return found
	}
	if key.icon != NoIcon {
		mask := key.icon.rasterize(float64(g.scale))
		found = g.place(mask.Rect, mask, image.Point{})
	} else {
		face, letter := g.letter(key.font, key.r)
		if box, mask, from, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(key.phase) * 64 / phases}, letter); mask != nil {
			found = g.place(box, mask, from)
		}
	}
	g.placed[key] = found
	return found
}

func (g *glyphs) place(box image.Rectangle, mask image.Image, from image.Point) glyph {
	if g.cursor.X+box.Dx() > sheetWidth {
		g.cursor = image.Pt(0, g.shelfBottom)
	}
	r := box.Sub(box.Min).Add(g.cursor)
	if !r.In(g.sheet.Rect) {
		g.full = true // the next frame starts a new sheet
		return glyph{}
	}
	for y := range r.Dy() {
		for x := range r.Dx() {
			// Blending in sRGB thins light text on a dark ground; this restores it.
			_, _, _, a := mask.At(from.X+x, from.Y+y).RGBA()
			g.sheet.Pix[g.sheet.PixOffset(r.Min.X+x, r.Min.Y+y)] = uint8(255*math.Pow(float64(a)/0xffff, 0.8) + 0.5)
		}
	}
	g.cursor.X, g.shelfBottom, g.dirty = r.Max.X+1, max(g.shelfBottom, r.Max.Y+1), g.dirty.Union(r)
	return glyph{r, box.Min}
}
