package compact

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// added returns additive clips, whose whole picture shows over black: one of each kind of alpha.
func added() []fixture.Layer {
	multiplied := glow(64, 2, 0.3)
	for _, m := range multiplied {
		texel.Premultiply(m.Pix, false)
	}
	return []fixture.Layer{
		strip("straight", fields{"blend": "additive"}, glow(61, 2, 0.3)...),
		strip("multiplied", fields{"blend": "additive", "alpha": "premultiplied"}, multiplied...),
	}
}

// onALinearHost returns the quality of an additive clip by the renderer's own pictures.
func onALinearHost(t *testing.T, before, after *loader.Atlas, clip int) quality.DB {
	drawn := func(atlas *loader.Atlas) frame.Clip {
		atlas, err := atlas.Prepare(loader.Preparation{Linear: true}) // which gives the camera gpu.Options.Linear
		require.NoError(t, err)
		return asDrawn(t, atlas, clip)
	}
	q, err := quality.Measure(t.Context(), drawn(before), drawn(after), false)
	require.NoError(t, err)
	return q
}

func TestALinearHostDrawsTheReportedQuality(t *testing.T) {
	gltest.Context(t)
	out := compactLayers(t, with(func(o *Options) { o.Linear, o.Quality = true, 33 }, atlasformat.BC7), added()...)
	for i, clip := range out.Clips {
		assert.Less(t, clip.Scale, 0.7)
		for form, codec := range []atlasformat.Codec{"", atlasformat.BC7} {
			drawn := onALinearHost(t, out.before, out.in(t, codec), i)
			assert.InDelta(t, errorOf(clip.Quality[form]), errorOf(drawn), 0.12, "%s in %q", clip.ID, codec)
			assert.Greater(t, drawn, quality.DB(32.5))
		}
	}
}

func TestFramesAreFittedToTheirHost(t *testing.T) {
	gltest.Context(t)
	plain := compactLayers(t, with(func(o *Options) { o.Scale = 0.25 }), added()...)
	linear := compactLayers(t, with(func(o *Options) { o.Linear, o.Scale = true, 0.25 }), added()...)
	assert.False(t, linear.after.Manifest.LinearBlocks)
	for i, clip := range linear.Clips {
		assert.Greater(t, onALinearHost(t, linear.before, linear.after, i), onALinearHost(t, plain.before, plain.after, i)+1, clip.ID)
	}
}
