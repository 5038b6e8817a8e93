package compact

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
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

func TestPixelArtIsNotLeftEnlargedForACodecThatSavesNothing(t *testing.T) {
	art := strip("art", fields{"filter": "nearest"}, enlarged(41, 4, image.Pt(4, 4), 1))
	for name, change := range map[string]func(*Options){
		"no quality": nil, "a quality": func(o *Options) { o.Quality = 35 }, "a budget": func(o *Options) { o.Budget = 1 << 20 },
	} {
		out := compactLayers(t, with(change, atlasformat.BC7), art)
		assert.Equal(t, 4.0, out.after.Clips[0].TexelSize.X, name)
		assert.Equal(t, []quality.DB{quality.Equal, quality.Equal}, out.Clips[0].Quality, name)
		assert.Contains(t, fmt.Sprint(out.Notices), "has no", name)
	}
	among := compactLayers(t, with(nil, atlasformat.BC7), art, strip("large", nil, glow(128, 2, 0)...))
	assert.Equal(t, []atlasformat.Codec{atlasformat.BC7}, among.after.Manifest.Codecs())
	assert.GreaterOrEqual(t, among.Clips[0].Quality[1], quality.DB(pixelArtQuality))
}

func TestAdditivePixelArtMayLieOnBlack(t *testing.T) {
	art := enlarged(41, 4, image.Pt(6, 6), 1)
	for i := 3; i < len(art.Pix); i += 4 {
		art.Pix[i] = 255
	}
	out := compactLayers(t, Defaults(), strip("art", fields{"filter": "nearest", "blend": "additive"}, art))
	assert.Equal(t, 4.0, out.after.Clips[0].TexelSize.X)
}

func TestPlainDamageIsNamedWhereNoQualityWasAskedFor(t *testing.T) {
	out := compactLayers(t, with(nil, atlasformat.BC3), strip("grain", nil, fixture.Noise(16, 16, 1)), strip("flat", nil, plain(16, color.NRGBA{A: 255})))
	require.Len(t, out.Notices, 1)
	assert.Regexp(t, `plainly damaged.*grain \(\d+\.\d dB in bc3\)`, fmt.Sprint(out.Notices))
}
