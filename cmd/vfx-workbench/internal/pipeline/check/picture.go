package check

import (
	"context"
	"image"
	"iter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
)

type pixel = frame.Pixel

func brightness(v pixel) int { return int(max(v.R, v.G, v.B)) }

// strength is the most that a shown pixel can change the screen, from 0 to 255.
func strength(v pixel) int { return max(brightness(v), int(v.A)) }

// picture is a frame, and how it is drawn.
type picture struct {
	frame.View
	ctx                context.Context
	straight, additive bool
}

// pictureOf returns a blank picture for a frame that has no pixels.
func (c *clip) pictureOf(f atlasformat.Frame) *picture {
	p := &picture{ctx: c.ctx, straight: c.Alpha != atlasformat.Premultiplied, additive: c.Blend == atlasformat.BlendAdditive}
	if layer := c.images[f.Layer]; layer != nil && len(layer.Pixels) >= int(4*area(layer)) && f.Stored().In(frame.ImageOf(layer).RGBA().Rect) {
		p.View = frame.ViewOf(layer, f)
	}
	return p
}

// within yields the file's own pixels in a part of the canvas, until the check is cancelled.
func (p *picture) within(r image.Rectangle) iter.Seq2[image.Point, pixel] { return p.Within(p.ctx, r) }

// show returns what a pixel of the file does to the screen: the light that it
// adds and the share that it covers. It is zero only for an empty pixel.
func (p *picture) show(v pixel) pixel {
	if p.straight {
		times := func(c uint8) uint8 { return uint8((uint(c)*uint(v.A) + 254) / 255) }
		v.R, v.G, v.B = times(v.R), times(v.G), times(v.B)
	}
	if p.additive {
		v.A = 0
	}
	return v
}

// has reports whether any shown pixel passes a test.
func (p *picture) has(test func(at image.Point, shown pixel) bool) bool {
	for at, v := range p.within(p.Rect) {
		if test(at, p.show(v)) {
			return true
		}
	}
	return false
}

// showsIn reports whether any pixel shows in a part of the canvas.
func (p *picture) showsIn(r image.Rectangle) bool {
	for _, v := range p.within(r) {
		if p.show(v) != (pixel{}) {
			return true
		}
	}
	return false
}

func (p *picture) blank() bool { return !p.showsIn(p.Rect) }

// looksLike reports whether the two show just the same.
func (p *picture) looksLike(q *picture) bool {
	differs := func(from *picture) func(image.Point, pixel) bool {
		return func(at image.Point, v pixel) bool { return v != from.show(from.At(at)) }
	}
	return !p.has(differs(q)) && (p.Rect == q.Rect || !q.has(differs(p)))
}
