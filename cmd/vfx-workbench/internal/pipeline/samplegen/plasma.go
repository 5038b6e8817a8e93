package main

import "math"

var plasmaHead = vec2{0.5, 0}

var plasma = effect{
	id: "plasma", name: "Plasma bolt",
	tile: 128, cols: 4, rows: 4, frames: 16, fps: 30,
	mode: loop, blend: additive,
	pivot:   plasmaHead,
	anchors: map[string]anchor{"head": atPivot, "tail": atBack},
	draw:    drawPlasma,
}

// drawPlasma sets a hot core in a shell of filaments, with a helix around its wake.
func drawPlasma(c *canvas, t float64) {
	const radius, length, period = 0.21, 1.4, 3
	wisps := noise{seed: 70, periodX: period}
	c.shade(func(p vec2) rgb {
		p = p.sub(plasmaHead)
		behind := clamp01(-p.x / length)
		offAxis := vec2{max(p.x, 0), p.y}.length() / (radius * (1 - 0.7*behind))
		if offAxis > 2 {
			return rgb{}
		}
		wisp := wisps.fbm(p.x*2+period*t, p.y*8, 0.5, 3)
		inside := smoothstep(1.1, 0.7, offAxis+behind*wisp)
		filaments := inside * (0.35 + 1.9*bell(wisp, 0.12))
		shell := 2.6 * bell(offAxis-1, 0.11) * smoothstep(-0.35, 0.2, p.x)
		spine := 5 * bell(offAxis+0.6*behind*wisp, 0.3) * square(1-behind) * smoothstep(0.1, 0, p.x)
		return cyan.mix(violet, smoothstep(0.05, 0.7, behind)).scale((filaments + shell + spine) * (1 - behind))
	})
	for strand := range 2 {
		c.stroke(0.85, func(s float64) (vec2, rgb) {
			twist := polar(turn*(1.8*s-t+float64(strand)/2), 1)
			p := vec2{-s * length, twist.y * lerp(0.25, 0.1, s)}
			nearness := 1 + 0.7*twist.x
			return plasmaHead.add(p), cyan.mix(magenta, s*s).scale(2.4 * nearness * smoothstep(0, 0.15, s) * (1 - s))
		})
	}
	c.glow(plasmaHead, 0.095+0.006*math.Sin(2*turn*t), cyan.scale(20))
	c.bloom(0.1, rgb{0.2, 0.2, 0.4})
}
