package main

import "math"

var arcStart, arcEnd = vec2{-0.75, 0}, vec2{0.75, 0}

var lightning = effect{
	id: "lightning", name: "Lightning arc",
	tile: 128, cols: 4, rows: 3, frames: 12, fps: 20,
	mode: loop, blend: additive,
	pivot:   arcStart,
	anchors: map[string]anchor{"source": atPivot, "tip": atFront},
	draw:    drawLightning,
}

// drawLightning strikes a few times a loop. Each strike finds a new channel,
// which then trembles and dims until the next.
func drawLightning(c *canvas, t float64) {
	const strikes, forks = 6, 6
	// Starting in mid-strike makes the seam a tremble and not a jump.
	strike, age := math.Modf(fract(t+0.5/strikes) * strikes)
	electric := rgb{0.2, 0.45, 1.3}
	power := lerp(1.3, 0.45, age)
	d := newDice(21, int(strike))

	trunk := channel(&d, arcStart, arcEnd, age)
	c.stroke(0.8, func(s float64) (vec2, rgb) { return trunk(s), electric.scale(11 * power) })
	twin := channel(&d, arcStart, arcEnd, age)
	c.stroke(0.6, func(s float64) (vec2, rgb) { return twin(s), azure.mix(violet, 0.5).scale(2.5) })
	for range forks {
		root := trunk(d.between(0.05, 0.72))
		fork := channel(&d, root, root.add(polar(d.between(-1.2, 1.2), d.between(0.3, 0.55))), age)
		c.stroke(0.65, func(s float64) (vec2, rgb) { return fork(s), cyan.mix(violet, s).scale(5 * power * (1 - s)) })
	}
	c.glow(arcStart, 0.05, cyan.scale(9*power))
	c.glow(arcEnd, 0.05, cyan.scale(9*power))
	c.bloom(0.09, rgb{0.4, 0.2, 0.35})
}

// channel returns a jagged path between two points, made by pushing the middle
// of each segment aside and then doing the same to its halves.
func channel(d *dice, from, to vec2, age float64) func(s float64) vec2 {
	const segments, roughness, tremble = 32, 0.2, 0.2
	var points [segments + 1]vec2
	points[0], points[segments] = from, to
	for half := segments / 2; half >= 1; half /= 2 {
		for i := half; i < segments; i += 2 * half {
			span := points[i+half].sub(points[i-half])
			aside := d.between(-roughness, roughness) + age*d.between(-tremble, tremble)/float64(half)
			points[i] = points[i-half].add(span.scale(0.5)).add(vec2{-span.y, span.x}.scale(aside))
		}
	}
	return func(s float64) vec2 {
		i := min(int(s*segments), segments-1)
		return points[i].add(points[i+1].sub(points[i]).scale(s*segments - float64(i)))
	}
}
