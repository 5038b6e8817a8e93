package bake

import (
	"cmp"
	"maps"
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
)

// selection says which frames of the source a layer shows. Its frame i stands for those from
// starts[i] up to starts[i+1].
type selection struct {
	starts []int
	stride float64 // how many that is on average
	// lingers says that the last frame stands for itself alone, and yet lasts a whole stride.
	lingers bool
}

func selectionOf(r provenance.Record, count int) selection {
	stride := max(r.Stride, 1)
	s := selection{reel.Starts(count, stride, r.Wraps), stride, !r.Wraps && count > 1 && stride > 1}
	for i := range s.starts {
		s.starts[i] += r.Range.First
	}
	return s
}

func (s selection) end() int { return s.starts[len(s.starts)-1] }

// beat returns how long most frames of the source last in a layer with these durations,
// and how many of the layer's show that. Of two that tie it is the shorter.
func (s selection) beat(durations []float64) (beat float64, count int) {
	spans := sourceTiming{rate: 1000}.durations(s) // at 1 ms each, how many frames of the source each stands for
	counts := map[float64]int{}
	for i := range min(len(durations), len(spans)) {
		ms := durations[i] / spans[i]
		rough := math.Round(ms * 100)
		counts[rough]++
		if counts[rough] > count || counts[rough] == count && ms < beat {
			beat, count = ms, counts[rough]
		}
	}
	return beat, count
}

// sourceTiming is how long each frame of the source shows.
type sourceTiming struct {
	art   []float64       // the art's own milliseconds, if it has any
	rate  float64         // overrules art, unless it is 0
	holds map[int]float64 // the artist's milliseconds for single frames, which overrule both
}

func (t sourceTiming) usual(frame int) float64 {
	if t.rate > 0 {
		return 1000 / t.rate
	}
	return t.art[min(frame, len(t.art)-1)] // an old layer may have had more frames
}

// durations returns that of each frame of a layer.
func (t sourceTiming) durations(s selection) []float64 {
	durations, usual := make([]float64, len(s.starts)-1), 0.0
	for i := range durations {
		if s.lingers && i == len(durations)-1 {
			length := float64(s.starts[i] - s.starts[0])
			durations[i] = usual/float64(i) - usual/length // a mean stride, less one frame
		}
		for frame := s.starts[i]; frame < s.starts[i+1]; frame++ {
			durations[i] += cmp.Or(t.holds[frame], t.usual(frame))
			usual += t.usual(frame)
		}
	}
	return durations
}

// alike allows for the window, which rounds durations to thousandths of a millisecond.
func alike(a, b float64) bool { return math.Abs(a-b) < 0.00075 }

// adopt changes t so that it gives a layer the timing that the artist has set. The holds of
// frames that the layer does not show stay. The art's timing counts only if it fits the layer.
func (t *sourceTiming) adopt(has timing, s selection, artFits bool) {
	if has.durations == nil {
		t.rate = round(has.fps * s.stride)
		maps.DeleteFunc(t.holds, func(frame int, _ float64) bool { return frame >= s.starts[0] && frame < s.end() })
		return
	}
	wanted, explained := has.durations[:min(len(has.durations), len(s.starts)-1)], 0
	if t.rate > 0 || t.art != nil && artFits {
		for i, ms := range t.durations(s)[:len(wanted)] {
			if alike(ms, wanted[i]) {
				explained++
			}
		}
	}
	if beat, count := s.beat(wanted); count > explained {
		t.rate = 1000 / beat
		if short := math.Round(t.rate*100) / 100; alike(1000/short, beat) {
			t.rate = short // 30 for 33.333 ms
		}
	}
	held, plain := t.durations(s), sourceTiming{art: t.art, rate: t.rate}.durations(s)
	for i, ms := range wanted {
		if alike(ms, held[i]) {
			continue
		}
		for frame := s.starts[i]; frame < s.starts[i+1]; frame++ {
			switch {
			case ms < plain[i] && !alike(ms, plain[i]): // shortened, which is shared with the dropped frames
				t.holds[frame] = round(t.usual(frame) * ms / plain[i])
			case frame == s.starts[i] && !alike(ms, plain[i]): // lengthened, which holds the kept frame
				t.holds[frame] = round(t.usual(frame) + ms - plain[i])
			default:
				delete(t.holds, frame)
			}
		}
	}
}
