package sampler

import (
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Sample is a clip's state at one moment.
type Sample struct {
	Frame, Next int     // positions in the clip's Frames
	Mix         float32 // from 0 up to 1: how far Frame has faded into Next
	Done        bool    // a oneshot has played to its end
}

const (
	ageNudge   = time.Microsecond
	paramNudge = 1e-9
)

// At samples clip. A parameterized clip uses only param, held within 0 and 1
// with NaN as 0; the others use only age. A nil or empty clip is Done.
func At(clip *atlasformat.Clip, age time.Duration, param float64) Sample {
	if clip == nil || len(clip.Frames) == 0 {
		return Sample{Done: true}
	}
	n := len(clip.Frames)
	if clip.LoopMode == atlasformat.Parameterized {
		return hold(held(param)*float64(n)+paramNudge, n)
	}

	looping := clip.LoopMode == atlasformat.Loop
	age = nudged(age)
	x := float64(age) * clip.FPS / 1e9
	if hasDurations(clip) {
		x = positionIn(clip.Ends, age, looping)
	}
	if looping {
		return wrap(x, n)
	}
	sample := hold(x, n)
	sample.Done = x >= float64(n)
	return sample
}

// CrossFaded is [At] for a renderer that shows the Mix. It differs only for a parameterized clip,
// which runs evenly from its first frame at 0 to its last at 1.
func CrossFaded(clip *atlasformat.Clip, age time.Duration, param float64) Sample {
	if clip != nil && len(clip.Frames) > 0 && clip.LoopMode == atlasformat.Parameterized {
		return hold(held(param)*float64(len(clip.Frames)-1), len(clip.Frames))
	}
	return At(clip, age, param)
}

// held keeps a fraction within 0 and 1, with NaN as 0.
func held(fraction float64) float64 {
	if !(fraction > 0) {
		return 0
	}
	return min(fraction, 1)
}

func nudged(age time.Duration) time.Duration { return min(age, math.MaxInt64-ageNudge) + ageNudge }

func hasDurations(clip *atlasformat.Clip) bool {
	return len(clip.Ends) == len(clip.Frames) && clip.Ends[len(clip.Ends)-1] > 0
}

// positionIn returns the position among frames with durations of their own.
func positionIn(ends []time.Duration, age time.Duration, looping bool) float64 {
	total := ends[len(ends)-1]
	switch {
	case looping:
		age %= total
		if age < 0 {
			age += total
		}
	case age < 0:
		return -1
	case age >= total:
		return float64(len(ends))
	}
	frame, _ := slices.BinarySearch(ends, age+1)
	start := time.Duration(0)
	if frame > 0 {
		start = ends[frame-1]
	}
	return float64(frame) + float64(age-start)/float64(ends[frame]-start)
}

// hold samples position x of a clip that stops at both ends.
func hold(x float64, n int) Sample {
	switch {
	case x >= float64(n-1):
		return Sample{Frame: n - 1, Next: n - 1}
	case x >= 0:
		frame := int(x)
		return Sample{Frame: frame, Next: frame + 1, Mix: mix(x - float64(frame))}
	}
	return Sample{Next: min(1, n-1)}
}

// wrap samples position x of a clip that repeats.
func wrap(x float64, n int) Sample {
	if n == 1 || !(math.Abs(x) < 1<<62) {
		return Sample{}
	}
	whole := math.Floor(x)
	frame := int(int64(whole) % int64(n))
	if frame < 0 {
		frame += n
	}
	next := frame + 1
	if next == n {
		next = 0
	}
	return Sample{Frame: frame, Next: next, Mix: mix(x - whole)}
}

// mix narrows a fraction without letting it round up to 1.
func mix(fraction float64) float32 {
	const belowOne = 1 - 1.0/(1<<24)
	if fraction > belowOne {
		return belowOne
	}
	return float32(fraction)
}
