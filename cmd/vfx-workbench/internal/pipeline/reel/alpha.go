package reel

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// BlackToAlpha is the [Step] that gives each pixel the least alpha that draws the
// same over black: that of its brightest channel.
func BlackToAlpha(_ context.Context, r Reel) (Reel, error) {
	return r.repainted(func(m texel.Image, _ int, _ float64) {
		r.premultiply(m)
		for p := range slices.Chunk(m.Pix, 4) {
			p[3] = max(p[0], p[1], p[2])
		}
		r.unpremultiply(m)
	}), nil
}
