package compact

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// enlarged returns a frame of noise, each pixel of which is a square of that side. The first starts at corner.
func enlarged(tile, side int, corner image.Point, seed uint64) *image.NRGBA {
	small, m := fixture.Noise(6, 6, seed), plain(tile, color.NRGBA{})
	for i := range 36 * side * side {
		x, y := i%(6*side), i/(6*side)
		m.SetNRGBA(corner.X+x, corner.Y+y, small.NRGBAAt(x/side, y/side))
	}
	return m
}

func TestEnlargedPixelArtIsStoredAtItsTrueSize(t *testing.T) {
	gltest.Context(t)
	nearest := fields{"filter": "nearest", "pivot": fields{"x": 3, "y": 5}}
	frames := func(side int, corners ...image.Point) (all []*image.NRGBA) {
		for i, corner := range corners {
			all = append(all, enlarged(41, side, corner, uint64(i)))
		}
		return all
	}
	out := compactLayers(t, Defaults(),
		strip("whole", nearest, frames(4, image.Pt(0, 0), image.Pt(8, 4))...),
		strip("shifted", nearest, frames(3, image.Pt(2, 1), image.Pt(5, 10))...),
		strip("slides", nearest, frames(4, image.Pt(0, 0), image.Pt(2, 2))...),
		strip("creeps", nearest, frames(4, image.Pt(0, 0), image.Pt(1, 0))...),
		strip("smooth", nil, frames(4, image.Pt(0, 0))...))
	for i, side := range []float64{4, 3, 2, 1, 1} {
		assert.Equal(t, side, max(out.after.Clips[i].TexelSize.X, 1), out.after.Clips[i].ID)
	}
	assert.Equal(t, atlasformat.Point{X: -1, Y: -2}, out.after.Clips[1].TexelOrigin)
	out.drawsTheSame(t, withoutMipmaps...)
	assert.Equal(t, tree(t, out.root), tree(t, compacted(t, find(t, out.root)[0], Defaults()).root))
}
