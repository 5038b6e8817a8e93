package main

import "math"

var shockwave = effect{
	id: "shockwave", name: "Shockwave",
	tile: 176, cols: 4, rows: 4, frames: 15, fps: 30,
	mode: oneshot, blend: additive,
	anchors: map[string]anchor{"center": atPivot},
	draw:    drawShockwave,
}

// drawShockwave expands a sharp front that drags a streaked wake and breaks up as it slows.
func drawShockwave(c *canvas, t float64) {
	const eddiesAround, streaksAround = 15, 52
	eddies := noise{seed: 100, periodX: eddiesAround}
	streaks := noise{seed: 110, periodX: streaksAround}
	radius := 0.1 + 0.8*coast(t, 3.1)
	wakeLength := 0.05 + 0.36*arch(0.15+0.75*t)*radius
	power := math.Pow(1.1-t, 1.6)
	c.shade(func(p vec2) rgb {
		behind := radius - p.length()
		if behind < -0.08 || behind > 2*wakeLength {
			return rgb{}
		}
		around := p.angle() / turn
		eddy := eddies.fbm(around*eddiesAround, behind*7-1.5*t, t, 3)
		streak := streaks.fbm(around*streaksAround+0.6*eddy, behind*2.5-2*t, t, 2)
		behind += 0.014 * t * eddy
		intact := smoothstep(-0.3, 0.4, eddy+0.9-1.15*t)

		front := 11 * bell(behind, 0.011) * intact
		depth := behind / (wakeLength * max(0.9+streak+0.35*eddy, 0.1))
		wake := max(2.4+2*streak, 0) * smoothstep(-0.01, 0.005, behind) * square(clamp01(1-depth)) * lerp(0.25, 1, intact)
		echo := 1.8 * bell(behind-0.5*wakeLength+0.015*eddy, 0.007) * smoothstep(-0.4, 0.5, eddy)
		return cyan.scale(front + echo).add(cyan.mix(azure, clamp01(2*depth)).scale(wake)).scale(power)
	})
	c.glow(vec2{}, 0.12, cyan.scale(22*math.Exp(-20*t)))
	c.bloom(0.04, rgb{0.15, 0.15, 0.3})
}
