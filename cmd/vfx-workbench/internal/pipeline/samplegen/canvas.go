package main

import "math"

// A canvas gathers one frame. Its coordinates run from -1 to 1 across the tile
// whatever its size in pixels, with y down.
type canvas struct {
	size  int
	light []rgb     // light sent to the eye, premultiplied
	cover []float64 // how much of the background is hidden by smoke
}

func newCanvas(size int) *canvas {
	return &canvas{size, make([]rgb, size*size), make([]float64, size*size)}
}

func toPixels(p vec2, size int) vec2 { return p.add(vec2{1, 1}).scale(float64(size) / 2) }

// pixel is the width of one pixel.
func (c *canvas) pixel() float64 { return 2 / float64(c.size) }

// centre is the middle of the pixel at column x, row y.
func (c *canvas) centre(x, y int) vec2 {
	return vec2{(float64(x)+0.5)*c.pixel() - 1, (float64(y)+0.5)*c.pixel() - 1}
}

// subpixels is a rotated grid, which smooths level and upright edges best.
var subpixels = [...]vec2{{-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}}

// shade adds the light that shader gives for each point, anti-aliased.
func (c *canvas) shade(shader func(p vec2) rgb) {
	for i := range c.light {
		centre := c.centre(i%c.size, i/c.size)
		for _, offset := range subpixels {
			sample := shader(centre.add(offset.scale(c.pixel())))
			c.light[i] = c.light[i].add(sample.scale(1.0 / float64(len(subpixels))))
		}
	}
}

// glow adds a soft round spot.
func (c *canvas) glow(at vec2, radius float64, light rgb) {
	reach := vec2{3 * radius, 3 * radius}
	lo, hi := toPixels(at.sub(reach), c.size), toPixels(at.add(reach), c.size)
	for y := max(int(lo.y), 0); y <= min(int(hi.y), c.size-1); y++ {
		for x := max(int(lo.x), 0); x <= min(int(hi.x), c.size-1); x++ {
			i := y*c.size + x
			c.light[i] = c.light[i].add(light.scale(bell(c.centre(x, y).sub(at).length(), radius)))
		}
	}
}

// stroke adds a soft line along path, as s runs from 0 to 1. Radius is in
// pixels; below 0.6 a line starts to look beaded.
func (c *canvas) stroke(radius float64, path func(s float64) (vec2, rgb)) {
	const steps = 200
	radius *= c.pixel()
	previous, _ := path(0)
	for i := 1; i <= steps; i++ {
		at, light := path(float64(i) / steps)
		// Weighting by distance keeps the line as bright where the spots crowd as where they spread.
		c.glow(at, radius, light.scale(at.sub(previous).length()/(radius*math.SqrtPi)))
		previous = at
	}
}

// bloom adds a blurred copy of the light so far: the halo that makes it read as bright.
func (c *canvas) bloom(radius float64, tint rgb) {
	reach := int(2.5 * radius / c.pixel())
	kernel := make([]float64, 2*reach+1)
	for i := range kernel {
		kernel[i] = bell(float64(i-reach)*c.pixel(), radius) * c.pixel() / (radius * math.SqrtPi)
	}
	for i, halo := range c.blurAndTranspose(c.blurAndTranspose(c.light, kernel), kernel) {
		c.light[i] = c.light[i].add(rgb{halo.r * tint.r, halo.g * tint.g, halo.b * tint.b})
	}
}

// blurAndTranspose blurs along rows and writes them as columns, so twice blurs both ways.
func (c *canvas) blurAndTranspose(src []rgb, kernel []float64) []rgb {
	dst := make([]rgb, len(src))
	reach := len(kernel) / 2
	for y := range c.size {
		for x := range c.size {
			var sum rgb
			for from := max(x-reach, 0); from <= min(x+reach, c.size-1); from++ {
				sum = sum.add(src[y*c.size+from].scale(kernel[from-x+reach]))
			}
			dst[x*c.size+y] = sum
		}
	}
	return dst
}
