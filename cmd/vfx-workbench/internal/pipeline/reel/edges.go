package reel

import (
	"context"

	"github.com/vfxatlas/vfxatlas/atlasformat"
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
		firstFaded := 3 // straight colour fades through its alpha
		if r.Alpha == atlasformat.Premultiplied {
			firstFaded = 0
		}
		return r.repainted(func(m texel.Image) {
			for y, rowShare := range down {
				row := m.Row(y, 0, m.Width)
				for x, columnShare := range across {
					for c := firstFaded; c < 4 && rowShare*columnShare < whole*whole; c++ {
						row[4*x+c] = byte((int64(row[4*x+c])*rowShare*columnShare + whole*whole/2) / (whole * whole))
					}
				}
			}
		}), nil
	}
}

// whole is the share of a pixel that does not fade.
const whole = 1 << 16

// falloff returns the share that stays of each pixel along a side. It is flat at both
// ends, since the eye finds a line wherever a slope starts.
func falloff(side, width int) []int64 {
	shares, w := make([]int64, side), int64(width)
	for i := range shares {
		depth := int64(min(i, side-1-i, width))
		shares[i] = whole * depth * depth * (3*w - 2*depth) / (w * w * w)
	}
	return shares
}
