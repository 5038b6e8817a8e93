package resample

import (
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// A host that lights in linear space turns sRGB texels into light, filters that, and
// turns the result back. Here are Magnify and Fit for such a host.

// MagnifyLight is [Magnify] for an sRGB texture.
func MagnifyLight(p Patch, canvas image.Point) Patch {
	if p.Canvas == canvas || p.Rect().Empty() {
		return Magnify(p, canvas)
	}
	decode, encode := texel.LightTables()
	out, across, down := reachOf(p, canvas)
	r := out.Rect()
	p = p.Cut(p.Rect().Inset(-1))
	mixed := make([][4]uint32, p.Width)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		t := down[y]
		upper, lower, w := p.Row(t.first-p.At.Y, 0, p.Width), p.Row(t.second-p.At.Y, 0, p.Width), uint32(t.weight)
		for x := range mixed {
			for c := range 3 {
				mixed[x][c] = uint32(decode[upper[4*x+c]])*(whole-w) + uint32(decode[lower[4*x+c]])*w
			}
			mixed[x][3] = uint32(upper[4*x+3])*(whole-w) + uint32(lower[4*x+3])*w
		}
		row := out.Line(y, r.Min.X, r.Max.X)
		for x, t := range across[r.Min.X:r.Max.X] {
			left, right, w := &mixed[t.first-p.At.X], &mixed[t.second-p.At.X], uint32(t.weight)
			mix := func(c int) uint16 { return uint16((left[c]*(whole-w) + right[c]*w + whole*whole/2) >> 16) }
			*(*[4]byte)(row[4*x:]) = [4]byte{encode[mix(0)], encode[mix(1)], encode[mix(2)], byte(mix(3))}
		}
	}
	return out
}

// FitLight is [Fit] for an sRGB texture, of pixels that were multiplied as light.
// The error is still that of the sRGB values, since those are what the eye sees.
//
// That is no longer linear in the texels. So it starts from Fit's answer, and gives
// each texel in turn a Gauss-Newton step over the pixels that read it.
func FitLight(p Patch, texels image.Point, additive bool) Patch {
	start := Fit(p, texels, additive)
	if start.Rect().Empty() {
		return start
	}
	f := newLightFitting(p, start, additive)
	const sweeps = 4
	for sweep := range sweeps + 1 {
		for i := range f.cells {
			f.step(&f.cells[i], sweep == sweeps)
		}
	}
	for _, c := range f.cells {
		*(*[4]byte)(start.Line(c.at.Y, c.at.X, c.at.X+1)) = f.curve.bytes(c.value)
	}
	return start.Trim(texel.Any)
}

// curve is the sRGB transfer function, for light that runs from 0 to 255 as alpha does.
type curve struct {
	light, slope [256]float32 // at each code
	encode       *[1 << 16]uint8
}

const perStep = 0x101 // of 255, in 16 bits

var srgb = sync.OnceValue(func() *curve {
	decode, encode := texel.LightTables()
	c := &curve{encode: encode}
	for code := range 256 {
		before, after := max(code-1, 0), min(code+1, 255)
		c.light[code] = float32(decode[code]) / perStep
		c.slope[code] = float32((after-before)*perStep) / float32(decode[after]-decode[before])
	}
	return c
})

func (c *curve) code(light float32) byte { return c.encode[min(max(int(light*perStep), 0), 0xffff)] }

func (c *curve) color(v [4]byte) color {
	return color{c.light[v[0]], c.light[v[1]], c.light[v[2]], float32(v[3])}
}

func (c *curve) bytes(v color) [4]byte {
	return [4]byte{c.code(v[0]), c.code(v[1]), c.code(v[2]), byte(v[3] + 0.5)}
}

// lightCell is one texel under way. Only those that Fit filled have one.
type lightCell struct {
	at                 image.Point
	value              color
	hasColor, hasAlpha bool
	glow               float32 // the most that light passes alpha in a pixel under it
}

// span is the run of pixels that read a texel along one axis.
type span struct {
	from    int
	weights []float32
}

func spansOf(taps []tap, texels int) []span {
	spans := make([]span, texels)
	add := func(at, pixel int, weight float32) {
		if spans[at].weights == nil {
			spans[at].from = pixel
		}
		spans[at].weights = append(spans[at].weights, weight)
	}
	for x, t := range taps {
		first, second := weights(t)
		add(t.first, x, first)
		if t.second != t.first {
			add(t.second, x, second)
		}
	}
	return spans
}

