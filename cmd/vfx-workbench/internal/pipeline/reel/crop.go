package reel

import (
	"context"
	"errors"
	"image"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
)

// ErrBlank is the error of a step that has no art to work on.
var ErrBlank = errors.New("every frame is blank")

// Crop is the [Step] that keeps only the part of the canvas where some frame shows.
func Crop(ctx context.Context, r Reel) (Reel, error) {
	visible := make([]image.Rectangle, len(r.Frames))
	err := r.Each(ctx, func(i int, m art.Image, part image.Rectangle, shift image.Point) {
		visible[i] = art.Visible(m, part, r.Alpha, r.Blend).Add(shift)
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
