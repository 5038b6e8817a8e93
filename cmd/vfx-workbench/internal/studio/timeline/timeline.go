// Package timeline moves about within a clip: to a frame, or along a preview
// that never ends.
package timeline

import (
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/sampler"
)

const (
	// Pause is how long a oneshot's preview stays empty before it replays.
	Pause = 600 * time.Millisecond
	// Sweep is how long a preview takes to move a parameter from 0 to 1.
	Sweep = 2 * time.Second
)

// Moment is what the sampler needs to pick a frame of any clip.
type Moment struct {
	Age   time.Duration
	Param float64
}

// Sample applies the frame rule.
func (m Moment) Sample(clip *atlasformat.Clip) sampler.Sample {
	return sampler.At(clip, m.Age, m.Param)
}

// Position returns the moment in frames, from 0 up to their number.
func (m Moment) Position(clip *atlasformat.Clip) float64 {
	n, sample := float64(len(clip.Frames)), m.Sample(clip)
	switch {
	case clip.LoopMode == atlasformat.Parameterized:
		return within(m.Param, 1) * n
	case sample.Done:
		return n
	case sample.Next == sample.Frame: // the rule gives no mix on a last frame
		start, end := At(clip, n-1).Age, clip.Duration()
		if clip.LoopMode == atlasformat.Loop && end > 0 {
			m.Age -= time.Duration(math.Floor(float64(m.Age)/float64(end))) * end
		}
		return n - 1 + within(float64(m.Age-start)/float64(max(end-start, 1)), 1)
	}
	return float64(sample.Frame) + float64(sample.Mix)
}

// At returns the moment at a position counted in frames; frame i starts at i.
func At(clip *atlasformat.Clip, position float64) Moment {
	n := len(clip.Frames)
	position = within(position, float64(n))
	m := Moment{Param: position / float64(n)}
	if position == math.Floor(position) && n > 1 {
		m.Param = min(position/float64(n-1), 1) // this gives the frame whole, stepped or cross-faded
	}
	if len(clip.Ends) == n {
		frame, start := min(int(position), n-1), time.Duration(0)
		if frame > 0 {
			start = clip.Ends[frame-1]
		}
		m.Age = start + time.Duration((position-float64(frame))*float64(clip.Ends[frame]-start))
	} else if clip.FPS > 0 {
		m.Age = time.Duration(min(position*1e9/clip.FPS, 1<<62))
	}
	return m
}

// within holds x from 0 to most. NaN counts as 0, as in the frame rule.
func within(x, most float64) float64 {
	if x > 0 {
		return min(x, most)
	}
	return 0
}

// Preview returns the moment to show when a clip has played for elapsed: a
// oneshot replays after a pause, and a parameter sweeps up and down.
func Preview(clip *atlasformat.Clip, elapsed time.Duration) (m Moment, visible bool) {
	switch length := clip.Duration(); {
	case clip.LoopMode == atlasformat.Parameterized:
		return Moment{Param: 1 - math.Abs(1-float64(elapsed%(2*Sweep))/float64(Sweep))}, true
	case clip.LoopMode == atlasformat.OneShot && length > 0:
		age := elapsed % (length + Pause)
		return Moment{Age: age}, age < length
	}
	return Moment{Age: elapsed}, true
}
