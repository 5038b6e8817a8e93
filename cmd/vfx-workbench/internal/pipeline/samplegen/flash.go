package main

import "math"

// barrel is where the muzzle effects start.
var barrel = vec2{-0.75, 0}

var flash = effect{
	id: "flash", name: "Muzzle flash",
	tile: 128, cols: 3, rows: 3, frames: 8, fps: 50,
	mode: oneshot, blend: additive,
	pivot:   barrel,
	anchors: map[string]anchor{"muzzle": atPivot, "tip": atFront},
	draw:    drawFlash,
}

// jets are the flames of a muzzle brake: one ahead and two pairs to the sides.
var jets = []struct{ angle, length, width float64 }{
	{0, 1.6, 0.28},
	{-0.52, 0.95, 0.08}, {0.52, 0.95, 0.08},
	{-1.15, 0.68, 0.1}, {1.15, 0.68, 0.1},
}

func drawFlash(c *canvas, t float64) {
	rays, eddies := noise{seed: 10}, noise{seed: 20}
	grown := 0.55 + 0.45*coast(t, 7)
	c.shade(func(p vec2) rgb {
		p = p.sub(barrel).scale(1 / grown)
		r := p.length()
		eddy := eddies.fbm(p.x*4.5-3*t, p.y*6, 1.5*t, 3)
		ray := rays.fbm(p.angle()*7+0.5*eddy, r*1.8-2.5*t, t, 3)
		flame := -2.0
		for _, jet := range jets {
			q := p.rotate(-jet.angle)
			along := q.x / jet.length
			if along > 0 && along < 1 {
				profile := math.Pow(arch(math.Pow(along, 0.85)), 1.2)
				flame = max(flame, profile-math.Abs(q.y)/jet.width)
			}
		}
		flame += 0.6*ray + lerp(0.15, 0.6, t)*eddy
		// The flame lets go of the barrel and burns out from there.
		flame -= t * (0.3 + 0.8*t*smoothstep(1, 0, r))
		heat := (0.52 + 0.7*flame + 0.15*ray) * lerp(1.4, 0.6, t)
		return blackBody(heat).scale(smoothstep(-0.25, 0.3, flame) * smoothstep(1.15, 0.6, t))
	})
	c.glow(barrel.add(vec2{0.07, 0}), 0.085, amber.scale(14*math.Exp(-7*t)))
	burst{seed: 5, count: 10, origin: barrel, spread: 0.9, reach: 1.75, radius: 0.65}.draw(c, 0.08+0.75*t)
	c.bloom(0.1, rgb{0.24, 0.14, 0.08})
}
