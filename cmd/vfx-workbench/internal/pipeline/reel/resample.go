package reel

import (
	"context"
	"math"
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
		r.Stride = float64(len(all)) / float64(count)
		if keepsLast(count, wraps) {
			r.Stride = float64(len(all)-1) / float64(count-1)
		}
		starts := Starts(count, r.Stride, wraps)
		r.Frames = make([]Frame, count)
		for i := range r.Frames {
			run := all[starts[i]:starts[i+1]]
			r.Frames[i] = Frame{Load: run[0].Load, Dropped: slices.Clip(run[1:]), Duration: totalDuration(run)}
		}
		return r, nil
	}
}

func keepsLast(count int, wraps bool) bool { return !wraps && count > 1 }

// Starts returns the frames that [Resample] keeps at a stride, and then the number that it chose from.
func Starts(count int, stride float64, wraps bool) (starts []int) {
	gaps := count
	if keepsLast(count, wraps) {
		gaps--
	}
	length := int(math.Round(stride * float64(gaps)))
	for i := range gaps + 1 {
		starts = append(starts, (2*i*length+gaps)/(2*gaps))
	}
	if gaps < count {
		starts = append(starts, length+1)
	}
	return starts
}

func totalDuration(frames []Frame) (ms float64) {
	for _, f := range frames {
		ms += f.Duration
	}
	return ms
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
