package quality

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/loader"
)

// clipOf returns a clip of two 4x4 frames, whose first has these pixels in its top row.
func clipOf(blend atlasformat.Blend, pixels ...[4]byte) frame.Clip {
	layer := loader.Layer{TileSize: 4, GridCols: 2, GridRows: 1, Pixels: make([]byte, 2*4*4*4)}
	for i, p := range pixels {
		copy(layer.Pixels[4*i:], p[:])
	}
	clip := &atlasformat.Clip{Width: 4, Height: 4, Blend: blend, Frames: []atlasformat.Frame{{W: 4, H: 4}, {X: 4, W: 4, H: 4}}}
	return frame.Clip{Clip: clip, Atlas: &loader.Atlas{Layers: []loader.Layer{layer}}}
}

func TestQualityCountsWhatShowsInEitherPicture(t *testing.T) {
	const alpha, additive = atlasformat.BlendAlpha, atlasformat.BlendAdditive
	decibels := func(squares, values float64) float64 { return 10 * math.Log10(255*255*values/squares) }
	white, black := [4]byte{255, 255, 255, 255}, [4]byte{3: 255}
	for name, c := range map[string]struct {
		a, b frame.Clip
		want float64
	}{
		"hidden colour":       {clipOf(alpha, white, [4]byte{9, 9, 9, 0}), clipOf(alpha, white), math.Inf(1)},
		"black that is added": {clipOf(additive, white, black), clipOf(additive, white), math.Inf(1)},
		"one channel":         {clipOf(alpha, white, black), clipOf(alpha, [4]byte{245, 255, 255, 255}, black), decibels(100, 8)},
		"the same, additive":  {clipOf(additive, white, black), clipOf(additive, [4]byte{245, 255, 255, 255}, black), decibels(100, 3)},
		"a pixel in only one": {clipOf(alpha, white), clipOf(alpha, white, [4]byte{255, 0, 0, 10}), decibels(200, 8)},
		"blends that differ":  {clipOf(alpha, white), clipOf(additive, white), decibels(255*255, 4)},
	} {
		got, err := Measure(t.Context(), c.a, c.b, false)
		require.NoError(t, err)
		assert.InDelta(t, 1/c.want, 1/float64(got.Quality), 1e-9, name)
	}
}

func TestAFrameCountsEachTimeItPlays(t *testing.T) {
	a, b := clipOf(atlasformat.BlendAlpha, [4]byte{3: 200}), clipOf(atlasformat.BlendAlpha, [4]byte{3: 100})
	for _, c := range []frame.Clip{a, b} {
		c.Atlas.Layers[0].Pixels[4*4+3], c.Frames = 255, append(c.Frames, c.Frames[1])
	}
	got, err := Measure(t.Context(), a, b, false)
	require.NoError(t, err)
	assert.InDelta(t, 10*math.Log10(255*255*12/1e4), float64(got.Quality), 1e-9)
}

func TestAQualityIsNeverRoundedUp(t *testing.T) {
	assert.Equal(t, []string{"34.9 dB", "exact"}, []string{DB(34.99).String(), Equal.String()})
}

func TestStackingBrightensFaintArtAndBoundsSpiltLight(t *testing.T) {
	of := func(levels ...byte) frame.Clip {
		var pixels [][4]byte
		for _, level := range levels {
			pixels = append(pixels, [4]byte{3: level})
		}
		return clipOf(atlasformat.BlendAlpha, pixels...)
	}
	measure := func(a, b frame.Clip) Comparison {
		c, err := Measure(t.Context(), a, b, false)
		require.NoError(t, err)
		return c
	}
	for level, gain := range map[byte]float64{255: 1, 128: 1, 100: 1.6384, 51: 5, 4: 12} {
		c := measure(of(level), of(level-1))
		assert.InDelta(t, 20*math.Log10(gain), float64(c.Quality-c.Stacked()), 1e-6, level)
	}
	assert.InDelta(t, 35, float64(measure(of(200), of(200, 10)).Stacked()), 0.1, "5% is spilt")
	assert.Zero(t, measure(of(), of(1)).Stacked())
	assert.Equal(t, Equal, measure(of(1), of(1)).Stacked())
}
