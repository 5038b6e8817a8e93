package resample

import (
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Fit returns the texels whose bilinear magnification comes closest to a frame, on
// a canvas that is no larger than the frame's. That is 2 to 6 dB better than
// averaging, which blurs once and is then blurred again by the filter.
//
// A texel with nothing under it stays empty. Colour above alpha is light, so a
// texel has no more of it than a pixel under it does. In an additive frame alpha
// does not count, and gives way to colour.
//
// This is least squares within bounds. Only the set-up reads the pixels; each
// texel then depends on its eight neighbours, and a few sweeps settle them all.
func Fit(p Patch, texels image.Point, additive bool) Patch {
	if p.Rect().Empty() {
		return Patch{Canvas: texels}
	}
	f := newFitting(p, texels)
	f.additive = additive
	const sweeps = 7
	for range sweeps {
		f.sweep(false)
	}
	f.sweep(true) // rounding one at a time lets each texel make up for those before it
	out := newPatch(f.rect, texels)
	for y := range out.Height {
		for x := range out.Width {
			v := f.cells[(y+1)*f.stride+x+1].value
			*(*[4]byte)(out.Row(y, x, x+1)) = [4]byte{byte(v[0]), byte(v[1]), byte(v[2]), byte(v[3])}
		}
	}
	return out.Trim(texel.Any)
}

type color [4]float32

func (c *color) add(other *color, weight float32) {
	c[0], c[1] = c[0]+float32(other[0]*weight), c[1]+float32(other[1]*weight)
	c[2], c[3] = c[2]+float32(other[2]*weight), c[3]+float32(other[3]*weight)
}

// cell is one texel under way.
type cell struct {
	value  color
	target color // the pixels that read it, each by its weight
	// What the pixels under it hold.
	hasColor, hasAlpha bool
	light              byte // the most that colour passes alpha
}

// overlap says how much the pixels that read a texel also read its neighbours on one axis.
type overlap struct{ before, self, after float32 }

func overlapsOf(taps []tap, texels int) []overlap {
	all := make([]overlap, texels)
	for _, t := range taps {
		first, second := weights(t)
		all[t.first].self += float32(first * first)
		all[t.second].self += float32(second * second)
		all[t.first].after += float32(first * second)
		all[t.second].before += float32(first * second)
	}
	return all
}

func weights(t tap) (first, second float32) {
	return float32(whole-t.weight) / whole, float32(t.weight) / whole
}

type fitting struct {
	rect         image.Rectangle // the texels that may be filled
	cells        []cell          // of rect, within a border of empty ones
	stride       int
	across, down []overlap
	additive     bool
}

func newFitting(p Patch, texels image.Point) *fitting {
	across, down, from := tapsOf(p.Canvas.X, texels.X), tapsOf(p.Canvas.Y, texels.Y), p.Rect()
	f := &fitting{across: overlapsOf(across, texels.X), down: overlapsOf(down, texels.Y)}
	f.rect = image.Rect(across[from.Min.X].first, down[from.Min.Y].first, across[from.Max.X-1].second+1, down[from.Max.Y-1].second+1)
	f.stride = f.rect.Dx() + 2
	f.cells = make([]cell, f.stride*(f.rect.Dy()+2))
	row := func(y int) []cell { return f.cells[(y-f.rect.Min.Y+1)*f.stride+1:] }
	sums := make([]color, f.rect.Dx())
	for y := from.Min.Y; y < from.Max.Y; y++ {
		clear(sums)
		line, over := p.Line(y, from.Min.X, from.Max.X), row(nearer(down[y]))
		for x, t := range across[from.Min.X:from.Max.X] {
			v := [4]byte(line[4*x:])
			if v == [4]byte{} {
				continue
			}
			pixel := color{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
			first, second := weights(t)
			sums[t.first-f.rect.Min.X].add(&pixel, first)
			sums[t.second-f.rect.Min.X].add(&pixel, second)
			c, brightest := &over[nearer(t)-f.rect.Min.X], max(v[0], v[1], v[2])
			c.hasColor, c.hasAlpha, c.light = c.hasColor || brightest > 0, c.hasAlpha || v[3] > 0, max(c.light, brightest-min(brightest, v[3]))
		}
		first, second := weights(down[y])
		upper, lower := row(down[y].first), row(down[y].second)
		for x := range sums {
			upper[x].target.add(&sums[x], first)
			lower[x].target.add(&sums[x], second)
		}
	}
	f.each(func(i int, across, down overlap) { // start from the weighted mean
		c := &f.cells[i]
		c.value.add(&c.target, 1/float32((across.before+across.self+across.after)*(down.before+down.self+down.after)))
	})
	return f
}

// nearer returns the texel that a pixel lies under.
func nearer(t tap) int {
	if t.weight >= whole/2 {
		return t.second
	}
	return t.first
}

// each visits the cells that have something under them.
func (f *fitting) each(visit func(i int, across, down overlap)) {
	for y, down := range f.down[f.rect.Min.Y:f.rect.Max.Y] {
		for x, across := range f.across[f.rect.Min.X:f.rect.Max.X] {
			if i := (y+1)*f.stride + x + 1; f.cells[i].hasColor || f.cells[i].hasAlpha {
				visit(i, across, down)
			}
		}
	}
}

// sweep gives each texel in turn the best value that its neighbours allow.
func (f *fitting) sweep(round bool) {
	f.each(func(i int, across, down overlap) {
		c := &f.cells[i]
		r, g, b, a := c.target[0], c.target[1], c.target[2], c.target[3] // as an array they would not stay in registers
		for n, weight := range [3]float32{down.before, down.self, down.after} {
			row := f.cells[i+(n-1)*f.stride-1:][:3]
			u, v, w := &row[0].value, &row[1].value, &row[2].value
			x, y, z := weight*across.before, weight*across.self, weight*across.after
			r = r - float32(u[0]*x) - float32(v[0]*y) - float32(w[0]*z)
			g = g - float32(u[1]*x) - float32(v[1]*y) - float32(w[1]*z)
			b = b - float32(u[2]*x) - float32(v[2]*y) - float32(w[2]*z)
			a = a - float32(u[3]*x) - float32(v[3]*y) - float32(w[3]*z)
		}
		c.value.add(&color{r, g, b, a}, 1/float32(across.self*down.self))
		c.bound(f.additive)
		if round {
			for n, v := range c.value {
				c.value[n] = float32(int(v + 0.5))
			}
		}
	})
}

// bound moves the value to the nearest one that the cell allows.
func (c *cell) bound(additive bool) {
	v, light := &c.value, float32(c.light)
	if most := v[3]; c.hasColor && c.hasAlpha && most <= 255 && within(v[0], most) && within(v[1], most) && within(v[2], most) {
		return // as nearly all are
	}
	if !c.hasColor {
		v[0], v[1], v[2] = 0, 0, 0
	}
	// Alpha and the channels that pass it meet at their mean.
	sum, count := v[3], float32(1)
	for _, channel := range v[:3] {
		switch excess := channel - light; {
		case excess <= v[3]:
		case additive:
			sum = max(sum, excess)
		default:
			sum, count = sum+excess, count+1
		}
	}
	v[3] = clamp(sum/count, 255)
	if !c.hasAlpha {
		v[3] = 0
	}
	most := clamp(v[3]+light, 255)
	v[0], v[1], v[2] = clamp(v[0], most), clamp(v[1], most), clamp(v[2], most)
}

func within(v, most float32) bool { return v >= 0 && v <= most }

// clamp is several times as fast as min and max, which must allow for NaN.
func clamp(v, most float32) float32 {
	switch {
	case v < 0:
		return 0
	case v > most:
		return most
	}
	return v
}
