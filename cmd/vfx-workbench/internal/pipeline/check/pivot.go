package check

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
)

func pivotOutside(c *clip) {
	if p := c.drawn.Pivot; min(p.X, p.Y) < 0 || p.X > float64(c.drawn.Width) || p.Y > float64(c.drawn.Height) {
		c.report(c.inMetadata(), "the pivot %g,%g lies outside the %dx%d tile; give it in the tile's pixels from the top left, such as %g,%g for the centre",
			c.drawn.Pivot.X, c.drawn.Pivot.Y, c.drawn.Width, c.drawn.Height, float64(c.drawn.Width)/2, float64(c.drawn.Height)/2)
	}
}

func pivotFraction(c *clip) {
	if p := c.drawn.Pivot; frame.LooksLikeFraction(p, c.drawn.Width, c.drawn.Height) {
		c.report(c.inMetadata(), "the pivot %g,%g looks like a fraction of the tile, but it is read as pixels; write %.6g,%.6g",
			p.X, p.Y, p.X*float64(c.drawn.Width), p.Y*float64(c.drawn.Height))
	}
}
