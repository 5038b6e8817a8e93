package main

import "math"

// A voxel is the smoke at one point.
type voxel struct {
	density float64 // optical depth per canvas unit
	albedo  float64
	heat    float64 // for blackBody
}

// The sun is up, left and in front: from one slice to the next, its rays move
// a whole number of pixels, so shadows need no resampling.
const (
	slicePixels  = 2
	sunDX, sunDY = 1, 2
	sunReach     = 0.55 // below 1 to stand in for the light that scatters into shadow
)

var (
	sunlight = rgb{1.5, 1.38, 1.24}
	skylight = rgb{0.2, 0.215, 0.26}
)

// volume adds self-shadowed smoke that lies within depth of the plane z = 0.
// It sweeps slices away from the eye, carrying along how much of the eye's
// view and how much of the sun get through to each.
func (c *canvas) volume(depth float64, smoke func(p vec3) voxel) {
	step := slicePixels * c.pixel()
	shadow, nextShadow := make([]float64, len(c.light)), make([]float64, len(c.light))
	for z := -depth; z < depth; z += step {
		for y := sunDY; y < c.size; y++ {
			for x := sunDX; x < c.size; x++ {
				i, p := y*c.size+x, c.centre(x, y)
				v := smoke(vec3{p.x, p.y, z})
				nextShadow[i] = shadow[i-sunDY*c.size-sunDX] + v.density*step
				if v.density > 0 {
					c.absorb(i, v, step, math.Exp(-sunReach*nextShadow[i]))
				}
			}
		}
		shadow, nextShadow = nextShadow, shadow
	}
}

// absorb puts a layer of v behind the smoke already in pixel i.
func (c *canvas) absorb(i int, v voxel, thickness, sun float64) {
	const negligible = 1e-5
	seen := (1 - c.cover[i]) * (1 - math.Exp(-v.density*thickness))
	if seen < negligible {
		return
	}
	light := skylight.add(sunlight.scale(sun)).scale(v.albedo).add(blackBody(v.heat))
	c.light[i] = c.light[i].add(light.scale(seen))
	c.cover[i] += seen
}
