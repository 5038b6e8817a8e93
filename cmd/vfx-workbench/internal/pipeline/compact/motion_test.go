package compact

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestVectorsAreTrimmedSharedAndDrawTheSame(t *testing.T) {
	gltest.Context(t)
	back := fixture.Sliding("back")
	back.Fields["direction"] = "pingpong"
	out := compactLayers(t, Defaults(), fixture.Sliding("box"), back, strip("still", nil, spot(32, image.Rect(4, 4, 9, 9), 1)))
	out.drawsTheSame(t, withoutMipmaps...)

	fields := out.after.Clips[0].Motion.Fields
	assert.Equal(t, image.Rect(0, 2, 8, 6), fields[0].Placed())
	assert.Equal(t, fields[0], fields[1], "equal vectors are stored once")
	assert.Equal(t, image.Pt(1, 1), fields[2].Placed().Size())
	assert.LessOrEqual(t, out.MotionBytes, int64(4*9*5))

	again := compacted(t, find(t, out.root)[0], Defaults())
	assert.Equal(t, tree(t, out.root), tree(t, again.root))
}

func TestVectorsShrinkWithTheirClipAndServeEveryCodec(t *testing.T) {
	gltest.Context(t)
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }, atlasformat.BC7), fixture.Sliding("box"))
	for _, codec := range []atlasformat.Codec{"", atlasformat.BC7} {
		atlas := out.in(t, codec)
		// At mix 0.4 the box has gone 3.2 px. A cross-fade would leave it at 60% and 40% on each side of x = 12.
		shot := shots(t, atlas, 0, render.Options{Scale: 1, CrossFade: true})[0]
		assert.Greater(t, shot.RGBAAt(10, 16).A, uint8(235), codec)
		assert.Greater(t, shot.RGBAAt(12, 16).A, uint8(235), codec)
		assert.Less(t, shot.RGBAAt(5, 16).A, uint8(20), codec)
		assert.Equal(t, atlas.TextureBytes(), out.Memory(footprint.Form{Codec: codec}))
	}
}

func TestABudgetCountsTheVectors(t *testing.T) {
	layer, form := fixture.Sliding("box"), footprint.Form{Mipmaps: true}
	whole := compactLayers(t, with(func(o *Options) { o.Scale = 1 }), layer)
	require.Positive(t, whole.MotionBytes)
	budget := whole.Memory(form) - 1
	out := compactLayers(t, with(func(o *Options) { o.Budget = budget }), layer)
	assert.LessOrEqual(t, form.Of(out.after), budget)
}

func TestOldPagesOfVectorsAreRemoved(t *testing.T) {
	root, layer := t.TempDir(), fixture.Sliding("box")
	pages := func() int {
		_, err := attempt(t, write(t, layer), root, Defaults())
		require.NoError(t, err)
		found, err := filepath.Glob(filepath.Join(root, "*", "*"+atlasformat.MotionSuffix))
		require.NoError(t, err)
		return len(found)
	}
	assert.Equal(t, 1, pages())
	layer.Motion = nil
	assert.Zero(t, pages())
}
