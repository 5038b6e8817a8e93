package check

import (
	"context"
	"image"
	"iter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/loader"
)

// pixel is RGBA8.
type pixel struct{ r, g, b, a uint8 }

func (p pixel) brightness() int { return int(max(p.r, p.g, p.b)) }

// strength is the most that a shown pixel can change the screen, from 0 to 255.
func (p pixel) strength() int { return max(p.brightness(), int(p.a)) }

// picture is a frame on its canvas, however it was trimmed or turned.
type picture struct {
	ctx                context.Context
	rect               image.Rectangle // the part of the canvas that is stored
	pix                []byte
	origin, right, low int // in pix: where rect starts, and the steps along x and y
	straight, additive bool
}

// newPicture returns a blank picture for a frame that has no pixels.
func newPicture(ctx context.Context, clip *atlasformat.Clip, layer *loader.Layer, f atlasformat.Frame) picture {
	p := picture{ctx: ctx, straight: clip.Alpha != atlasformat.Premultiplied, additive: clip.Blend == atlasformat.BlendAdditive}
	if layer == nil {
		return p
	}
	width, height := layer.Size()
	if len(layer.Pixels) < 4*width*height || !f.Stored().In(image.Rect(0, 0, width, height)) {
		return p
	}
	p.rect, p.pix = f.Placed(), layer.Pixels
	p.origin, p.right, p.low = catalog.Steps(f, layer)
	return p
}

// within yields the file's own pixels in a part of the canvas, leaving out
// what is trimmed away. It stops early once the check is cancelled.
func (p picture) within(r image.Rectangle) iter.Seq2[image.Point, pixel] {
	return func(yield func(image.Point, pixel) bool) {
		r := r.Intersect(p.rect)
		for y := r.Min.Y; y < r.Max.Y && p.ctx.Err() == nil; y++ {
			for x, i := r.Min.X, p.offset(r.Min.X, y); x < r.Max.X; x, i = x+1, i+p.right {
				if b := p.pix[i : i+4]; !yield(image.Point{x, y}, pixel{b[0], b[1], b[2], b[3]}) {
					return
				}
			}
		}
	}
}

func (p *picture) offset(x, y int) int {
	return p.origin + (x-p.rect.Min.X)*p.right + (y-p.rect.Min.Y)*p.low
}

// show returns what a pixel of the file does to the screen: the light that it
// adds and the share that it covers. It is zero only for an empty pixel.
func (p *picture) show(v pixel) pixel {
	if p.straight {
		times := func(c uint8) uint8 { return uint8((uint(c)*uint(v.a) + 254) / 255) }
		v.r, v.g, v.b = times(v.r), times(v.g), times(v.b)
	}
	if p.additive {
		v.a = 0
	}
	return v
}

// shownAt returns the shown pixel at any place on the canvas.
func (p *picture) shownAt(at image.Point) pixel {
	if !at.In(p.rect) {
		return pixel{}
	}
	b := p.pix[p.offset(at.X, at.Y):]
	return p.show(pixel{b[0], b[1], b[2], b[3]})
}

// has reports whether any shown pixel passes a test.
func (p picture) has(test func(at image.Point, shown pixel) bool) bool {
	for at, v := range p.within(p.rect) {
		if test(at, p.show(v)) {
			return true
		}
	}
	return false
}

func (p picture) blank() bool {
	return !p.has(func(_ image.Point, v pixel) bool { return v != pixel{} })
}

// looksLike reports whether the two show just the same.
func (p picture) looksLike(q picture) bool {
	differs := func(from picture) func(image.Point, pixel) bool {
		return func(at image.Point, v pixel) bool { return v != from.shownAt(at) }
	}
	return !p.has(differs(q)) && (p.rect == q.rect || !q.has(differs(p)))
}
