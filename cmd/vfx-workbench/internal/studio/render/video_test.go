package render

import (
	"cmp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func TestPlanTake(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		clip        atlasformat.Clip
		crossFade   bool
		speed, rate float64
		frames      []int
	}{
		"its own rate":         {atlasformat.Clip{FPS: 24}, false, 1, 24, []int{0, 1, 2}},
		"slow":                 {atlasformat.Clip{FPS: 24}, false, 0.5, 12, []int{0, 1, 2}},
		"too slow for players": {atlasformat.Clip{FPS: 5}, false, 0.1, 1, []int{0, 0, 1, 1, 2, 2}},
		"too fast for screens": {atlasformat.Clip{FPS: 30}, false, 3, 60, []int{0, 2}},
		"shorter than a frame": {atlasformat.Clip{FPS: 30}, false, 1000, 60, []int{1}},
		"a slow fade":          {atlasformat.Clip{FPS: 40}, true, 0.75, 60, []int{0, 0, 1, 1, 2, 2}},
		"own durations":        {atlasformat.Clip{Ends: []time.Duration{17 * ms, 67 * ms, 100 * ms}}, false, 1, 60, []int{0, 1, 1, 1, 2, 2}},
		"a parameter":          {atlasformat.Clip{FPS: 9, LoopMode: atlasformat.Parameterized}, false, 2, 3, []int{0, 1, 2}},
	} {
		c.clip.LoopMode, c.clip.Frames = cmp.Or(c.clip.LoopMode, atlasformat.Loop), make([]atlasformat.Frame, 3)
		take := planTake(&c.clip, c.crossFade, c.speed)
		var frames []int
		for i := range int(take.frames) {
			frames = append(frames, take.moment(i).Sample(&c.clip).Frame)
		}
		assert.Equal(t, c.frames, frames, name)
		assert.InDelta(t, c.rate, take.rate, 1e-9, name)
	}
}
