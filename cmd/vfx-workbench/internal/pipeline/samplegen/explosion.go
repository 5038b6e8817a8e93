package main

import "math"

var explosion = effect{
	id: "explosion", name: "Explosion",
	tile: 176, cols: 5, rows: 5, frames: 24, fps: 24,
	mode: oneshot, blend: alphaBlend, motion: true, peak: 12,
	anchors: map[string]anchor{"center": atPivot},
	draw:    drawExplosion,
}

func drawExplosion(c *canvas, t float64) {
	cloud := newBlastCloud(t)
	c.volume(cloud.bound(), cloud.at)
	burst{seed: 7, count: 16, spread: turn, reach: 1.02, fall: 0.05, radius: 0.65}.draw(c, t*1.9)
	ignition := math.Exp(-16 * t)
	c.glow(vec2{}, 0.3, amber.scale(2.5*ignition))
	flare(c, 0, 0.95, amber.scale(12*square(ignition)))
	c.bloom(0.07, rgb{0.14, 0.08, 0.04}.scale(smoothstep(0.7, 0.1, t)))
}

// A blastCloud is a ball of billows at one moment. Their crowns cool first, so
// soot closes over the fire while it still glows in the creases between them.
type blastCloud struct {
	domes           *billows
	radius          float64
	welling         float64 // how far the pattern has rolled out from the centre
	heat            float64
	soot            float64 // 0 to 1: how far the crowns have cooled
	decay           float64 // 0 to 1: how far the smoke has torn and thinned
	density, albedo float64
}

func newBlastCloud(t float64) blastCloud {
	decay := smoothstep(0.35, 1.15, t)
	return blastCloud{
		domes:   sharedBillows(),
		radius:  0.14 + 0.45*coast(t, 11) + 0.13*t,
		welling: coast(t, 1.4),
		heat:    0.6*math.Exp(-12*t) + smoothstep(1.05, -0.12, t),
		soot:    smoothstep(0.05, 0.55, t),
		decay:   decay,
		density: 70 * math.Exp(-4.2*decay) * smoothstep(1.1, 0.8, t),
		albedo:  lerp(0.11, 0.19, smoothstep(0.2, 0.9, t)),
	}
}

func (b blastCloud) bound() float64 { return 1.35 * b.radius }

func (b blastCloud) at(p vec3) voxel {
	distance := p.length()
	if distance > b.bound() {
		return voxel{}
	}
	r := distance / b.radius
	// The offset picks a handsome part of the pattern.
	q := p.scale((2.3 - b.welling*r/(r*r+0.3)) / b.radius).add(vec3{0.4, 1.7, 2.2})
	lobe := b.domes.at(q.scale(0.8))
	depth := 1 - r + 0.38*lobe
	if depth < -0.12 {
		return voxel{}
	}
	detail := b.domes.detail(q)
	depth += 0.19 * detail
	crown := 0.7*lobe + 0.55*detail
	// Old smoke tears along its creases, and from the middle outwards.
	untorn := 0.5*crown + 0.25*r + lerp(0.75, -0.38, math.Sqrt(b.decay))
	softness := lerp(0.07, 0.2, b.decay)
	return voxel{
		density: b.density * smoothstep(0, softness, min(depth, untorn)),
		albedo:  b.albedo * max(1+0.9*detail+0.3*lobe, 0.2),
		heat:    b.heat * (0.8 + 0.5*min(depth, 0.4) - lerp(0.5, 1.1, b.soot)*crown - 0.2*b.soot*r),
	}
}
