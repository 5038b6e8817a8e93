package sampler

import (
	"encoding/json"
	"math"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

const (
	oneshot       = atlasformat.OneShot
	loop          = atlasformat.Loop
	parameterized = atlasformat.Parameterized

	ms    = time.Millisecond
	month = 30 * 24 * time.Hour
)

func steady(mode atlasformat.LoopMode, frames int, fps float64) *atlasformat.Clip {
	return &atlasformat.Clip{LoopMode: mode, Frames: make([]atlasformat.Frame, frames), FPS: fps}
}

// uneven has frames of 50, 200 and 150 ms.
func uneven(mode atlasformat.LoopMode) *atlasformat.Clip {
	clip := steady(mode, 3, 7.5)
	clip.Ends = []time.Duration{50 * ms, 250 * ms, 400 * ms}
	return clip
}

func assertSample(t *testing.T, want, got Sample, what any) {
	t.Helper()
	assert.InDelta(t, want.Mix, got.Mix, 1e-6, "%+v", what)
	want.Mix = got.Mix
	assert.Equal(t, want, got, "%+v", what)
}

func TestFrameVectors(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "frame-vectors.json"))
	require.NoError(t, err)
	var vectors []struct {
		LoopMode   atlasformat.LoopMode
		FrameCount int
		FPS, Param float64
		AgeNs      time.Duration
		Sample
	}
	require.NoError(t, json.Unmarshal(data, &vectors))
	require.NotEmpty(t, vectors)
	for _, v := range vectors {
		assertSample(t, v.Sample, At(steady(v.LoopMode, v.FrameCount, v.FPS), v.AgeNs, v.Param), v)
	}
}

func TestAge(t *testing.T) {
	for _, c := range []struct {
		name string
		clip *atlasformat.Clip
		age  time.Duration // with the microsecond already added
		want Sample
	}{
		{"before a oneshot", steady(oneshot, 4, 10), -30 * ms, Sample{0, 1, 0, false}},
		{"within a oneshot", steady(oneshot, 4, 10), 125 * ms, Sample{1, 2, 0.25, false}},
		{"its last frame", steady(oneshot, 4, 10), 400*ms - 1, Sample{3, 3, 0, false}},
		{"its end", steady(oneshot, 4, 10), 400 * ms, Sample{3, 3, 0, true}},
		{"a loop's last frame", steady(loop, 4, 10), 350 * ms, Sample{3, 0, 0.5, false}},
		{"its second pass", steady(loop, 4, 10), 525 * ms, Sample{1, 2, 0.25, false}},
		{"a negative age", steady(loop, 4, 10), -25 * ms, Sample{3, 0, 0.75, false}},
		{"a fractional rate", steady(loop, 4, 0.5), 5 * time.Second, Sample{2, 3, 0.5, false}},
		{"a loop of one frame", steady(loop, 1, 10), 50 * ms, Sample{}},
		{"a still with no rate", steady(oneshot, 1, 0), time.Hour, Sample{}},
		{"a loop after 30 days", steady(loop, 7, 60), month + 25*ms, Sample{(30*86400*60 + 1) % 7, (30*86400*60 + 2) % 7, 0.5, false}},
		{"durations, before", uneven(oneshot), -ms, Sample{0, 1, 0, false}},
		{"durations, boundary", uneven(oneshot), 50 * ms, Sample{1, 2, 0, false}},
		{"durations, within", uneven(oneshot), 100 * ms, Sample{1, 2, 0.25, false}},
		{"durations, last", uneven(oneshot), 400*ms - 1, Sample{2, 2, 0, false}},
		{"durations, end", uneven(oneshot), 400 * ms, Sample{2, 2, 0, true}},
		{"durations, wrapped", uneven(loop), 425 * ms, Sample{0, 1, 0.5, false}},
		{"durations, negative", uneven(loop), -75 * ms, Sample{2, 0, 0.5, false}},
		{"durations, 30 days", uneven(loop), month + 100*ms, Sample{1, 2, 0.25, false}},
		{"no clip", nil, 0, Sample{Done: true}},
		{"no frames", steady(loop, 0, 10), 0, Sample{Done: true}},
	} {
		assertSample(t, c.want, At(c.clip, c.age-time.Microsecond, 0.9), c.name)
	}
}

func TestParameter(t *testing.T) {
	first, last := Sample{Next: 1}, Sample{Frame: 2, Next: 2}
	for param, want := range map[float64]Sample{
		math.NaN(): first, math.Inf(-1): first, -1: first, 0: first,
		0.5: {1, 2, 0.5, false}, 0.9: last, 1: last, 2: last, math.Inf(1): last,
	} {
		assertSample(t, want, At(steady(parameterized, 3, 10), time.Hour, param), param)
		assertSample(t, want, At(uneven(parameterized), time.Hour, param), param)
	}
}

func TestAnExactBoundaryIsOnTheNewFrame(t *testing.T) {
	const n = 100
	for frame := range n {
		require.Equal(t, frame, At(steady(parameterized, n, 0), 0, float64(frame)/n).Frame)
		for _, fps := range []int{10, 25, 30, 60, 120} {
			clip := steady(loop, n, float64(fps))
			for _, start := range []time.Duration{0, month, -month} {
				age := start + time.Duration(frame)*time.Second/time.Duration(fps)
				require.Equal(t, frame, At(clip, age, 0).Frame, "%v at %d fps", age, fps)
				require.Equal(t, (frame+n-1)%n, At(clip, age-2*time.Microsecond, 0).Frame, "%v at %d fps", age, fps)
			}
		}
	}
}

func TestExtremesStayInRange(t *testing.T) {
	for _, mode := range []atlasformat.LoopMode{oneshot, loop} {
		clips := []*atlasformat.Clip{uneven(mode)}
		for _, fps := range []float64{0, 1e-300, 1, 1e6, 1e300, -5, math.Inf(1), math.NaN()} {
			clips = append(clips, steady(mode, 3, fps))
		}
		for _, clip := range clips {
			for _, age := range []time.Duration{math.MinInt64, -1001, -1000, 0, time.Second - 1001, math.MaxInt64} {
				s := At(clip, age, 0)
				assert.Subset(t, []int{0, 1, 2}, []int{s.Frame, s.Next}, "%v at %g fps", age, clip.FPS)
				assert.True(t, s.Mix >= 0 && s.Mix < 1, "%v at %g fps: mix %g", age, clip.FPS, s.Mix)
			}
		}
	}
	assert.True(t, At(steady(oneshot, 3, 1), math.MaxInt64, 0).Done)
	assert.True(t, At(uneven(oneshot), math.MaxInt64, 0).Done)
}

func TestAtNeverAllocates(t *testing.T) {
	for _, mode := range []atlasformat.LoopMode{oneshot, loop, parameterized} {
		for _, clip := range []*atlasformat.Clip{steady(mode, 8, 30), uneven(mode)} {
			assert.Zero(t, testing.AllocsPerRun(100, func() { At(clip, 70*ms, 0.4) }))
		}
	}
}
