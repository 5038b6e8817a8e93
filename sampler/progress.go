package sampler

import (
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// AtProgress plays any clip once as t goes from 0 to 1, which fits a flipbook to a
// particle's lifetime. Frames keep their shares of the clip's duration. At 1 it gives
// the last frame, in a loop too, and no frame fades into the first.
//
// t is held within 0 and 1, with NaN as 0. As in [At], only a oneshot is ever Done.
func AtProgress(clip *atlasformat.Clip, t float64) Sample {
	if clip == nil || len(clip.Frames) == 0 {
		return Sample{Done: true}
	}
	t, n := held(t), len(clip.Frames)
	x := t*float64(n) + paramNudge
	if hasDurations(clip) {
		// The nanosecond keeps an exact boundary on the new frame.
		x = positionIn(clip.Ends, time.Duration(t*float64(clip.Ends[n-1]))+1, false)
	}
	sample := hold(x, n)
	sample.Done = t == 1 && clip.LoopMode != atlasformat.Loop && clip.Duration() > 0
	return sample
}
