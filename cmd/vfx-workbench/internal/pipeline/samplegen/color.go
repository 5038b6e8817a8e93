package main

import "math"

// An rgb is an amount of light. It has no upper bound: a strong colour burns
// out to white when the canvas is developed, as it would on film.
type rgb struct{ r, g, b float64 }

// No channel of these is zero, so that each of them can burn out.
var (
	cyan    = rgb{0.14, 0.62, 1}
	azure   = rgb{0.07, 0.26, 1}
	violet  = rgb{0.36, 0.1, 1}
	magenta = rgb{1, 0.16, 0.8}
	mint    = rgb{0.16, 1, 0.5}
	amber   = rgb{1, 0.42, 0.1}
)

func (c rgb) add(d rgb) rgb       { return rgb{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c rgb) scale(k float64) rgb { return rgb{c.r * k, c.g * k, c.b * k} }

func (c rgb) mix(d rgb, t float64) rgb {
	return rgb{lerp(c.r, d.r, t), lerp(c.g, d.g, t), lerp(c.b, d.b, t)}
}

// blackBody is the glow of soot: dull red at a heat of 0.35, orange at 0.6,
// yellow at 0.9 and white from 1.4. Each channel follows Wien's law, with
// shorter wavelengths setting in later; the constants are chosen by eye.
func blackBody(heat float64) rgb {
	if heat < 0.1 {
		return rgb{}
	}
	chill := 1 - 1/heat
	return rgb{5 * math.Exp(1.4*chill), 2.1 * math.Exp(2.5*chill), 0.65 * math.Exp(4.2*chill)}
}

// expose maps unbounded light to display values below 1.
func (c rgb) expose() rgb {
	return rgb{1 - math.Exp(-c.r), 1 - math.Exp(-c.g), 1 - math.Exp(-c.b)}
}
