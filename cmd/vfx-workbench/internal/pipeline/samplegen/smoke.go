package main

import "math"

var smoke = effect{
	id: "smoke", name: "Smoke column",
	tile: 128, cols: 5, rows: 5, frames: 24, fps: 15,
	mode: loop, blend: alphaBlend, motion: true,
	pivot:   vec2{0, 0.8125},
	anchors: map[string]anchor{"base": atPivot},
	draw:    drawSmoke,
}

var puff = effect{
	id: "puff", name: "Muzzle smoke",
	tile: 96, cols: 4, rows: 4, frames: 15, fps: 24,
	mode: oneshot, blend: alphaBlend,
	pivot:   barrel,
	anchors: map[string]anchor{"muzzle": atPivot},
	draw:    drawPuff,
}

// drawSmoke lifts billows through a cone. Their pattern is measured in widths
// of the cone, so each one grows as it climbs and stays round.
func drawSmoke(c *canvas, t float64) {
	const (
		base      = 0.88
		baseWidth = 0.13
		widening  = 0.28
		perWidth  = 0.95 // billows across the cone's half-width
	)
	domes := sharedBillows()
	c.volume(0.85, func(p vec3) voxel {
		height := base - p.y
		if height < 0 {
			return voxel{}
		}
		width := baseWidth + widening*height
		across := vec2{p.x - 0.09*(height*height-height), p.z}.scale(1 / width)
		r := across.length()
		if r > 1.6 {
			return voxel{}
		}
		climb := math.Log(width) / widening
		q := vec3{across.x, climb, across.y}.scale(perWidth).add(vec3{0.5, -billowPeriod * t, 1})
		detail := domes.detail(q)
		thinning := smoothstep(0.6, 1.9, height)
		depth := 0.95 - r + 0.62*domes.at(q) + 0.3*detail - 0.7*square(thinning) - smoothstep(0.16, 0, height)
		return voxel{
			density: 36 * math.Exp(-3*thinning) * (1 - thinning) * smoothstep(0, lerp(0.3, 0.55, thinning), depth),
			albedo:  lerp(0.26, 0.62, smoothstep(0, 1.3, height)) * (1 + 0.6*detail),
		}
	})
}

// drawPuff blows a few balls of pale smoke from the barrel, the farthest the largest.
func drawPuff(c *canvas, t float64) {
	const balls = 5
	var centres [balls]vec3
	var radii [balls]float64
	for i := range balls {
		d, rank := newDice(11, i), float64(i+1)/balls
		travel := rank * (0.25 + 0.8*coast(t, 4))
		centres[i] = vec3{barrel.x + travel + 0.06*t, travel*d.between(-0.2, 0.2) - 0.1*t*t, 0}
		radii[i] = lerp(0.3, 1, rank*rank) * (0.16 + 0.34*coast(t, 3))
	}
	domes, leader := sharedBillows(), centres[balls-1]
	c.volume(0.65, func(p vec3) voxel {
		depth := math.Inf(-1)
		for i, centre := range centres {
			depth = max(depth, radii[i]-p.sub(centre).length())
		}
		if depth < -0.2 {
			return voxel{}
		}
		q := p.sub(leader.scale(0.8)).scale(lerp(3.8, 2.4, coast(t, 3))).add(vec3{0, 0, 0.8 * t})
		detail := domes.detail(q)
		depth += lerp(0.1, 0.22, t) * (domes.at(q) + 0.5*detail - 0.3*t)
		return voxel{
			density: 26 * math.Pow(1.06-t, 2.4) * smoothstep(0, lerp(0.07, 0.18, t), depth),
			albedo:  0.75 * (1 + 0.6*detail),
		}
	})
}
