package panel

import (
	"fmt"
	"image"
	"math"
	"sync"
	"syscall/js"

	"golang.org/x/image/math/fixed"
)

// fallback has the browser draw a letter that the built-in font lacks, since a
// page cannot read the system's font files.
func (g *glyphs) fallback(f Font, _ rune) face { return browserFace(fontSizes[f] * g.scale) }

// browserFace is the browser's own font at a size in pixels.
type browserFace float32

var scratch = sync.OnceValue(func() js.Value {
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	return canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
})

func (size browserFace) context() js.Value {
	scratch().Set("font", fmt.Sprintf("%gpx sans-serif", size))
	return scratch()
}

func (size browserFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	return fixed.Int26_6(64 * size.context().Call("measureText", string(r)).Get("width").Float()), true
}

func (size browserFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	metrics := size.context().Call("measureText", string(r))
	reach := func(side string) int { return int(math.Ceil(metrics.Get("actualBoundingBox"+side).Float())) + 1 }
	box := image.Rect(-reach("Left"), -reach("Ascent"), reach("Right")+1, reach("Descent"))
	scratch().Get("canvas").Set("width", box.Dx()) // which clears it, and forgets the font
	scratch().Get("canvas").Set("height", box.Dy())
	size.context().Call("fillText", string(r), float64(dot.X)/64-float64(box.Min.X), -box.Min.Y)
	mask := image.NewNRGBA(box)
	js.CopyBytesToGo(mask.Pix, scratch().Call("getImageData", 0, 0, box.Dx(), box.Dy()).Get("data"))
	return box, mask, box.Min, fixed.Int26_6(64 * metrics.Get("width").Float()), true
}
