// Package frame reads the pixels of one frame. A [View] shows them upright and in their place
// on the canvas, however they are trimmed and turned on their slice. The rest of the package
// says what they show: where they are visible, on what backdrop, and whether they are pixel art.
package frame

import (
	"context"
	"image"
	"iter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// View is a frame's texels, which it shares with their layer. The zero View is blank.
type View struct {
	Rect image.Rectangle // the part of the canvas that is stored; the rest is clear

	frame atlasformat.Frame
	slice texel.Image
	// In the slice's bytes: where Rect starts, and the steps to the next texel across and down.
	start, across, down int
}

// ViewOf returns a frame of a layer that has its pixels.
func ViewOf(layer *loader.Layer, f atlasformat.Frame) View {
	v := View{Rect: f.Placed(), frame: f, slice: ImageOf(layer)}
	offset := func(x, y int) int {
		at := f.StoredAt(v.Rect.Min.Add(image.Pt(x, y)))
		return 4 * (at.Y*v.slice.Width + at.X)
	}
	v.start = offset(0, 0)
	v.across, v.down = offset(1, 0)-v.start, offset(0, 1)-v.start
	return v
}

func (v *View) offset(x, y int) int {
	return v.start + (x-v.Rect.Min.X)*v.across + (y-v.Rect.Min.Y)*v.down
}

// Pixel is RGBA8, with the layer's own kind of alpha.
type Pixel struct{ R, G, B, A uint8 }

// At returns the texel at any place on the canvas.
func (v *View) At(at image.Point) Pixel {
	if !at.In(v.Rect) {
		return Pixel{}
	}
	b := v.slice.Pix[v.offset(at.X, at.Y):]
	return Pixel{b[0], b[1], b[2], b[3]}
}

// Within yields the stored texels in a part of the canvas, by rows. It stops early once ctx ends.
func (v *View) Within(ctx context.Context, r image.Rectangle) iter.Seq2[image.Point, Pixel] {
	return func(yield func(image.Point, Pixel) bool) {
		r, pix, across := r.Intersect(v.Rect), v.slice.Pix, v.across
		for y := r.Min.Y; y < r.Max.Y && ctx.Err() == nil; y++ {
			for x, i := r.Min.X, v.offset(r.Min.X, y); x < r.Max.X; x, i = x+1, i+across {
				b := pix[i : i+4]
				if !yield(image.Point{x, y}, Pixel{b[0], b[1], b[2], b[3]}) {
					return
				}
			}
		}
	}
}

// Cut returns a copy of any part of the canvas. Colour under alpha 0 goes with it.
func (v View) Cut(box image.Rectangle) texel.Image {
	m, r := texel.NewImage(box.Dx(), box.Dy()), box.Intersect(v.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, from := m.Row(y-box.Min.Y, r.Min.X-box.Min.X, r.Max.X-box.Min.X), v.offset(r.Min.X, y)
		if v.across == 4 {
			copy(row, v.slice.Pix[from:])
			continue
		}
		for ; len(row) > 0; row, from = row[4:], from+v.across {
			copy(row[:4], v.slice.Pix[from:])
		}
	}
	return m
}

// Visible returns the part of the canvas that changes the screen when the frame is drawn that way.
func (v View) Visible(alpha atlasformat.Alpha, blend atlasformat.Blend) image.Rectangle {
	return v.frame.PlacedPart(Visible(v.slice, v.frame.Stored(), alpha, blend))
}
