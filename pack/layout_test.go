package pack_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
)

func layoutOf(t *testing.T, o pack.Options, sprites ...pack.Sprite) *pack.Layout {
	t.Helper()
	l, err := pack.NewLayout(o)
	require.NoError(t, err)
	require.NoError(t, l.Add(ctx, sprites...))
	return l
}

// byHand returns a layout with a (8x4) at 1,1 and b (4x4) at 20,1, on pages of
// at most 32x32 with a border of 1 and padding of 2.
func byHand(t *testing.T) *pack.Layout {
	t.Helper()
	o := with(bare(), func(o *pack.Options) { o.MaxWidth, o.MaxHeight, o.Padding, o.Border = 32, 32, 2, 1 })
	l := layoutOf(t, o, solid("a", 8, 4), solid("b", 4, 4))
	require.False(t, l.Manual())
	require.NoError(t, l.Move("b", 0, 20, 1))
	require.NoError(t, l.Move("a", 0, 1, 1))
	require.True(t, l.Manual())
	return l
}

func placed(l *pack.Layout, name string) pack.Placement { return byName(l.Placements())[name] }

func TestMoveGrowsThePageAndKeepsPadding(t *testing.T) {
	l := byHand(t)
	assert.Equal(t, []pack.PageInfo{{Width: 25, Height: 6, Fill: 48.0 / 150}}, l.Pages())
	require.NoError(t, l.Move("b", 0, 27, 27))
	assert.Equal(t, []pack.PageInfo{{Width: 32, Height: 32, Fill: 48.0 / 1024}}, l.Pages())

	for reason, to := range map[string][3]int{
		`within 2 px of "a"`:         {0, 10, 1},
		"maximum page size of 32x32": {0, 28, 27},
		"at least 1":                 {0, 20, 0},
		"there is no page 2":         {2, 1, 1},
	} {
		requireError(t, l.CheckMove("b", to[0], to[1], to[2]), pack.ErrRefused, reason)
		requireError(t, l.Move("b", to[0], to[1], to[2]), pack.ErrRefused, reason)
	}
	require.NoError(t, l.CheckMove("b", 0, 11, 1))
	assert.Equal(t, image.Pt(27, 27), rectOf(placed(l, "b")).Min)
	requireError(t, l.Move("c", 0, 1, 1), pack.ErrInvalidInput, `"c"`)
}

func TestRename(t *testing.T) {
	l := byHand(t)
	require.NoError(t, l.Rename(ctx, "a", "z"))
	assert.Equal(t, image.Rect(1, 1, 9, 5), rectOf(placed(l, "z")))
	requireError(t, l.Rename(ctx, "z", "b"), pack.ErrInvalidInput, "used twice")
	requireError(t, l.Rename(ctx, "z", ""), pack.ErrInvalidInput, "empty")
	requireError(t, l.Rename(ctx, "a", "c"), pack.ErrInvalidInput, "no sprite")
	require.True(t, l.Undo())
	assert.Equal(t, "a", l.Sprites()[0].Name)

	l = layoutOf(t, pack.Kurot(), solid("a", 4, 4), solid("b", 4, 4))
	requireError(t, l.Rename(ctx, "a", "+1"), pack.ErrInvalidInput, "plain name")
	require.NoError(t, l.Rename(ctx, "a", "z"))
	want, err := pack.Pack(ctx, l.Sprites(), pack.Kurot())
	require.NoError(t, err)
	assert.ElementsMatch(t, want.Sprites, l.Placements(), "it is still what Pack gives")
}

func TestSwap(t *testing.T) {
	l := byHand(t)
	require.NoError(t, l.Swap("a", "b"))
	assert.Equal(t, image.Rect(20, 1, 28, 5), rectOf(placed(l, "a")))
	assert.Equal(t, image.Rect(1, 1, 5, 5), rectOf(placed(l, "b")))

	require.NoError(t, l.Move("b", 0, 14, 1))
	const refused = `sprite "b": it cannot swap with "a": it would overlap "a"`
	requireError(t, l.Swap("a", "b"), pack.ErrRefused, refused)
	requireError(t, l.Swap("b", "a"), pack.ErrRefused, refused)
}

