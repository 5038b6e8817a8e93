package bake

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestResizingLeavesNoDarkFringeAndKeepsCoverage(t *testing.T) {
	req := studio(t, fixture.Box(30, 21, image.Rect(7, 0, 20, 11), orange), fixture.Noise(1, 1, 1))
	for _, side := range []int{7, 16, 29, 75} {
		req.set("tile", side)
		bake(t, req)
		pix, covered := tiles(t, req)[0].Pix, 0.0
		for ; len(pix) > 0; pix = pix[4:] {
			if covered += float64(pix[3]) / 255; pix[3] > 0 {
				require.Equal(t, []byte{255, 128, 0}, pix[:3], side)
			}
		}
		assert.InEpsilon(t, 13*11/900.0, covered/float64(side*side), 0.01, side)
	}
}

func TestResizingFollowsAlphaAndFilter(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(m.Pix, []byte{200, 0, 0, 200, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 40, 200})
	req := studio(t, m, m)
	req.set("tile", 1)
	bake(t, req)
	assert.Equal(t, []byte{100, 0, 20, 100}, tiles(t, req)[0].Pix, "colour under alpha 0 does not count")
	req.set("alpha", atlasformat.Premultiplied)
	bake(t, req)
	assert.Equal(t, []byte{50, 25, 10, 100}, tiles(t, req)[0].Pix, "unless it is light to add")
	req.set("tile", 4)
	req.set("filter", atlasformat.FilterNearest)
	bake(t, req)
	assert.Equal(t, pixels(m), part(tiles(t, req)[0], image.Rect(1, 1, 3, 3)))
}
