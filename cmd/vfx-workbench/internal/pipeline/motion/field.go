// Package motion finds the vectors that carry one frame into the next, as
// [atlasformat.Motion] describes them.
//
// [Fit] has the frames that were dropped between the two, and makes the blend look like
// those. [Estimate] has only the two, and makes them meet halfway. Both minimise a squared
// error by Gauss-Newton steps, from coarse to fine. All pictures are premultiplied.
package motion

import (
	"bytes"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// scale is how many pixels lie between two vectors.
const scale = atlasformat.MotionScale

// Field is the vectors between two frames. The zero Field moves nothing.
type Field struct {
	rect    image.Rectangle // on the canvas of vectors; they are zero outside it
	vectors []vector
}

func newField(rect image.Rectangle) Field { return Field{rect, make([]vector, rect.Dx()*rect.Dy())} }

func (f Field) index(x, y int) int { return (y-f.rect.Min.Y)*f.rect.Dx() + x - f.rect.Min.X }

func (f Field) at(x, y int) vector {
	if !image.Pt(x, y).In(f.rect) {
		return vector{}
	}
	return f.vectors[f.index(x, y)]
}

// filtered returns the vector at a place in pixels, on a canvas of that many vectors.
func (f Field) filtered(x, y float32, canvas image.Point) vector {
	x, y = held(x/scale-0.5, 0, float32(canvas.X-1)), held(y/scale-0.5, 0, float32(canvas.Y-1))
	left, top := int(x), int(y)
	across := x - float32(left)
	return lerp(lerp(f.at(left, top), f.at(left+1, top), across), lerp(f.at(left, top+1), f.at(left+1, top+1), across), y-float32(top))
}

func mean(fields []Field) Field {
	var rect image.Rectangle
	for _, f := range fields {
		rect = rect.Union(f.rect)
	}
	sum := newField(rect)
	for i := range sum.vectors {
		for _, f := range fields {
			sum.vectors[i] = sum.vectors[i].plus(f.at(rect.Min.X+i%rect.Dx(), rect.Min.Y+i/rect.Dx()).times(1 / float32(len(fields))))
		}
	}
	return sum
}

// Range returns the least range that stores all the fields, and at least a pixel.
func Range(fields []Field) float64 {
	longest := float32(1)
	for _, f := range fields {
		for _, v := range f.vectors {
			longest = max(longest, v.x, -v.x, v.y, -v.y, v.z, -v.z, v.w, -v.w)
		}
	}
	return math.Ceil(float64(longest)*4) / 4
}

// NewImage returns an image of vectors that are all zero.
func NewImage(width, height int) texel.Image {
	return texel.Image{Pix: bytes.Repeat([]byte{texel.Still}, 4*width*height), Width: width, Height: height}
}

// Store writes the field into a part of an image, which is its whole canvas.
func (f Field) Store(dst texel.Image, part image.Rectangle, span float64) {
	for y := range part.Dy() {
		row := dst.Row(part.Min.Y+y, part.Min.X, part.Max.X)
		for x := range part.Dx() {
			for c, v := range f.at(x, y).times(float32(127 / span)).within(127).parts() {
				row[4*x+c] = byte(texel.Still + math.Round(float64(v)))
			}
		}
	}
}

// Load is the reverse of [Field.Store], for an image that lies at some place on the canvas of vectors.
func Load(src texel.Image, at image.Point, span float64) Field {
	f := newField(src.RGBA().Rect.Add(at))
	for i := range f.vectors {
		f.vectors[i] = pixelAt(src, i%src.Width, i/src.Width).minus(all(texel.Still)).times(float32(span / 127))
	}
	return f
}

// Resized returns the field for the same art on a canvas of another size. Both sizes are in pixels.
func (f Field) Resized(from, to image.Point) Field {
	old, small := atlasformat.MotionCanvas(from), newField(image.Rectangle{Max: atlasformat.MotionCanvas(to)})
	stepX, stepY := float32(from.X)/float32(to.X), float32(from.Y)/float32(to.Y)
	taps := int(max(stepX, stepY)) + 1 // a side, so that no vector is passed over
	for i := range small.vectors {
		var sum vector
		for tap := range taps * taps {
			x := float32(i%small.rect.Dx()) + (float32(tap%taps)+0.5)/float32(taps)
			y := float32(i/small.rect.Dx()) + (float32(tap/taps)+0.5)/float32(taps)
			sum = sum.plus(f.filtered(x*scale*stepX, y*scale*stepY, old).times(1 / float32(taps*taps)))
		}
		small.vectors[i] = vector{sum.x / stepX, sum.y / stepY, sum.z / stepX, sum.w / stepY}
	}
	return small
}
