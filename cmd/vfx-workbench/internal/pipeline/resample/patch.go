// Package resample changes the size of frames. A [Scaler] makes a picture that looks right at
// its new size. [Fit] and [Magnify] take a premultiplied frame between its canvas and the fewer
// texels that a scaled clip stores it in.
//
// The results are the same on every machine: each product is rounded on its own,
// since some processors would otherwise fuse it with the next sum.
package resample

import (
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Patch is the part of a canvas that is not empty.
type Patch struct {
	texel.Image
	At     image.Point // its top left on the canvas
	Canvas image.Point
}

// Rect returns the patch's place on its canvas.
func (p Patch) Rect() image.Rectangle {
	return image.Rectangle{Max: image.Pt(p.Width, p.Height)}.Add(p.At)
}

// Line returns the pixels of the canvas's row y, from x0 up to x1, within Rect.
func (p Patch) Line(y, x0, x1 int) []byte { return p.Row(y-p.At.Y, x0-p.At.X, x1-p.At.X) }

// Cut returns a copy of one part of the canvas.
func (p Patch) Cut(r image.Rectangle) Patch {
	out, shared := newPatch(r, p.Canvas), r.Intersect(p.Rect())
	out.Copy(shared.Sub(r.Min), p.Image, shared.Min.Sub(p.At))
	return out
}

// Trim returns the least part in which one of those channels is above 0.
func (p Patch) Trim(channels texel.Channels) Patch {
	r := texel.Bounds(p.Image, image.Rect(0, 0, p.Width, p.Height), channels).Add(p.At)
	if r == p.Rect() {
		return p
	}
	return p.Cut(r)
}

func newPatch(r image.Rectangle, canvas image.Point) Patch {
	return Patch{texel.NewImage(r.Dx(), r.Dy()), r.Min, canvas}
}
