package workbench

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestEverySettingShowsAtOnceAndIsUndone(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		original := *b.Selected().Clip
		b.SetRate("12,5")
		b.press("L", "D", "B", "F", "A", "Shift+Left")
		b.settle()
		edited := b.Documents[0].Shown.Clips[0]
		assert.Equal(t, 12.5, edited.FPS)
		assert.Equal(t, atlasformat.Loop, edited.LoopMode)
		assert.Equal(t, 24, edited.Frames[0].X)
		assert.Equal(t, atlasformat.BlendAdditive, edited.Blend)
		assert.Equal(t, atlasformat.FilterNearest, edited.Filter)
		assert.Equal(t, atlasformat.Point{X: 3, Y: 4}, edited.Pivot)
		assert.Equal(t, fixture.Pixels(effects()[0].Picture()), b.Documents[0].Shown.Layers[0].Pixels, "premultiplied art is not multiplied")

		b.press(slices.Repeat([]string{"Ctrl+Z"}, 7)...)
		assert.Equal(t, original, *b.Selected().Clip)
		assert.Empty(t, b.Files().Dirty())
		b.press(slices.Repeat([]string{"Ctrl+Y"}, 7)...)
		assert.Equal(t, edited, *b.Selected().Clip)
	})
}

func TestBadNumbersAreRefused(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		for _, text := range []string{"", "fast", "0", "-1", "NaN", "1e9"} {
			b.Notice = Notice{}
			b.SetRate(text)
			assert.Contains(t, b.Notice.Text, "is no rate", text)
		}
		_, err := ParsePoint("Inf", "1", "pivot")
		assert.ErrorContains(t, err, "is no pivot")
		assert.Empty(t, b.Files().Dirty())
	})
}

func TestAParameterizedClipGetsARateWhenTimeMovesIt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Down", "Down", "L", "Ctrl+S")
		m, err := atlasformat.Parse([]byte(b.read("fx.manifest.json")))
		require.NoError(t, err)
		assert.Equal(t, atlasformat.OneShot, m.Layers[2].LoopMode)
		assert.Equal(t, 30.0, m.Layers[2].FPS)
	})
}