func TestARefusalTellsAnOverlapFromAGap(t *testing.T) {
	for cause, spacing := range map[string][2]int{"padding": {4, 0}, "the extrusion of both": {0, 2}, "padding and the extrusion of both": {2, 1}} {
		l := layoutOf(t, with(bare(), func(o *pack.Options) { o.Padding, o.Extrude = spacing[0], spacing[1] }), solid("a", 8, 4), solid("b", 4, 4))
		require.NoError(t, l.Move("a", 0, 50, 50))
		for _, at := range []image.Point{{58, 50}, {61, 50}, {46, 50}, {50, 54}} {
			requireError(t, l.Move("b", 0, at.X, at.Y), pack.ErrRefused, `it would come within 4 px of "a", the gap for `+cause)
		}
		for _, at := range []image.Point{{57, 53}, {47, 47}} {
			requireError(t, l.Move("b", 0, at.X, at.Y), pack.ErrRefused, `it would overlap "a"`)
		}
	}
}

func TestRotate(t *testing.T) {
	l := byHand(t)
	require.NoError(t, l.Rotate("a"))
	assert.True(t, placed(l, "a").Rotated)
	assert.Equal(t, image.Rect(1, 1, 5, 9), rectOf(placed(l, "a")))

	require.NoError(t, l.Move("b", 0, 7, 1))
	requireError(t, l.Rotate("a"), pack.ErrRefused, `"b"`)
	requireError(t, layoutOf(t, pack.Kurot(), solid("a", 1, 2)).Rotate("a"), pack.ErrRefused, "never rotates")
}

func TestMoveToPage(t *testing.T) {
	l := byHand(t)
	require.NoError(t, l.MoveToPage("b", 1))
	assert.Equal(t, 1, placed(l, "b").Page)
	assert.Len(t, l.Pages(), 2)
	require.NoError(t, l.MoveToPage("b", 0))
	assert.Len(t, l.Pages(), 1)

	require.NoError(t, l.Add(ctx, solid("full", 30, 30)))
	requireError(t, l.MoveToPage("a", 1), pack.ErrRefused, "no free space")
	requireError(t, layoutOf(t, pack.Kurot(), solid("a", 1, 1)).MoveToPage("a", 1), pack.ErrRefused, "only one page")
}

func TestManualLayoutAddsIntoFreeSpace(t *testing.T) {
	l := byHand(t)
	before := l.Placements()
	require.NoError(t, l.Add(ctx, solid("c", 7, 4)))
	assert.Equal(t, before, l.Placements()[:2])
	assert.Equal(t, image.Pt(11, 1), rectOf(placed(l, "c")).Min)
	requireError(t, l.Add(ctx, solid("d", 1, 1), solid("a", 1, 1)), pack.ErrInvalidInput, "twice")
	assert.Len(t, l.Sprites(), 3)
}

func TestAliasesMoveTogetherAndOutliveTheirOwner(t *testing.T) {
	a := solid("a", 2, 2)
	l := layoutOf(t, bare(), a, renamed(a, "twin"))
	require.NoError(t, l.Move("twin", 0, 2, 0))
	assert.Equal(t, 2, placed(l, "a").X)
	assert.InDelta(t, 0.5, l.Pages()[0].Fill, 0)

	require.NoError(t, l.Remove("a"))
	assert.Equal(t, []pack.Placement{{Name: "twin", X: 2, Width: 2, Height: 2, OriginalWidth: 2, OriginalHeight: 2}}, l.Placements())
	require.NoError(t, l.Remove("twin"))
	assert.Empty(t, l.Pages())
	assert.False(t, l.Manual())
}

