package check

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func opaque(c *clip) {
	if !c.looseSprite() && c.isBox() {
		at := c.inImage().mendedBy(setting.BlackToAlpha, true)
		c.report(at, "the art is opaque, so it draws as a box; %s or bake with %s if it is light on black, or export it with alpha",
			setting.SetAdditive, setting.BlackToAlpha)
	}
}

// isBox reports whether the clip covers with its background: an animation that
// fills its canvas, or light on a black rectangle that padding may surround.
func (c *clip) isBox() bool {
	if c.Blend == atlasformat.BlendAdditive {
		return false
	}
	var solid, black int
	for i := range c.Frames {
		p, count := c.picture(i), 0
		var bounds image.Rectangle
		for at, v := range p.within(p.Rect) {
			if v.A == 0 {
				continue
			}
			if v.A < 255 {
				return false
			}
			count++
			if !at.In(bounds) {
				bounds = bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
			}
			if brightness(v) <= noise {
				black++
			}
		}
		if count != bounds.Dx()*bounds.Dy() {
			return false
		}
		solid += count
	}
	fills := len(c.Frames) > 1 && solid == len(c.Frames)*c.Width*c.Height
	return fills || 2*black > solid && black < solid
}
