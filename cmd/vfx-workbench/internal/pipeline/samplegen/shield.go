package main

import "math"

const (
	shieldTile   = 144
	shieldPixels = 60 // the sphere's radius
	shieldRadius = 2.0 * shieldPixels / shieldTile
)

var shield = effect{
	id: "shield", name: "Energy shield",
	tile: shieldTile, cols: 4, rows: 4, frames: 16,
	mode: parameterized, blend: additive,
	anchors: map[string]anchor{
		"center": atPivot,
		"rim":    {Kind: "radial", Radius: shieldPixels},
	},
	draw: drawShield,
}

// drawShield closes a sphere of hexagons from its rim inwards as the charge
// rises. Each cell flashes as it locks in, then settles to a thin outline.
func drawShield(c *canvas, charge float64) {
	const cellsPerRadian = 3.7
	tint := azure.mix(cyan, smoothstep(0, 0.8, charge))
	highlight := vec2{-0.42, -0.5}
	c.shade(func(p vec2) rgb {
		p = p.scale(1 / shieldRadius)
		r := p.length()
		rim := lerp(1.2, 7, charge) * bell(r-1, 0.014)
		if r >= 1 {
			return tint.scale(rim)
		}
		fresnel := square(1 - math.Sqrt(1-r*r))

		// Laying the grid out by arc length foreshortens it towards the rim.
		cell, wall := hexagon(p.scale(cellsPerRadian * math.Asin(r) / r))
		d := newDice(41, int(math.Round(2*cell.x)+100*math.Round(2*cell.y)))
		fromRim := 1 - cell.length()/(cellsPerRadian*turn/4)
		held := charge - (0.93*fromRim - 0.06 + d.between(-0.09, 0.05))
		built := smoothstep(-0.03, 0.03, held)
		locking := bell(held-0.03, 0.055)

		outline := bell(wall, 0.04) * (0.75 + 1.6*fresnel + 3*locking)
		panel := d.between(0, 0.1) + 0.24*bell(wall, 0.18) + 0.7*locking
		gloss := bell(p.sub(highlight).length(), 0.3) * charge
		cells := built * (outline + panel*(0.5+fresnel)) * (lerp(0.6, 1, charge) + 2.6*gloss)
		return tint.scale(rim + cells + 0.5*gloss).add(azure.scale(lerp(0.4, 2.2, charge) * fresnel))
	})
	c.bloom(0.05, rgb{0.1, 0.15, 0.3})
}

// hexagon finds p's cell in a honeycomb of unit width: its centre, and the distance from p to its wall.
func hexagon(p vec2) (centre vec2, wall float64) {
	// The centres lie on two rectangular grids, one offset by half a step.
	pitch := math.Sqrt(3)
	centre = vec2{math.Round(p.x), math.Round(p.y/pitch) * pitch}
	offset := vec2{math.Floor(p.x) + 0.5, (math.Floor(p.y/pitch) + 0.5) * pitch}
	if p.sub(offset).length() < p.sub(centre).length() {
		centre = offset
	}
	x, y := math.Abs(p.x-centre.x), math.Abs(p.y-centre.y)
	return centre, 0.5 - max(x, (x+y*pitch)/2)
}