func TestWhatDropsManualPositions(t *testing.T) {
	for name, c := range map[string]struct {
		drops  bool
		change func(*pack.Options)
	}{
		"padding":       {true, func(o *pack.Options) { o.Padding = 0 }},
		"border":        {true, func(o *pack.Options) { o.Border = 0 }},
		"extrusion":     {true, func(o *pack.Options) { o.Extrude = 1 }},
		"trim":          {true, func(o *pack.Options) { o.Trim = false }},
		"trim margin":   {true, func(o *pack.Options) { o.TrimMargin = 1 }},
		"rotation":      {true, func(o *pack.Options) { o.Rotate = true }},
		"page size":     {false, func(o *pack.Options) { o.MaxWidth = 64 }},
		"power of two":  {false, func(o *pack.Options) { o.PowerOfTwo = true }},
		"hidden colour": {false, func(o *pack.Options) { o.HiddenColor = pack.HiddenBleed }},
	} {
		l := byHand(t)
		require.NoError(t, l.SetOptions(ctx, with(l.Options(), c.change)))
		assert.Equal(t, !c.drops, l.Manual(), name)
		assert.Equal(t, !c.drops, placed(l, "b").X == 20, name)
	}

	l := byHand(t)
	require.NoError(t, l.AutoPack(ctx))
	assert.False(t, l.Manual())
	assert.Equal(t, mustPack(t, l.Options(), l.Sprites()...).Sprites, l.Placements())
}

func TestReorder(t *testing.T) {
	o := with(bare(), func(o *pack.Options) { o.ListOrder, o.MaxWidth = true, 4 })
	l := layoutOf(t, o, solid("a", 4, 1), solid("b", 4, 2), solid("c", 4, 3))
	require.NoError(t, l.Reorder(ctx, "c", 0))
	assert.Equal(t, "c", l.Sprites()[0].Name)
	assert.Equal(t, []int{0, 3, 4}, []int{placed(l, "c").Y, placed(l, "a").Y, placed(l, "b").Y})
	requireError(t, l.Reorder(ctx, "c", 3), pack.ErrRefused, "0 to 2")

	require.NoError(t, l.Remove("a"))
	require.NoError(t, l.Reorder(ctx, "c", 1))
	assert.Equal(t, "b", l.Sprites()[0].Name)
	assert.Equal(t, 4, placed(l, "b").Y, "a manual layout stays")
}

func TestANewStepEndsRedoAndANullStepIsNone(t *testing.T) {
	l := byHand(t)
	require.NoError(t, l.Remove("a"))
	require.True(t, l.Undo())
	require.NoError(t, l.Move("a", 0, 1, 1))
	require.NoError(t, l.SetOptions(ctx, l.Options()))
	assert.True(t, l.CanRedo())
	require.NoError(t, l.Move("a", 0, 2, 1))
	assert.False(t, l.CanRedo())
	assert.False(t, l.Redo())
}

func TestUndoIsBounded(t *testing.T) {
	l := layoutOf(t, bare(), solid("a", 1, 1))
	for x := range 1200 {
		require.NoError(t, l.Move("a", 0, x+1, 0))
	}
	for l.CanUndo() {
		l.Undo()
	}
	assert.Equal(t, 200, placed(l, "a").X)
}

func TestStepsOfALayoutHoldNoPixels(t *testing.T) {
	o := pack.Tight()
	l, err := pack.NewLayout(o)
	require.NoError(t, err)
	art := fixture.Noise(1024, 1024, 1)
	require.NoError(t, l.Add(t.Context(), pack.Sprite{Name: "a", Image: art}))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for step := range 10 {
		o.Padding, o.TrimMargin = step+1, step%3
		require.NoError(t, l.SetOptions(t.Context(), o))
	}
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(len(art.Pix)))

	whole, err := l.Render(t.Context())
	require.NoError(t, err)
	page, err := l.RenderPage(t.Context(), 0)
	require.NoError(t, err)
	assert.Equal(t, whole.Pages[0], page)
	_, err = l.RenderPage(t.Context(), 1)
	assert.ErrorIs(t, err, pack.ErrInvalidInput)
}
