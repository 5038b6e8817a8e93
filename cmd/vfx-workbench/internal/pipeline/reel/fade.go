package reel

import (
	"context"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Fade returns the [Step] that fades in the frames that play first, and fades out those that play
// last. A fade is even, and reaches nothing one frame beyond the clip, so that it spends no frame
// on a blank. Where the two overlap, the fainter counts.
func Fade(in, out int, direction atlasformat.Direction) Step {
	head, tail := in, out
	switch direction {
	case atlasformat.Reverse:
		head, tail = out, in
	case atlasformat.PingPong: // it ends on the frames that it started with
		head, tail = max(in, out), 0
	}
	return func(_ context.Context, r Reel) (Reel, error) {
		n := len(r.Frames)
		if longer := max(in, out); longer > n {
			name := setting.FadeOut
			if longer == in {
				name = setting.FadeIn
			}
			return r, advice.Errorf("%s %d is longer than the clip, which has %s; give at most %d", name, longer, wording.Count(n, "frame"), n)
		}
		shareOf := func(frame int) int64 {
			return min(whole, whole*int64(frame+1)/int64(head+1), whole*int64(n-frame)/int64(tail+1))
		}
		return r.repainted(func(m texel.Image, frame int, mix float64) {
			// A dropped frame is as faint as a cross-fade shows it, so that motion vectors need not explain the fade.
			share := shareOf(frame) + int64(mix*float64(shareOf((frame+1)%n)-shareOf(frame)))
			for i := 0; i < len(m.Pix) && share < whole; i += 4 {
				r.fade(m.Pix[i:i+4], share)
			}
		}), nil
	}
}
