package compact

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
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
func onALinearHost(t *testing.T, before, after *loader.Atlas, clip int) float64 {
	drawn := func(atlas *loader.Atlas) (pix []byte) {
		atlas, err := atlas.Prepare(loader.Preparation{Linear: true}) // which gives the camera gpu.Options.Linear
		require.NoError(t, err)
		for _, shot := range shots(t, atlas, clip, render.Options{Scale: 1, Background: &black}) {
			pix = append(pix, shot.Pix...)
		}
		return pix
	}
	var squares, values float64
	want, got := drawn(before), drawn(after)
	for i := 0; i < len(want); i += 4 {
		if [3]byte(want[i:]) != [3]byte{} || [3]byte(got[i:]) != [3]byte{} {
			for c := i; c < i+3; c++ {
				squares, values = squares+math.Pow(float64(want[c])-float64(got[c]), 2), values+1
			}
		}
	}
	return 10 * math.Log10(255*255*values/squares)
}

func TestALinearHostDrawsTheReportedQuality(t *testing.T) {
	gltest.Context(t)
	out := compactLayers(t, with(func(o *Options) { o.Linear, o.Quality = true, 33 }, atlasformat.BC7), added()...)
	for i, clip := range out.Clips {
		assert.Less(t, clip.Scale, 0.7)
		for form, codec := range []atlasformat.Codec{"", atlasformat.BC7} {
			drawn := onALinearHost(t, out.before, out.in(t, codec), i)
			assert.InDelta(t, float64(clip.Quality[form]), drawn, 0.2, "%s in %q", clip.ID, codec)
			assert.Greater(t, drawn, 32.9)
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
