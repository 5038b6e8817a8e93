package compact

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestEmptinessFollowsAlphaAndBlend(t *testing.T) {
	gltest.Context(t)
	hidden := color.NRGBA{0, 80, 0, 0}
	for _, c := range []struct {
		alpha, blend string
		ground       color.NRGBA
		empty        bool
	}{
		{"straight", "alpha", hidden, true}, {"straight", "alpha", black, false},
		{"straight", "additive", hidden, true}, {"straight", "additive", black, true},
		{"premultiplied", "alpha", color.NRGBA{}, true}, {"premultiplied", "alpha", hidden, false}, {"premultiplied", "alpha", black, false},
		{"premultiplied", "additive", hidden, false}, {"premultiplied", "additive", black, true},
	} {
		frame := over(plain(32, c.ground), image.Rect(10, 12, 14, 19), red)
		out := compactLayers(t, Defaults(), strip("a", fields{"alpha": c.alpha, "blend": c.blend}, frame))
		want := frame.Rect
		if c.empty {
			want = image.Rect(8, 8, 16, 20)
		}
		f := out.frames("a")[0]
		assert.Equal(t, want, f.Placed(), c)
		assert.Equal(t, frame.Pix[:4], out.after.Layers[0].Pixels[:4], "an empty pixel that is kept keeps its colour")
		out.drawsTheSame(t, render.Options{Scale: 2})
	}
}

func TestMipLevelsSetTheAlignment(t *testing.T) {
	layer := strip("a", nil, fixture.Box(30, 30, image.Rect(10, 13, 14, 29), red), fixture.Box(30, 30, image.Rect(3, 3, 20, 8), red))
	for levels, want := range []image.Rectangle{image.Rect(9, 12, 15, 30), image.Rect(8, 12, 16, 30), image.Rect(8, 12, 16, 30), image.Rect(8, 8, 16, 30)} {
		o := Defaults()
		o.MipLevels = levels
		out := compactLayers(t, o, layer)
		assert.Equal(t, want, out.frames("a")[0].Placed())
		for _, f := range out.frames("a") {
			assert.Zero(t, (f.X|f.Y|out.PageSize.X|out.PageSize.Y)%o.block())
		}
	}
}

func TestFramesAreSharedOnlyWhereTheyDrawTheSame(t *testing.T) {
	gltest.Context(t)
	at := func(x, y int) *image.NRGBA { return spot(32, image.Rect(x, y, x+6, y+6), 1) }
	on := func(ground color.NRGBA) *image.NRGBA { return over(plain(32, ground), image.Rect(9, 9, 15, 15), red) }
	additive := fields{"blend": "additive"}
	for name, c := range map[string]struct {
		first, second             *image.NRGBA
		firstFields, secondFields fields
		stored                    int
	}{
		"equal":                  {at(9, 9), at(9, 9), nil, nil, 1},
		"moved":                  {at(9, 9), at(14, 19), nil, nil, 1},
		"moved to the edge":      {at(9, 9), at(0, 9), nil, nil, 2},
		"moved from the edge":    {at(0, 9), at(9, 9), nil, nil, 2},
		"moved along the edge":   {at(0, 9), at(0, 18), nil, nil, 1},
		"one pixel off":          {at(9, 9), over(at(9, 9), image.Rect(11, 11, 12, 12), red), nil, nil, 2},
		"hidden colour":          {on(color.NRGBA{}), on(color.NRGBA{G: 200}), nil, nil, 1},
		"other alpha mode":       {at(9, 9), at(9, 9), nil, fields{"alpha": "premultiplied"}, 2},
		"other blend":            {at(9, 9), at(9, 9), additive, nil, 1},
		"other filter":           {at(9, 9), at(9, 9), nil, fields{"filter": "nearest"}, 1},
		"black, both additive":   {on(black), on(color.NRGBA{}), additive, additive, 1},
		"black that would cover": {on(black), on(color.NRGBA{}), additive, nil, 2},
		"blank in any mode":      {plain(32, black), plain(16, color.NRGBA{}), additive, fields{"alpha": "premultiplied"}, 1},
	} {
		out := compactLayers(t, Defaults(), strip("a", c.firstFields, c.first), strip("b", c.secondFields, c.second))
		assert.Equal(t, [2]int{2, c.stored}, [2]int{out.Frames, out.Stored}, name)
		assert.Equal(t, c.stored == 1, out.frames("a")[0].Stored() == out.frames("b")[0].Stored(), name)
		out.drawsTheSame(t, render.Options{Scale: 3})
	}
}

func TestFrameLargerThanAPage(t *testing.T) {
	source, root := write(t, strip("big", nil, spot(64, image.Rect(9, 9, 20, 20), 1), plain(64, red))), filepath.Join(t.TempDir(), "out")
	_, err := attempt(t, source, root, within(63))
	require.Error(t, err)
	require.Equal(t, `fx.manifest.json: frame 1 of "big" needs 64x64 px even when trimmed, over the page size of 63x63; raise --max-size, or bake the clip with a smaller --tile`, wording.Vocabulary{Prefix: "--"}.Error(err))
	assert.NoDirExists(t, root)
	_, err = attempt(t, source, root, within(64))
	assert.NoError(t, err)
}
