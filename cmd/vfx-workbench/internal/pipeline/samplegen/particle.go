package main

import "math"

// These are plain and white, for emitters to tint and move.

func still(id, name string, tile int, draw func(*canvas)) effect {
	return effect{id: id, name: name, tile: tile, cols: 1, rows: 1, frames: 1, fps: 1, mode: loop, blend: additive, draw: func(c *canvas, _ float64) { draw(c) }}
}

var white = rgb{1, 1, 1}

var glow = still("glow", "Soft glow", 128, func(c *canvas) {
	c.shade(func(p vec2) rgb {
		r := p.length()
		return white.scale((1.6*bell(r, 0.22) + 0.75*bell(r, 0.5)) * smoothstep(0.95, 0.5, r))
	})
})

var streak = still("spark", "Spark", 32, func(c *canvas) {
	c.shade(func(p vec2) rgb {
		r := vec2{p.x * 0.55, p.y}.length()
		return white.scale(5*bell(r, 0.14) + 0.5*bell(r, 0.26))
	})
})

var star = still("star", "Glint", 128, func(c *canvas) {
	c.glow(vec2{}, 0.07, white.scale(5))
	c.glow(vec2{}, 0.22, white.scale(0.6))
	flare(c, 0, 0.95, white.scale(3))
	flare(c, turn/8, 0.4, white)
})

var ring = still("ring", "Ring", 192, func(c *canvas) {
	ripples := noise{seed: 31}
	c.shade(func(p vec2) rgb {
		inside, way := 0.84-p.length(), polar(p.angle(), 3)
		wake := math.Exp(-inside/(0.1+0.06*ripples.fbm(way.x, way.y, 0, 3))) * smoothstep(-0.02, 0.01, inside)
		return white.scale(1.3*bell(inside, 0.022) + 0.6*wake)
	})
})

var cloud = effect{
	id: "cloud", name: "Cloud",
	tile: 96, cols: 2, rows: 2, frames: 4,
	mode: parameterized, blend: alphaBlend,
	draw: drawCloud,
}

// drawCloud lets a ball of smoke roll and loosen. Emitters cross-fade it over a life, and fade it out.
func drawCloud(c *canvas, t float64) {
	domes := sharedBillows()
	c.volume(0.9, func(p vec3) voxel {
		depth := 0.58 - p.length()
		if depth < -0.35 {
			return voxel{}
		}
		q := p.scale(lerp(2.3, 1.9, t)).add(vec3{0.3, 1.1, 0.5 * t})
		detail := domes.detail(q)
		depth += lerp(0.22, 0.3, t) * (domes.at(q) + 0.6*detail)
		return voxel{density: lerp(7, 2.4, t) * smoothstep(0, lerp(0.3, 0.45, t), depth), albedo: 1.3 * (1 + 0.5*detail)}
	})
}