type lightFitting struct {
	curve        *curve
	source       Patch   // over all that the cells reach
	drawn        []color // what the cells now give for each of its pixels, as light
	cells        []lightCell
	across, down []span
	additive     bool
}

func newLightFitting(p, start Patch, additive bool) *lightFitting {
	reach, across, down := reachOf(start, p.Canvas)
	f := &lightFitting{
		curve: srgb(), source: p.Cut(reach.Rect()), drawn: make([]color, reach.Width*reach.Height),
		across: spansOf(across, start.Canvas.X), down: spansOf(down, start.Canvas.Y), additive: additive,
	}
	all := make([]lightCell, start.Width*start.Height)
	for i := range f.drawn {
		v := [4]byte(f.source.Pix[4*i:])
		at := image.Pt(nearer(across[reach.At.X+i%reach.Width]), nearer(down[reach.At.Y+i/reach.Width]))
		if v != [4]byte{} && at.In(start.Rect()) {
			c, brightest := &all[(at.Y-start.At.Y)*start.Width+at.X-start.At.X], max(v[0], v[1], v[2])
			c.at, c.hasColor, c.hasAlpha = at, c.hasColor || brightest > 0, c.hasAlpha || v[3] > 0
			c.glow = max(c.glow, f.curve.light[brightest]-float32(v[3]))
		}
	}
	f.cells = all[:0]
	for i, c := range all {
		if c.hasColor || c.hasAlpha {
			f.set(&c, f.curve.color([4]byte(start.Pix[4*i:])))
			f.cells = append(f.cells, c)
		}
	}
	return f
}

// rowStart returns the index of the first pixel that reads a cell in that row of its span.
func (f *lightFitting) rowStart(c *lightCell, row int) int {
	return (f.down[c.at.Y].from+row-f.source.At.Y)*f.source.Width + f.across[c.at.X].from - f.source.At.X
}

func (f *lightFitting) set(c *lightCell, value color) {
	change := value
	change.add(&c.value, -1)
	if change == (color{}) {
		return
	}
	c.value = value
	for y, down := range f.down[c.at.Y].weights {
		row := f.drawn[f.rowStart(c, y):]
		for x, across := range f.across[c.at.X].weights {
			row[x].add(&change, across*down)
		}
	}
}

func (f *lightFitting) step(c *lightCell, round bool) {
	var pull, stiffness color
	for y, down := range f.down[c.at.Y].weights {
		first := f.rowStart(c, y)
		for x, across := range f.across[c.at.X].weights {
			drawn, want, weight := &f.drawn[first+x], (*[4]byte)(f.source.Pix[4*(first+x):]), float32(across*down)
			for n, light := range drawn[:3] {
				code := f.curve.code(light)
				slope := f.curve.slope[code]
				off, gain := float32(int(want[n])-int(code))-float32(slope*(light-f.curve.light[code])), float32(slope*weight)
				pull[n], stiffness[n] = pull[n]+float32(gain*off), stiffness[n]+float32(gain*gain)
			}
			pull[3], stiffness[3] = pull[3]+float32(weight*(float32(want[3])-drawn[3])), stiffness[3]+float32(weight*weight)
		}
	}
	v := c.value
	for n := range v {
		v[n] += pull[n] / stiffness[n]
	}
	v = f.bound(c, v, stiffness)
	if round {
		b := f.curve.bytes(v)
		if b[3] == 0 && c.hasAlpha && f.curve.light[max(b[0], b[1], b[2])] > c.glow {
			b[3] = 1 // the least alpha carries a dozen codes of colour
		}
		v = f.curve.color(b)
	}
	f.set(c, v)
}

// bound is [cell.bound] in light. Alpha and the channels that pass it meet nearer to the stiffer.
func (f *lightFitting) bound(c *lightCell, v, stiffness color) color {
	if !c.hasColor {
		v[0], v[1], v[2] = 0, 0, 0
	}
	alpha, total := v[3], stiffness[3]
	for n, channel := range v[:3] {
		switch excess := channel - c.glow; {
		case excess <= alpha:
		case f.additive:
			alpha = excess
		default:
			total += stiffness[n]
			alpha += float32((excess-alpha)*stiffness[n]) / total
		}
	}
	v[3] = clamp(alpha, 255)
	if !c.hasAlpha {
		v[3] = 0
	}
	for n, channel := range v[:3] {
		v[n] = clamp(channel, clamp(v[3]+c.glow, 255))
	}
	return v
}
