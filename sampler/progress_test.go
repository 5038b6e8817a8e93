package sampler

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// three returns three frames at 10 fps, or lasting 100, 300 and 100 ms.
func three(mode atlasformat.LoopMode, durations bool) *atlasformat.Clip {
	clip := &atlasformat.Clip{LoopMode: mode, FPS: 10, Frames: make([]atlasformat.Frame, 3)}
	if durations {
		clip.Ends = []time.Duration{100 * time.Millisecond, 400 * time.Millisecond, 500 * time.Millisecond}
	}
	return clip
}

func TestProgressPlaysAnyClipOnce(t *testing.T) {
	for _, mode := range []atlasformat.LoopMode{atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized} {
		for durations, want := range map[bool][]int{false: {0, 0, 0, 0, 0, 1, 2, 2, 2}, true: {0, 0, 0, 0, 1, 1, 1, 2, 2}} {
			clip := three(mode, durations)
			var got []int
			for _, progress := range []float64{math.NaN(), -1, 0, 0.19, 0.2, 1.0 / 3, 0.79, 0.8, math.Inf(1)} {
				got = append(got, AtProgress(clip, progress).Frame)
			}
			assert.Equal(t, want, got, mode)
			assert.InDelta(t, 0.5, AtProgress(clip, 0.5).Mix, 1e-6)
			assert.Equal(t, Sample{Frame: 2, Next: 2}, AtProgress(clip, 0.99))
			assert.Equal(t, Sample{Frame: 2, Next: 2, Done: mode == atlasformat.OneShot}, AtProgress(clip, 1))
		}
	}
	assert.True(t, AtProgress(nil, 0).Done)
}

func TestEnteredFrames(t *testing.T) {
	const ms = time.Millisecond
	loop, once, held := three(atlasformat.Loop, false), three(atlasformat.OneShot, false), three(atlasformat.Loop, true)
	still := &atlasformat.Clip{LoopMode: atlasformat.Loop, Frames: make([]atlasformat.Frame, 1)}
	for name, c := range map[string]struct {
		clip     *atlasformat.Clip
		from, to time.Duration
		want     []int
	}{
		"the start":        {loop, -1, 0, []int{0}},
		"long before":      {loop, math.MinInt64, 100 * ms, []int{0, 1}},
		"not yet":          {loop, -time.Hour, -1, nil},
		"from is left out": {loop, 100 * ms, 200 * ms, []int{2}},
		"wraps":            {loop, 150 * ms, 700 * ms, []int{2, 0, 1, 2, 0, 1}},
		"backwards":        {loop, 700 * ms, 0, nil},
		"a oneshot ends":   {once, 0, math.MaxInt64, []int{1, 2}},
		"durations":        {held, 100 * ms, 899 * ms, []int{2, 0, 1}},
		"a still":          {still, -1, time.Hour, []int{0}},
		"parameterized":    {three(atlasformat.Parameterized, false), -1, time.Hour, nil},
		"no clip":          {nil, -1, time.Hour, nil},
	} {
		assert.Equal(t, c.want, slices.Collect(Entered(c.clip, c.from, c.to)), name)
	}
	for _, clip := range []*atlasformat.Clip{loop, held} {
		all := slices.Collect(Entered(clip, math.MinInt64, math.MaxInt64))
		require.Len(t, all, 65536)
		assert.Equal(t, At(clip, math.MaxInt64, 0).Frame, all[65535])
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for frame := range Entered(loop, 0, time.Second) {
			if frame == 2 {
				break
			}
		}
	}))
}

func TestPollingMeetsEachFrameOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clip := three(atlasformat.Loop, rapid.Bool().Draw(t, "durations"))
		clip.FPS = rapid.Float64Range(0.1, 240).Draw(t, "fps")
		age, last := time.Duration(-1), -1
		for _, step := range rapid.SliceOf(rapid.Int64Range(1, 2e9)).Draw(t, "steps") {
			for frame := range Entered(clip, age, age+time.Duration(step)) {
				require.Equal(t, (last+1)%3, frame)
				last = frame
			}
			age += time.Duration(step)
			require.Equal(t, At(clip, age, 0).Frame, last)
		}
	})
}
