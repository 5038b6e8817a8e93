package reel

import (
	"context"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// FadeEdges returns the [Step] that fades the outer width pixels of the canvas. The
// outermost are left empty, and those further in than width are not touched.
func FadeEdges(width int) Step {
	return func(_ context.Context, r Reel) (Reel, error) {
		if most := min(r.Canvas.X, r.Canvas.Y) / 2; width > most {
			return r, advice.Errorf("%s %d would fade all of a %dx%d px frame; give at most %d",
				setting.FadeEdges, width, r.Canvas.X, r.Canvas.Y, most)
		}
		across, down := falloff(r.Canvas.X, width), falloff(r.Canvas.Y, width)
		return r.repainted(func(m texel.Image, _ int, _ float64) {
			for y, rowShare := range down {
				row := m.Row(y, 0, m.Width)
				for x, columnShare := range across {
					if share := rowShare * columnShare; share < whole {
						r.fade(row[4*x:][:4], share)
					}
				}
			}
		}), nil
	}
}

// falloff returns the share that stays of each pixel along a side, such that the product of
// two is at most whole. It is flat at both ends, since the eye finds a line wherever a slope starts.
func falloff(side, width int) []int64 {
	shares, w := make([]int64, side), int64(width)
	for i := range shares {
		depth := int64(min(i, side-1-i, width))
		shares[i] = (1 << 16) * depth * depth * (3*w - 2*depth) / (w * w * w)
	}
	return shares
}
