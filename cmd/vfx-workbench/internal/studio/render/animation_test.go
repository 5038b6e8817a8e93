package render

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func TestSchedule(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		clip           atlasformat.Clip
		count          int
		crossFade      bool
		speed          float64
		frames, delays []int
	}{
		"rounding does not add up": {clip: atlasformat.Clip{FPS: 30}, count: 3, frames: []int{0, 1, 2}, delays: []int{3, 4, 3}},
		"too fast":                 {clip: atlasformat.Clip{FPS: 100}, count: 5, frames: []int{1, 3}, delays: []int{2, 3}},
		"shorter than any delay":   {clip: atlasformat.Clip{FPS: 1000}, count: 2, frames: []int{0}, delays: []int{2}},
		"own durations":            {clip: atlasformat.Clip{FPS: 5, Ends: []time.Duration{4 * ms, 500 * ms, 600 * ms}}, count: 3, frames: []int{1, 2}, delays: []int{50, 10}},
		"cross-fade":               {clip: atlasformat.Clip{FPS: 25}, count: 2, crossFade: true, frames: []int{0, 0, 1, 1}, delays: []int{2, 2, 2, 2}},
		"slow":                     {clip: atlasformat.Clip{FPS: 25}, count: 2, speed: 0.1, frames: []int{0, 1}, delays: []int{40, 40}},
		"a slow fade":              {clip: atlasformat.Clip{FPS: 25}, count: 1, crossFade: true, speed: 0.05, frames: make([]int, 40), delays: slices.Repeat([]int{2}, 40)},
		"fast":                     {clip: atlasformat.Clip{FPS: 25}, count: 4, speed: 4, frames: []int{1, 3}, delays: []int{2, 2}},
		"longer than any delay":    {clip: atlasformat.Clip{FPS: 0.001}, count: 1, frames: []int{0}, delays: []int{65535}},
	} {
		c.clip.LoopMode, c.clip.Frames = atlasformat.Loop, make([]atlasformat.Frame, c.count)
		moments, delays := schedule(&c.clip, c.crossFade, cmp.Or(c.speed, 1))
		var frames []int
		for _, m := range moments {
			frames = append(frames, m.Sample(&c.clip).Frame)
		}
		assert.Equal(t, c.frames, frames, name)
		assert.Equal(t, c.delays, delays, name)
	}
}
