package main

var charge = effect{
	id: "charge", name: "Charge-up",
	tile: 96, cols: 4, rows: 4, frames: 16, fps: 20,
	mode: oneshot, blend: additive,
	anchors: map[string]anchor{"muzzle": atPivot},
	draw:    drawCharge,
}

// drawCharge spirals motes into a growing core, which collapses as the shot leaves.
func drawCharge(c *canvas, t float64) {
	const motes, flight, trail = 40, 0.36, 0.3
	for i := range motes {
		d := newDice(31, i)
		progress := (t - lerp(-0.2, 0.55, float64(i)/motes)) / flight
		if progress < 0 || progress > 1+trail {
			continue
		}
		// Steps of the golden angle keep the motes in flight evenly spread.
		angle, start := 2.4*float64(i), d.between(0.65, 0.92)
		c.stroke(0.7, func(s float64) (vec2, rgb) {
			then := clamp01(progress - trail*(1-s))
			return polar(angle+0.9*then*then, start*(1-then*then)), mint.scale(6 * s * s * smoothstep(0, 0.6, then))
		})
	}
	power := smoothstep(-0.2, 0.8, t) * smoothstep(1.03, 0.84, t)
	const lobes = 7
	corona := noise{seed: 90, periodX: lobes}
	c.shade(func(p vec2) rgb {
		r, ripple := p.length(), corona.fbm(p.angle()/turn*lobes, p.length()*3+5*t, 4*t, 2)
		shell := 2.2 * power * bell(r-power*(0.3+0.06*ripple), 0.025) * (1 + ripple)
		rays := 1.5 * power * bell(r, 0.05+power*(0.24+0.16*ripple))
		return mint.mix(cyan, 0.35).scale(shell + rays)
	})
	c.glow(vec2{}, 0.03+0.1*power, mint.scale(3+16*power))
	flare(c, 0, 0.95*power, mint.scale(9*square(power)))
	c.bloom(0.08, rgb{0.1, 0.25, 0.3})
}
