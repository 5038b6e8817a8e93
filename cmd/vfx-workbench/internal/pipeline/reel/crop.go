package reel

import (
	"context"
	"errors"
	"image"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// ErrBlank is the error of a step that has no art to work on.
var ErrBlank = errors.New("every frame is blank")

// Crop is the [Step] that keeps only the part of the canvas where some frame shows.
func Crop(ctx context.Context, r Reel) (Reel, error) {
	visible := make([]image.Rectangle, len(r.Frames))
	err := r.Each(ctx, func(i int, m texel.Image, part image.Rectangle, shift image.Point) {
		visible[i] = frame.Visible(m, part, r.Alpha, r.Blend).Add(shift)
	})
	r.Kept = image.Rectangle{}
	for _, box := range visible {
		r.Kept = r.Kept.Union(box)
	}
	if err == nil && r.Kept.Empty() {
		err = ErrBlank
	}
	return r, err
}

// Rim returns the [Step] that widens a crop, so that a tile of that size has a clear texel all
// round; 0 is the crop's own size. A lookup that motion vectors move past the edge repeats that texel.
func Rim(tile int) Step {
	return func(_ context.Context, r Reel) (Reel, error) {
		width := 1
		if inner := tile - 2; inner > 0 {
			width = (r.Square().Dx() + inner - 1) / inner
		}
		r.Kept = r.Kept.Inset(-width).Intersect(image.Rectangle{Max: r.Canvas})
		return r, nil
	}
}
