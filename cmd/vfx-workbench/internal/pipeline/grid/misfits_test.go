package grid

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func stills(n, side int, radius float64) []texel.Image {
	return drawn(n, side, side, func(float64) [][3]float64 { return disc(0.5, 0.5, radius) })
}

func TestDriftIsNoticed(t *testing.T) {
	even, spaced := Grid{Cols: 5, Rows: 1}, Grid{Cols: 5, Rows: 1, Spacing: Gap{5, 5}}
	drift := func(frames []texel.Image, truth, given Grid) (said string) {
		m := laidOut(frames, truth)
		for _, notice := range Drift(m, given, FindGaps(m, given), "s.png") {
			said += notice.String()
		}
		return said
	}
	assert.Contains(t, drift(stills(5, 16, 0.3), spaced, even), "give grid 5x1 spacing 5")
	assert.Empty(t, drift(stills(5, 16, 0.3), spaced, spaced))
	assert.Empty(t, drift(stills(5, 16, 0.3), even, even))
	assert.Contains(t, drift(stills(5, 32, 0.3), even, spaced), "other gaps; if it should not, give grid 5x1")
	assert.Contains(t, drift(orbit(8, 64, 48), Grid{Cols: 4, Rows: 2, Margin: Gap{2, 2}}, Grid{Cols: 4, Rows: 2}), "grid 4x2 margin 2")
}

func TestArtOutsideTheCellsIsNoticed(t *testing.T) {
	g := Grid{Cols: 5, Rows: 3, Size: Size{24, 24}}
	m := laidOut(stills(15, 24, 0.25), g)
	assert.Empty(t, LeftOut(m, g, "s.png"))
	for want, given := range map[string]Grid{
		"between 102,6 and 113,65": {Cols: 4, Rows: 3, Size: g.Size},
		"between 6,54 and 113,65":  {Cols: 5, Rows: 2, Size: g.Size},
	} {
		notices := LeftOut(m, given, "s.png")
		require.Len(t, notices, 1)
		assert.Contains(t, notices[0].String(), want)
	}
	assert.Len(t, LeftOut(m, Grid{Cols: 5, Rows: 3, Margin: Gap{0, 10}}, "s.png"), 1, "in the margin")

	solid := laidOut(stills(2, 10, 1), Grid{Cols: 2, Rows: 1})
	assert.Empty(t, LeftOut(solid, Grid{Cols: 2, Rows: 1, Spacing: Gap{2, 2}, Margin: Gap{1, 1}}, "s.png"), "a rim repeated in the gaps")
}
