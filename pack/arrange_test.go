package pack_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/pack"
)

func TestArrangeKeepsSpacingAndAlignment(t *testing.T) {
	o := with(pack.Tight(), func(o *pack.Options) { o.Extrude, o.Padding, o.Border, o.MaxWidth, o.MaxHeight = 1, 2, 3, 50, 50 })
	var sizes []image.Point
	for i := range 30 {
		sizes = append(sizes, image.Pt(4+i*4%20, 4+i*8%28))
	}
	a, err := pack.Arrange(ctx, sizes, o)
	require.NoError(t, err)
	var r pack.Result
	for _, page := range a.Pages {
		r.Pages = append(r.Pages, &image.NRGBA{Rect: image.Rectangle{Max: page}})
	}
	for i, at := range a.Positions {
		assert.Zero(t, at.X%4+at.Y%4)
		r.Sprites = append(r.Sprites, pack.Placement{Page: at.Page, X: at.X, Y: at.Y, Width: sizes[i].X, Height: sizes[i].Y})
	}
	requireSpacing(t, &r, o)
}

func TestArrangePrefersTheSquarerPage(t *testing.T) {
	corpus.Long(t)
	a, err := pack.Arrange(ctx, slices.Repeat([]image.Point{{10, 10}}, 144), bare())
	require.NoError(t, err)
	assert.Equal(t, []image.Point{{120, 120}}, a.Pages)

	// A strip would hold 101 with no waste, but 1% more area is near enough.
	a, err = pack.Arrange(ctx, slices.Repeat([]image.Point{{10, 10}}, 101), bare())
	require.NoError(t, err)
	assert.ElementsMatch(t, []int{60, 170}, []int{a.Pages[0].X, a.Pages[0].Y})
}

func TestArrangeErrors(t *testing.T) {
	attempt := func(o pack.Options, sizes ...image.Point) error {
		a, err := pack.Arrange(ctx, sizes, o)
		assert.Nil(t, a)
		return err
	}
	requireError(t, attempt(pack.Options{}, image.Pt(1, 1)), pack.ErrInvalidOptions, "Method")
	requireError(t, attempt(bare()), pack.ErrInvalidInput, "no rectangles")
	requireError(t, attempt(bare(), image.Pt(1, 1), image.Pt(0, 1)), pack.ErrInvalidInput, "rectangle 1")
	requireError(t, attempt(pack.Tight(), image.Pt(4095, 1)), pack.ErrOverflow, "rectangle 0")
	requireError(t, attempt(pack.Tight(), image.Pt(math.MaxInt, 1)), pack.ErrOverflow, "rectangle 0")
	requireError(t, attempt(pack.Kurot(), image.Pt(2000, 2000), image.Pt(99, 99)), pack.ErrOverflow, "one page")
}
