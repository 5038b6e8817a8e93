package main

import "math"

var (
	hearth       = vec2{0, 0.625}
	fireballHead = vec2{0.5, 0}
)

var fire = effect{
	id: "fire", name: "Fire",
	tile: 128, cols: 5, rows: 4, frames: 20, fps: 24,
	mode: loop, blend: additive, peak: 6,
	pivot:   hearth,
	anchors: map[string]anchor{"base": atPivot},
	draw: flame{
		seed: 30, source: hearth.sub(vec2{0, 0.12}), heading: -turn / 4,
		radius: 0.45, nose: 0.65, length: 1.45, heat: 0.95,
	}.draw,
}

var fireball = effect{
	id: "fireball", name: "Fireball",
	tile: 128, cols: 4, rows: 4, frames: 16, fps: 30,
	mode: loop, blend: additive,
	pivot:   fireballHead,
	anchors: map[string]anchor{"head": atPivot, "tail": atBack},
	draw: func(c *canvas, t float64) {
		c.glow(fireballHead.add(vec2{0.04, 0}), 0.12, blackBody(1.5).scale(0.4))
		flame{seed: 50, source: fireballHead, heading: turn / 2, radius: 0.29, nose: 1, length: 1.42, heat: 1}.draw(c, t)
	},
}

// A flame is a teardrop of fire, calm at its source and torn into tongues downwind.
type flame struct {
	seed    uint32
	source  vec2
	heading float64 // of the wind
	radius  float64
	nose    float64 // how far it reaches upwind, in radii
	length  float64
	heat    float64
}

func (f flame) draw(c *canvas, t float64) {
	// The swirl travels slower than the tongues that it bends, so that they
	// change shape and do not merely scroll.
	const swirlPeriod, tonguePeriod = 3, 4
	swirl := noise{seed: f.seed, periodX: swirlPeriod}
	tongues := noise{seed: f.seed + 8, periodX: tonguePeriod}
	sheets := noise{seed: f.seed + 16, periodX: tonguePeriod}
	c.shade(func(p vec2) rgb {
		p = p.sub(f.source).rotate(-f.heading)
		if math.Abs(p.y) > 2*f.radius {
			return rgb{}
		}
		downwind := clamp01(p.x / f.length)
		unrest := 0.3 + math.Sqrt(clamp01((p.x+0.1)/f.length))
		sx, sy := p.x*2.4-swirlPeriod*t, p.y*2.8
		p = p.add(vec2{0.16 * swirl.fbm(sx, sy, 0.5, 2), 0.15 * swirl.fbm(sx, sy, 7.5, 2)}.scale(unrest))

		offAxis := vec2{min(p.x, 0) / f.nose, p.y}.length() / (f.radius * (1 - 0.5*downwind))
		tongue := tongues.fbm(p.x*2-tonguePeriod*t, p.y*5.5, 0.4, 4)
		fuel := 1 - offAxis*offAxis - 1.25*downwind + 0.85*unrest*tongue - smoothstep(0.8, 1, downwind)
		// Flame burns in thin sheets, which show as bright folds where seen edge on.
		fold := bell(sheets.fbm(p.x*2.2-tonguePeriod*t, p.y*5+0.8*tongue, 0.6, 2), 0.19)
		heat := f.heat * (0.49 + 0.52*fuel + 0.11*fold + 0.3*bell(p.length(), 0.6*f.radius))
		return blackBody(heat).scale(smoothstep(-0.12, 0.1, fuel) * (0.7 + 0.3*fold))
	})
	f.drawEmbers(c, t)
	c.bloom(0.1, rgb{0.2, 0.1, 0.05})
}

func (f flame) drawEmbers(c *canvas, t float64) {
	const count, exposure = 12, 0.06
	for i := range count {
		d := newDice(int(f.seed), i)
		age := fract(t + float64(i)/count)
		side, flutter := d.between(-1.3, 1.3)*f.radius, d.between(0, turn)
		reach := f.length * d.between(0.75, 1)
		light := blackBody(lerp(1.15, 0.6, age)).scale(arch(age))
		c.stroke(0.65, func(s float64) (vec2, rgb) {
			then := age - exposure*(1-s)
			p := vec2{reach * then, side*lerp(0.7, 1.1, then) + 0.05*math.Sin(8*then+flutter)}
			return f.source.add(p.rotate(f.heading)), light.scale(s)
		})
	}
}
