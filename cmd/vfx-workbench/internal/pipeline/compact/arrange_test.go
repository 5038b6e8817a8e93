package compact

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/pack"
)

func piecesOf(sizes []image.Point) (pieces []*piece) {
	for _, size := range sizes {
		pieces = append(pieces, &piece{Image: texel.Image{Width: size.X, Height: size.Y}})
	}
	return pieces
}

// fill arranges the sizes, and returns the share of the array that they cover.
func fill(t *testing.T, sizes []image.Point, side int) (share float64, pages int) {
	t.Helper()
	pieces := piecesOf(sizes)
	size, pages, err := arrange(t.Context(), pieces, 0, within(side))
	require.NoError(t, err)
	require.LessOrEqual(t, max(size.X, size.Y), side)
	rect := func(p *piece) image.Rectangle { return image.Rectangle{Max: p.size()}.Add(p.at) }
	var covered int64
	for i, p := range pieces {
		require.True(t, p.page < pages && rect(p).In(image.Rectangle{Max: size}))
		require.False(t, slices.ContainsFunc(pieces[:i], func(q *piece) bool { return p.page == q.page && rect(p).Overlaps(rect(q)) }))
		covered += area(p.size())
	}
	return float64(covered) / float64(area(size)*int64(pages)), pages
}

func TestEqualFramesWasteNothing(t *testing.T) {
	corpus.Long(t)
	for n := 1; n <= 23; n++ {
		share, _ := fill(t, slices.Repeat([]image.Point{{100, 60}}, n), 256)
		assert.Equal(t, 1.0, share, "%d frames", n)
	}
}

func TestPagesAreEvenedOut(t *testing.T) {
	corpus.Long(t)
	rng := rand.New(rand.NewPCG(1, 2))
	sizes := make([]image.Point, 70) // a little over one page, so two full ones would be half empty
	for i := range sizes {
		sizes[i] = image.Pt(24+4*rng.IntN(22), 24+4*rng.IntN(22))
	}
	share, pages := fill(t, sizes, 512)
	assert.Greater(t, pages, 1)
	assert.Greater(t, share, 0.93)
}

func TestMorePagesMustBeWorthIt(t *testing.T) {
	corpus.Long(t)
	_, pages := fill(t, slices.Repeat([]image.Point{{8, 8}}, 199), 80)
	assert.Equal(t, 2, pages, "a page for each would save half a percent")

	sizes := slices.Repeat([]image.Point{{8, 8}}, 300)
	s := search{step: 1, best: &pack.Arrangement{Pages: slices.Repeat([]image.Point{{20, 20}}, 76)}}
	assert.True(t, s.better(&pack.Arrangement{Pages: sizes[:webGL2Slices]}))
	assert.False(t, s.better(&pack.Arrangement{Pages: sizes[:webGL2Slices+1]}))
}

func TestMorePagesThanTheLoaderTakes(t *testing.T) {
	corpus.Long(t)
	_, _, err := arrange(t.Context(), piecesOf(slices.Repeat([]image.Point{{4, 4}}, 2049)), 0, within(4))
	assert.ErrorContains(t, err, "2049 pages of 4x4 px, past the limit of 2048")
}

func TestArrangingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := arrange(ctx, piecesOf([]image.Point{{8, 8}, {4, 12}}), 0, Defaults())
	assert.ErrorIs(t, err, context.Canceled)
}
