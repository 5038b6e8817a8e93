package atlasformat

import (
	"cmp"
	"image"
	"math"
)

// Scaled reports whether the clip is stored at another resolution than it is drawn at.
func (c *Clip) Scaled() bool { return scaled(c.TexelSize) }

// Texels returns the size of the canvas in texels, which is what the clip's frames
// are placed on. Unless the clip is scaled, that is its Width and Height.
func (c *Clip) Texels() image.Point { return texels(c.Width, c.Height, c.TexelSize, c.TexelOrigin) }

// InTexels converts a place on the canvas from pixels to the texels that frames are placed in.
func (c *Clip) InTexels(p Point) Point {
	size := orOne(c.TexelSize)
	return Point{(p.X - c.TexelOrigin.X) / size.X, (p.Y - c.TexelOrigin.Y) / size.Y}
}

// orOne fills in the default of a texel size.
func orOne(texelSize Point) Point { return Point{cmp.Or(texelSize.X, 1), cmp.Or(texelSize.Y, 1)} }

func scaled(texelSize Point) bool { return orOne(texelSize) != Point{1, 1} }

func texels(width, height int, texelSize, origin Point) image.Point {
	const rounding = 1e-3 // a texel size is a quotient, and may have been written short
	size := orOne(texelSize)
	return image.Pt(int(math.Ceil((float64(width)-origin.X)/size.X-rounding)), int(math.Ceil((float64(height)-origin.Y)/size.Y-rounding)))
}
