package ebitenvfx

import (
	"bytes"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// art is a frame or a field of vectors, cut out upright with its mipmaps as one piece of a sheet. Its
// measures are in texels from the frame's own top left, so frames that lie elsewhere on a canvas share it.
type art struct {
	levels []level
	size   image.Point
	// tight art is too large for a margin, so every lookup has to be held within it.
	tight bool

	source
	layer  *loader.Layer // until it has its pixels
	pixels []byte        // until it is uploaded
	sheet  *sheet
	at     image.Point
}

// source is what art is cut from.
type source struct {
	frame   atlasformat.Frame // with no offset
	trimmed texel.Edges
	empty   byte
}

// The bytes of an empty texel.
const (
	transparent = 0
	motionless  = 128
)

// level is the cutout of one mipmap level. It has a margin, which is empty past a trimmed edge and repeats
// the last texel at the canvas's edge. So a sprite's quad lies within it, and a lookup needs no clamp.
type level struct {
	cutout  image.Rectangle // in the piece
	corner  image.Point     // where the cutout starts
	owned   image.Rectangle // the frame's texels, on that level of its page
	visible [blends]box     // with the half texel by which filtering spreads it
}

// The blends that a frame has visible bounds for.
const (
	alpha = iota
	additive
	blends
)

// measure finds the levels of a frame, on a slice of that size. It takes no pixels yet.
func measure(from source, layer *loader.Layer, slice image.Point) *art {
	a := &art{source: from, layer: layer}
	stored := from.frame.Stored()
	for n := range 1 + min(texel.TopLevel(stored, slice), len(layer.Mipmaps)) {
		l := level{owned: texel.Owned(stored, n, slice)}
		visible := [blends]image.Rectangle{l.owned, l.owned}
		if from.empty == transparent {
			visible[alpha] = texel.Bounds(a.image(n), l.owned, texel.Any)
			visible[additive] = texel.Bounds(a.image(n), visible[alpha], texel.Color)
		}
		for blend, r := range visible {
			l.visible[blend] = a.spread(r, l.owned, n)
		}
		a.levels = append(a.levels, l)
	}
	const margin = 2.5 // half a texel for the filter, and the rest for a rasterizer that rounds a quad's corners
	a.layOut(margin)
	if max(a.size.X, a.size.Y) > sheetSide {
		a.levels, a.tight = a.levels[:1], true
		a.layOut(0)
	}
	return a
}

func (a *art) image(n int) texel.Image {
	if n > 0 {
		m := a.layer.Mipmaps[n-1]
		return texel.Image{Pix: m.Pix, Width: m.Rect.Dx(), Height: m.Rect.Dy()}
	}
	width, height := a.layer.Size()
	return texel.Image{Pix: a.layer.Pixels, Width: width, Height: height}
}

// upright returns where some texels of a level lie.
func (a *art) upright(r image.Rectangle, n int) image.Rectangle {
	return a.frame.PlacedPart(image.Rectangle{r.Min.Mul(1 << n), r.Max.Mul(1 << n)})
}

// spread returns all that the visible texels of a level show on. At the canvas's edge the last texel holds.
func (a *art) spread(visible, owned image.Rectangle, n int) box {
	if visible.Empty() {
		return noBox
	}
	r, all, whole := a.upright(visible, n), a.upright(owned, n), boxOf(a.frame.Placed())
	b := boxOf(r).grown(float32(int(1)<<n) / 2)
	if a.trimmed&texel.Left == 0 && r.Min.X == all.Min.X {
		b.low.x = whole.low.x
	}
	if a.trimmed&texel.Top == 0 && r.Min.Y == all.Min.Y {
		b.low.y = whole.low.y
	}
	if a.trimmed&texel.Right == 0 && r.Max.X == all.Max.X {
		b.high.x = whole.high.x
	}
	if a.trimmed&texel.Bottom == 0 && r.Max.Y == all.Max.Y {
		b.high.y = whole.high.y
	}
	return b
}

// layOut sizes each cutout for the quads that read it, which blend it with the level before or after.
// The reduced levels lie in columns beside the first.
func (a *art) layOut(margin float64) {
	var at image.Point
	a.size = image.Point{}
	for n := range a.levels {
		l, covered := &a.levels[n], noBox
		for _, near := range a.levels[max(n-1, 0):min(n+2, len(a.levels))] {
			covered = covered.union(near.visible[alpha])
		}
		grid, step, size := a.upright(l.owned, n).Min, float64(int(1)<<n), image.Pt(1, 1)
		l.corner = image.Pt(-2, -2).Add(grid) // one texel that is empty, for a blank frame
		if !covered.empty() {
			texels := func(v float32, start int) float64 { return (float64(v) - float64(start)) / step }
			low := image.Pt(int(math.Floor(texels(covered.low.x, grid.X)-margin)), int(math.Floor(texels(covered.low.y, grid.Y)-margin)))
			high := image.Pt(int(math.Ceil(texels(covered.high.x, grid.X)+margin)), int(math.Ceil(texels(covered.high.y, grid.Y)+margin)))
			l.corner, size = grid.Add(low.Mul(1<<n)), high.Sub(low)
		}
		if n == 1 || at.Y+size.Y > a.size.Y {
			at = image.Pt(a.size.X, 0)
		}
		l.cutout = image.Rectangle{at, at.Add(size)}
		a.size, at.Y = image.Rectangle{Max: a.size}.Union(l.cutout).Max, at.Y+size.Y
		margin = min(margin, 1) // a reduced level is never drawn much smaller than it is
	}
}

// copyOut gives the art its pixels, and lets go of its layer.
func (a *art) copyOut() {
	a.pixels = bytes.Repeat([]byte{a.empty}, 4*a.size.X*a.size.Y)
	for n, l := range a.levels {
		if l.visible[alpha].empty() {
			continue
		}
		m, all := a.image(n), a.upright(l.owned, n)
		// held returns the place that a lookup along one axis reads, unless that is past a trimmed edge.
		held := func(at, low, high int, before, after texel.Edges) (int, bool) {
			return min(max(at, low), high-1), (at >= low || a.trimmed&before == 0) && (at < high || a.trimmed&after == 0)
		}
		for row := range l.cutout.Dy() {
			y, within := held(l.corner.Y+row<<n, all.Min.Y, all.Max.Y, texel.Top, texel.Bottom)
			to := a.pixels[4*((l.cutout.Min.Y+row)*a.size.X+l.cutout.Min.X):]
			for column := 0; within && column < l.cutout.Dx(); column++ {
				if x, within := held(l.corner.X+column<<n, all.Min.X, all.Max.X, texel.Left, texel.Right); within {
					at := a.frame.StoredAt(image.Pt(x, y))
					*(*[4]byte)(to[4*column:]) = [4]byte(m.Pix[4*(at.Y>>n*m.Width+at.X>>n):])
				}
			}
		}
	}
	a.layer = nil
}
