package main

import "math"

var sparks = effect{
	id: "sparks", name: "Sparks",
	tile: 160, cols: 4, rows: 4, frames: 16, fps: 32,
	mode: oneshot, blend: additive,
	anchors: map[string]anchor{"center": atPivot},
	draw:    drawSparks,
}

func drawSparks(c *canvas, t float64) {
	burst{seed: 3, count: 22, spread: turn, reach: 0.94, fall: 0.1, radius: 0.8}.draw(c, t)
	burst{seed: 4, count: 26, spread: turn, reach: 0.72, fall: 0.22, radius: 0.6}.draw(c, t*1.15)
	strike := math.Exp(-13 * t)
	c.glow(vec2{}, 0.09, blackBody(1.3).scale(3*strike))
	c.glow(vec2{}, 0.26, amber.scale(1.2*strike))
	flare(c, 0.3, 0.85*math.Sqrt(strike), blackBody(1.3).scale(strike))
	c.bloom(0.035, rgb{0.3, 0.2, 0.12})
}

// A burst is a spray of hot specks that slow down, fall and cool.
type burst struct {
	seed, count int
	origin      vec2
	spread      float64 // the angle of the fan around +x
	reach       float64 // how far the fastest speck gets
	fall        float64 // how far gravity has pulled a speck at t = 1
	radius      float64 // of a streak, in pixels
}

func (b burst) draw(c *canvas, t float64) {
	const (
		drag     = 3.4
		exposure = 0.24 // a streak is the path covered in this time, so it shortens as it slows
	)
	for i := range b.count {
		d := newDice(b.seed, i)
		// One speck to each sector of the fan leaves no bald patches.
		heading := b.spread * ((float64(i)+d.between(0, 1))/float64(b.count) - 0.5)
		reach, curl := b.reach*d.between(0.4, 1), d.between(-0.15, 0.15)
		age := t / d.between(0.65, 1.25)
		if age >= 1 {
			continue
		}
		light := blackBody(lerp(1.4, 0.55, age)).scale(d.between(0.7, 1.6) * smoothstep(1, 0.75, age))
		c.stroke(b.radius, func(s float64) (vec2, rgb) {
			then := lerp(max(t-exposure, 0), t+0.04, s)
			flown := polar(heading+curl*then, reach*coast(then, drag))
			return b.origin.add(flown).add(vec2{0, b.fall * then * then}), light.scale(s * s)
		})
	}
}

// flare adds the four-pointed star of a light too bright for the lens.
func flare(c *canvas, angle, length float64, light rgb) {
	for i, share := range []float64{1, 0.6, 1, 0.6} {
		c.stroke(1.1, func(s float64) (vec2, rgb) {
			return polar(angle+turn*float64(i)/4, s*share*length), light.scale(square(1 - s))
		})
	}
}
