package workbench

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFrameIsHeldAndLetGo(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		durations := func() []float64 { return b.Selected().Layer.Durations }
		b.press("Right", "h", "h")
		assert.Equal(t, []float64{100, 300, 100, 100}, durations())
		assert.Equal(t, 1, b.frame())
		b.press("H", "H", "H")
		assert.Empty(t, b.Files().Dirty(), "the clip is even again")
		b.press("Ctrl+Z", "D")
		b.Scrub(0)
		b.press("h")
		assert.Equal(t, []float64{100, 200, 100, 200}, durations(), "reversed, the first to play is the last one stored")

		b.SetRate("20")
		b.press("h", "Ctrl+S")
		assert.Equal(t, []float64{33.335, 66.67, 33.335, 100.005}, b.layers()[0].Durations)
		b.press("E")
		assert.Empty(t, durations())
		assert.InDelta(t, 0.23335, b.Selected().Clip.Duration().Seconds(), 0.001, "the clip keeps its length")
	})
}

func TestHoldsGiveWayToOtherFrames(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("h")
		writeFiles(t, b.dir, fixture.Atlas("fx", fixture.Layer{ID: "boom"}))
		b.await("the reload", func() bool { return len(b.Items()) == 1 })
		assert.Empty(t, b.Selected().Layer.Durations)
		assert.Equal(t, 8.0, b.Selected().Clip.FPS)
	})
}

func TestRateStretchesDurations(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a", Fields: fields{"durations": []int{50, 150}}})))
		b.SetRate("20")
		assert.Equal(t, []float64{25, 75}, b.Selected().Layer.Durations)
	})
}
