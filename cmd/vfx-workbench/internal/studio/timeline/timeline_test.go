package timeline

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func clipOf(mode atlasformat.LoopMode, frames int, fps float64) *atlasformat.Clip {
	return &atlasformat.Clip{LoopMode: mode, FPS: fps, Frames: make([]atlasformat.Frame, frames)}
}

func TestAtFindsEveryFrameAndPositionInvertsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mode := rapid.SampledFrom([]atlasformat.LoopMode{atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized}).Draw(t, "mode")
		clip := clipOf(mode, rapid.IntRange(1, 200).Draw(t, "frames"), rapid.Float64Range(0.01, 1000).Draw(t, "fps"))
		if rapid.Bool().Draw(t, "durations") {
			var end time.Duration
			for range clip.Frames {
				end += time.Duration(rapid.IntRange(1, 900).Draw(t, "ms")) * time.Millisecond
				clip.Ends = append(clip.Ends, end)
			}
		}
		for i := range clip.Frames {
			require.Equal(t, i, At(clip, float64(i)).Sample(clip).Frame)
			require.InDelta(t, float64(i)+0.5, At(clip, float64(i)+0.5).Position(clip), 0.01)
		}
	})
}

func TestPositionsOutOfRange(t *testing.T) {
	timed := clipOf(atlasformat.OneShot, 2, 2)
	timed.Ends = []time.Duration{time.Second / 4, time.Second}
	assert.Equal(t, Moment{}, At(timed, math.NaN()))
	assert.Equal(t, Moment{}, At(timed, -3))
	assert.Equal(t, Moment{time.Second, 1}, At(timed, 99))
	assert.InDelta(t, 2, Moment{Age: time.Hour}.Position(timed), 0)
	assert.Zero(t, Moment{Param: math.NaN()}.Position(clipOf(atlasformat.Parameterized, 4, 0)))
	assert.InDelta(t, 0.25, Moment{Age: 3250 * time.Millisecond}.Position(clipOf(atlasformat.Loop, 1, 1)), 1e-3)
}

func TestPreview(t *testing.T) {
	for _, c := range []struct {
		mode    atlasformat.LoopMode
		elapsed time.Duration
		want    Moment
		visible bool
	}{
		{atlasformat.Loop, time.Hour, Moment{Age: time.Hour}, true},
		{atlasformat.OneShot, time.Second, Moment{Age: time.Second}, false},
		{atlasformat.OneShot, time.Second + Pause + 7, Moment{Age: 7}, true},
		{atlasformat.Parameterized, Sweep, Moment{Param: 1}, true},
		{atlasformat.Parameterized, 7 * Sweep / 4, Moment{Param: 0.25}, true},
	} {
		moment, visible := Preview(clipOf(c.mode, 10, 10), c.elapsed)
		assert.Equal(t, c.want, moment)
		assert.Equal(t, c.visible, visible, c)
	}
}
