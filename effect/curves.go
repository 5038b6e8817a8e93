package effect

import (
	"image/color"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// An emitter's five curves are cut at every key of any of them. Between two cuts all are
// straight, so one lookup gives them all, and exactly.
type segment struct {
	base, slope values
	start, end  float32 // shares of life
}

// values are what changes over a particle's life.
type values struct{ r, g, b, a, glow, erode, size, fade float32 }

const curveCells = 256

// channel is one of the values, as a curve times a constant, plus another.
type channel struct {
	of          func(*values) *float32
	keys        effectfile.Curve
	absent      float64
	times, plus float64
}

func (e *emitter) channels() []channel {
	ofColor := func(of func(*values) *float32, part func(color.NRGBA) uint8) channel {
		c := channel{of: of, absent: 1, times: float64(part(e.Color)) / 0xff}
		for _, key := range e.ColorOverLife {
			c.keys = append(c.keys, effectfile.Key[float64]{At: key.At, Value: float64(part(key.Value)) / 0xff})
		}
		return c
	}
	return []channel{
		{of: func(v *values) *float32 { return &v.size }, keys: e.SizeOverLife, absent: 1, times: 1},
		ofColor(func(v *values) *float32 { return &v.r }, func(c color.NRGBA) uint8 { return c.R }),
		ofColor(func(v *values) *float32 { return &v.g }, func(c color.NRGBA) uint8 { return c.G }),
		ofColor(func(v *values) *float32 { return &v.b }, func(c color.NRGBA) uint8 { return c.B }),
		ofColor(func(v *values) *float32 { return &v.a }, func(c color.NRGBA) uint8 { return c.A }),
		{of: func(v *values) *float32 { return &v.fade }, keys: e.AlphaOverLife, absent: 1, times: 1},
		{of: func(v *values) *float32 { return &v.glow }, keys: e.GlowOverLife, times: 1, plus: e.Glow},
		{of: func(v *values) *float32 { return &v.erode }, keys: e.ErodeOverLife, times: 1},
	}
}

// from returns the line that the channel follows just after a share of life.
func (c *channel) from(share float64) (value, slope float64) {
	next := slices.IndexFunc(c.keys, func(k effectfile.Key[float64]) bool { return k.At > share })
	switch {
	case len(c.keys) == 0:
		value = c.absent
	case next < 0:
		value = c.keys[len(c.keys)-1].Value
	case next == 0:
		value = c.keys[0].Value
	default:
		a, b := c.keys[next-1], c.keys[next]
		slope = (b.Value - a.Value) / max(b.At-a.At, 1e-9)
		value = a.Value + slope*(share-a.At)
	}
	return value*c.times + c.plus, slope * c.times
}

func (e *emitter) tabulate() {
	channels, cuts := e.channels(), []float64{0}
	for _, c := range channels {
		for _, key := range c.keys {
			cuts = append(cuts, key.At)
		}
	}
	slices.Sort(cuts)
	cuts = append(slices.Compact(cuts), 2) // the last segment holds any share that rounds past 1
	e.curves = make([]segment, len(cuts)-1)
	for i := range e.curves {
		s := &e.curves[i]
		s.start, s.end = float32(cuts[i]), float32(cuts[i+1])
		for _, c := range channels {
			value, slope := c.from(cuts[i])
			*c.of(&s.base), *c.of(&s.slope) = float32(value), float32(slope)
		}
	}
	for cell := range e.cells {
		e.cells[cell] = uint16(slices.IndexFunc(e.curves, func(s segment) bool { return s.end > float32(cell)/curveCells }))
	}
}

// segmentAt takes a share from 0 to 1.
func (e *emitter) segmentAt(share float32) *segment {
	i := e.cells[int(share*(curveCells-0.001))&(curveCells-1)]
	for share >= e.curves[i].end {
		i++
	}
	return &e.curves[i]
}
