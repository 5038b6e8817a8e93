package main

import "math"

var portal = effect{
	id: "portal", name: "Portal",
	tile: 120, cols: 4, rows: 4, frames: 16, fps: 16,
	mode: loop, blend: alphaBlend,
	anchors: map[string]anchor{"center": atPivot},
	draw:    drawPortal,
}

// drawPortal pours spiral arms from a burning ring into a dark throat. Depth is
// the logarithm of the radius, so the arms shrink without end as they sink.
func drawPortal(c *canvas, t float64) {
	const radius, arms, period, twist = 0.68, 10, 2, 0.33
	flow := noise{seed: 120, periodX: arms, periodY: period}
	c.shade(func(p vec2) rgb {
		r := p.length() / radius
		if r > 1.45 {
			return rgb{}
		}
		depth := math.Log(r)
		arm := flow.fbm(arms*(p.angle()/turn+twist*depth), 1.5*depth+period*t, 0.5, 3)
		outside := r - 1 - 0.035*arm

		ring := 7 * bell(outside, 0.026) * clamp01(0.75+0.8*arm)
		fringe := 2 * smoothstep(-0.15, 0, outside) * square(clamp01(1-math.Abs(outside)/max(0.22+0.4*arm, 0.08)))
		funnel := smoothstep(0.03, -0.03, outside) * smoothstep(-0.05, 1, r)
		veins := funnel * (2.4*square(clamp01(0.45+arm)) + 0.25)
		crests := 2 * funnel * smoothstep(0.25, 0.75, arm)
		return magenta.mix(rgb{1, 0.4, 1}, 0.6).scale(ring).
			add(violet.mix(magenta, 0.3).scale(fringe)).
			add(azure.mix(violet, smoothstep(0.2, 0.75, r)).scale(veins)).
			add(cyan.scale(crests))
	})
	for i := range c.cover {
		c.cover[i] = smoothstep(1.02*radius, 0.9*radius, c.centre(i%c.size, i/c.size).length())
	}
	c.glow(vec2{}, 0.035, cyan.scale(5))
	c.bloom(0.06, rgb{0.14, 0.06, 0.25})
}
