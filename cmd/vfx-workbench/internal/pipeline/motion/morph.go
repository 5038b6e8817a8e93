package motion

import (
	"context"
	"image"

	"golang.org/x/image/draw"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Morph turns one run of frames into another, which plays beside it.
type Morph struct {
	fields        []Field
	canvas, small image.Point
}

// NewMorph takes that many pairs of frames of one size. It calls pair from several goroutines.
func NewMorph(ctx context.Context, count int, canvas image.Point, pair func(context.Context, int) (a, b texel.Image, err error)) (Morph, error) {
	const side = 128 // two moments far apart have only their large shapes in common
	small := canvas.Mul(side).Div(max(canvas.X, canvas.Y, side))
	m := Morph{make([]Field, count), canvas, image.Pt(max(small.X, 1), max(small.Y, 1))}
	return m, parallel.Each(ctx, count, func(i int) error {
		a, b, err := pair(ctx, i)
		if err == nil {
			m.fields[i], _ = Estimate(m.shrunk(a), m.shrunk(b))
		}
		return err
	})
}

func (m Morph) shrunk(picture texel.Image) texel.Image {
	small := texel.NewImage(m.small.X, m.small.Y)
	draw.BiLinear.Scale(small.RGBA(), small.RGBA().Rect, picture.RGBA(), picture.RGBA().Rect, draw.Src, nil)
	return small
}

// Field returns the field for a pair. Its vectors are averaged with their neighbours', or the art would jitter.
func (m Morph) Field(i int) Field {
	const reach = 2
	near := m.fields[max(i-reach, 0):min(i+reach+1, len(m.fields))]
	return mean(near).Resized(m.small, m.canvas)
}
