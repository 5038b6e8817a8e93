package reel

import (
	"context"
	"slices"
)

// Resample returns the [Step] that keeps count frames, evenly spread. Each lasts as long as
// itself and those that were dropped after it. Unless the clip wraps, the first and the
// last frame are among them. A reel that has no more than count frames stays as it is.
func Resample(count int, wraps bool) Step {
	return func(_ context.Context, r Reel) (Reel, error) {
		all := r.Frames
		if count >= len(all) {
			return r, nil
		}
		length, gaps := len(all), count
		if !wraps && count > 1 {
			length, gaps = length-1, gaps-1
		}
		start := func(i int) int { return min((2*i*length+gaps)/(2*gaps), len(all)) }
		r.Stride, r.Frames = float64(length)/float64(gaps), make([]Frame, count)
		for i := range gaps {
			run := all[start(i):start(i+1)]
			r.Frames[i] = Frame{Load: run[0].Load, Dropped: slices.Clip(run[1:]), Duration: totalDuration(run)}
		}
		if r.endHeld = gaps < count; r.endHeld { // the last frame stands for none, and is held like the others
			last := all[length]
			last.Duration += (r.Stride - 1) * totalDuration(all[:length]) / float64(length)
			r.Frames[gaps] = last
		}
		return r, nil
	}
}

func totalDuration(frames []Frame) (ms float64) {
	for _, f := range frames {
		ms += f.Duration
	}
	return ms
}

// Spans returns for how many frames of the source each frame is shown.
func (r Reel) Spans() []float64 {
	spans := make([]float64, len(r.Frames))
	for i, f := range r.Frames {
		spans[i] = float64(1 + len(f.Dropped))
	}
	if r.endHeld {
		spans[len(spans)-1] = r.Stride
	}
	return spans
}

// DroppedMixes returns how far each dropped frame lies from f to the next that was kept, from 0 to 1.
func (f Frame) DroppedMixes() (mixes []float64) {
	for i := range f.Dropped {
		if f.Duration > 0 {
			mixes = append(mixes, 1-totalDuration(f.Dropped[i:])/f.Duration)
		} else {
			mixes = append(mixes, float64(i+1)/float64(len(f.Dropped)+1))
		}
	}
	return mixes
}
