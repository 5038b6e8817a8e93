package quality

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/loader"
)

type painter func(x, y int) [4]byte

// clipOf returns a clip with an 8x8 frame for each painter.
func clipOf(blend atlasformat.Blend, frames ...painter) frame.Clip {
	layer := loader.Layer{TileSize: 8, GridCols: 1, GridRows: len(frames)}
	clip := &atlasformat.Clip{Width: 8, Height: 8, Blend: blend}
	for n, paint := range frames {
		clip.Frames = append(clip.Frames, atlasformat.Frame{Y: 8 * n, W: 8, H: 8})
		for i := range 64 {
			p := paint(i%8, i/8)
			layer.Pixels = append(layer.Pixels, p[:]...)
		}
	}
	return frame.Clip{Clip: clip, Atlas: &loader.Atlas{Layers: []loader.Layer{layer}}}
}

func flat(p [4]byte) painter { return func(int, int) [4]byte { return p } }

func greys(level func(x, y int) int) painter {
	return func(x, y int) [4]byte { v := byte(level(x, y)); return [4]byte{v, v, v, 255} }
}

func grey(level int) painter { return greys(func(int, int) int { return level }) }

func measure(t *testing.T, a, b frame.Clip) float64 {
	q, err := Measure(t.Context(), a, b, false)
	require.NoError(t, err)
	return float64(q)
}

func between(t *testing.T, a, b painter) float64 {
	return measure(t, clipOf(atlasformat.BlendAlpha, a), clipOf(atlasformat.BlendAlpha, b))
}

func TestWhatDoesNotReachTheScreenIsNoError(t *testing.T) {
	assert.EqualValues(t, Equal, between(t, flat([4]byte{9, 9, 9, 0}), flat([4]byte{})))
	added := func(p [4]byte) frame.Clip { return clipOf(atlasformat.BlendAdditive, flat(p)) }
	assert.EqualValues(t, Equal, measure(t, added([4]byte{3: 255}), added([4]byte{})))
	assert.Less(t, between(t, flat([4]byte{3: 255}), flat([4]byte{})), 10.0, "black shows over a light background")
}

func TestSixDecibelsHalveTheError(t *testing.T) {
	assert.InDelta(t, 35.83, between(t, grey(200), grey(202)), 0.01)
	assert.InDelta(t, 35.83-6.02, between(t, grey(200), grey(204)), 0.01)
}

func TestAnErrorShowsOnSmoothArtAndHidesInBusyArt(t *testing.T) {
	raised := func(art func(x, y int) int) float64 {
		return between(t, greys(art), greys(func(x, y int) int { return art(x, y) + 4 }))
	}
	smooth := raised(func(int, int) int { return 180 })
	assert.InDelta(t, smooth, raised(func(x, _ int) int { return 130 + 12*x }), 0.01, "a slope hides nothing")
	assert.Greater(t, raised(func(x, y int) int { return 150 + 60*((x+y)%2) }), smooth+10)
	assert.Greater(t, between(t, grey(180), greys(func(x, y int) int { return 176 + 8*((x+y)%2) })), smooth+10, "grain shows less than a shift")
}

func TestTheWorstPartCountsMostAndAFrameEachTimeItPlays(t *testing.T) {
	a, b := clipOf(atlasformat.BlendAlpha, grey(200), grey(200)), clipOf(atlasformat.BlendAlpha, grey(204), grey(200))
	alone := between(t, grey(200), grey(204))
	assert.InDelta(t, alone+1, measure(t, a, b), 0.01)
	for _, c := range []frame.Clip{a, b} {
		c.Frames = append(c.Frames, c.Frames[1], c.Frames[1])
	}
	assert.InDelta(t, alone+2, measure(t, a, b), 0.01)
}

func TestFaintArtIsJudgedAsIfItWereStacked(t *testing.T) {
	for level, want := range map[byte]float64{255: 44.35, 128: 44.35, 51: 33.06, 4: 25.93} {
		assert.InDelta(t, want, between(t, flat([4]byte{3: level}), flat([4]byte{3: level - 1})), 0.05, level)
	}
}

func TestAQualityIsNeverRoundedUp(t *testing.T) {
	assert.Equal(t, []string{"34.9 dB", "exact"}, []string{DB(34.99).String(), Equal.String()})
}
