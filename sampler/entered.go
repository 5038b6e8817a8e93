package sampler

import (
	"iter"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// mostEntered bounds what one span yields, so that a wild age cannot hang a game.
const mostEntered = 1 << 16

// Entered yields, in order, each frame that starts after the age from and no later than
// the age to, across a loop's wraps. Pass each update's old and new age, and no frame
// is missed or met twice, however seldom you ask:
//
//	for frame := range sampler.Entered(clip, before, age) {
//		if frame == hitFrame { ... }
//	}
//
// A clip starts at age 0, so make the first from negative. A span of more than 65,536
// frames yields only that many of its last, or one whole pass if the clip is longer.
// A parameterized clip yields nothing, since age does not move it.
func Entered(clip *atlasformat.Clip, from, to time.Duration) iter.Seq[int] {
	return func(yield func(int) bool) {
		for first, count := enteredRun(clip, from, to); count > 0; first, count = first+1, count-1 {
			if !yield(first % len(clip.Frames)) {
				return
			}
		}
	}
}

// enteredRun returns the first frame that a span enters, and how many it does.
func enteredRun(clip *atlasformat.Clip, from, to time.Duration) (first, count int) {
	if clip == nil || len(clip.Frames) == 0 || clip.LoopMode == atlasformat.Parameterized || to <= from {
		return 0, 0
	}
	n, last := int64(len(clip.Frames)), lastStarted(clip, to)
	entered := min(last-lastStarted(clip, from), max(mostEntered, n))
	return int((last - entered + 1) % n), int(entered)
}

// lastStarted numbers the frame at an age as if a loop were laid out end to end. It
// is -1 before the clip starts.
func lastStarted(clip *atlasformat.Clip, age time.Duration) int64 {
	switch n := int64(len(clip.Frames)); {
	case age < 0:
		return -1
	case clip.LoopMode != atlasformat.Loop:
		return int64(At(clip, age, 0).Frame)
	case hasDurations(clip):
		return int64(nudged(age)/clip.Ends[n-1])*n + int64(At(clip, age, 0).Frame)
	}
	if x := float64(nudged(age)) * clip.FPS / 1e9; x > 0 {
		return int64(math.Min(x, 1<<62))
	}
	return 0
}
