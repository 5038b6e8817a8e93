package main

import (
	"image"
	"image/color"
	"math"
	"math/bits"
)

const (
	clearBorder = 2         // pixels left empty, so that filtering never reaches the next tile
	borderFade  = 7         // pixels over which stray halo fades into that border
	faintest    = 2.0 / 255 // alpha taken off everywhere, which gives halos an end
)

// develop turns the canvas into straight-alpha pixels. Light gets the least
// alpha that can carry it, so glowing art looks right under either blend.
func (c *canvas) develop() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.size, c.size))
	for i, light := range c.light {
		x, y := i%c.size, i/c.size
		shown := light.expose()
		alpha := max(c.cover[i], shown.r, shown.g, shown.b)
		kept := toByte((alpha*c.vignette(x)*c.vignette(y) - faintest) / (1 - faintest))
		if kept == 0 {
			continue
		}
		straight := shown.scale(1 / alpha)
		img.SetNRGBA(x, y, color.NRGBA{
			coarsen(straight.r, kept), coarsen(straight.g, kept), coarsen(straight.b, kept), kept,
		})
	}
	return img
}

// vignette is 0 for a row or column in the border and 1 for one well inside it.
func (c *canvas) vignette(i int) float64 {
	inset := min(i, c.size-1-i) + 1
	return smoothstep(clearBorder, clearBorder+borderFade, float64(inset))
}

// coarsen drops the bits of a colour channel that are worth less than 1/255
// once multiplied by alpha. They cannot be seen, and they compress badly.
func coarsen(v float64, alpha uint8) uint8 {
	const coarsest = 16 // keeps the hue of a halo for those who draw it brighter
	step := float64(min(int(1)<<bits.LeadingZeros8(alpha), coarsest))
	return uint8(min(step*math.Round(255*v/step), 255))
}

func toByte(v float64) uint8 { return uint8(math.Round(255 * clamp01(v))) }
