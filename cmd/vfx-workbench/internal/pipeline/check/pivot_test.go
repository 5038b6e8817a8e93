package check

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestPivots(t *testing.T) {
	at := func(x, y float64) []Finding {
		return inEveryFormat(t, sound("fx", fields{"pivot": fields{"x": x, "y": y}}))
	}
	for _, p := range [][2]float64{{-1, 5}, {5, -0.5}, {33, 5}, {5, 64}} {
		assert.Equal(t, "cat.manifest.json", only(t, at(p[0], p[1]), "pivot-outside", "32x32", "16,16").File)
	}
	only(t, at(0.5, 1), "pivot-fraction", "write 16,32")
	for _, p := range [][2]float64{{0, 0}, {32, 32}, {0.5, 16}, {16, 16}} {
		assert.Empty(t, at(p[0], p[1]), p)
	}
	assert.Empty(t, inGrid(t, fixture.Layer{ID: "dot", Tile: 1, Cols: 1}), "the centre of one pixel")
}
