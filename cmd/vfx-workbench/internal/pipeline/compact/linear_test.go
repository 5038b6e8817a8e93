package compact

import (
	"cmp"
	"image"
	"image/color"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/gpu"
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

// onALinearHost returns the quality of a bright clip by the renderer's own pictures, over a dark scene.
func onALinearHost(t *testing.T, before, after *loader.Atlas, index int) quality.DB {
	const dark = 16
	drawn := func(atlas *loader.Atlas) frame.Clip {
		clip := atlasformat.Clip{Width: atlas.Clips[index].Width, Height: atlas.Clips[index].Height, Alpha: atlasformat.Premultiplied, Blend: atlasformat.BlendAdditive}
		layer := loader.Layer{TileSize: clip.Width, GridCols: 1}
		for _, m := range shots(t, atlas, index, render.Options{Scale: 1, Exposure: new(0.0), Background: &color.NRGBA{dark, dark, dark, 255}}) {
			for i, v := range m.Pix { // the scene is taken off, or it would count as art
				m.Pix[i] = max(v, dark) - dark
			}
			clip.Frames = append(clip.Frames, atlasformat.Frame{Y: clip.Height * layer.GridRows, W: clip.Width, H: clip.Height})
			layer.Pixels, layer.GridRows = append(layer.Pixels, m.Pix...), layer.GridRows+1
		}
		return inWindowsOfAScaledClip(clip, layer)
	}
	q, err := quality.Measure(t.Context(), drawn(before), drawn(after), false)
	require.NoError(t, err)
	const calibration = 1.11 // by which the measure allows more error on a linear host
	return q + calibration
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

// smoke is grey, and mostly thin. Its densest part has that alpha.
func smoke(id string, most float64) fixture.Layer {
	frames := glow(96, 2, 0.25)
	for _, m := range frames {
		for p := range slices.Chunk(m.Pix, 4) {
			thickness := float64(p[3]) / 255
			copy(p, []byte{170, 175, 190, byte(most*thickness*thickness + 0.5)})
		}
	}
	return strip(id, nil, frames...)
}

func premultipliedHaze(most float64) fixture.Layer {
	haze := smoke("haze", most)
	texel.Premultiply(haze.Image.(*image.NRGBA).Pix, false)
	haze.Fields = fields{"alpha": "premultiplied"}
	return haze
}

func firstClip(atlas *loader.Atlas) frame.Clip {
	return frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}
}

// linearLoad takes the form that a linear renderer with those codecs would.
func linearLoad(t *testing.T, root string, codecs ...atlasformat.Codec) *loader.Atlas {
	atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS(root)), "fx", loader.Codecs(codecs...), loader.Prepare(gpu.Options{Linear: true}.Preparation()))
	require.NoError(t, err)
	return atlas
}

func TestALinearRendererDrawsDefaultBlocksAtTheirQuality(t *testing.T) {
	gltest.Context(t)
	out := compactLayers(t, with(func(o *Options) { o.Quality = 35 }, atlasformat.BC7), smoke("smoke", 255))
	converted := linearLoad(t, out.root, atlasformat.BC7)
	require.Equal(t, atlasformat.BC7, converted.Codec)
	assert.Empty(t, out.Notices)
	assert.Less(t, out.Clips[0].Scale, 0.9)

	assert.GreaterOrEqual(t, onALinearHost(t, out.before, converted, 0), out.Clips[0].Quality[1])

	expanded, err := quality.Expand(t.Context(), converted)
	require.NoError(t, err)
	var onHosts []quality.DB
	for _, linear := range []bool{false, true} {
		q, err := quality.Measure(t.Context(), firstClip(out.before), firstClip(expanded), linear)
		require.NoError(t, err)
		onHosts = append(onHosts, q)
	}
	assert.Less(t, onHosts[1], onHosts[0], "it is the linear renderer that sets this clip's scale")
	assert.Equal(t, onHosts[1], out.Clips[0].Quality[1])
	assert.GreaterOrEqual(t, onHosts[1], quality.DB(35))
}

func TestArtTooFaintToConvertKeepsItsBlocksForOtherRenderers(t *testing.T) {
	for name, goal := range map[string]func(*Options){
		"a quality": func(o *Options) { o.Quality = 35 },
		"a budget":  func(o *Options) { o.Budget = 1 << 20 },
		"a scale":   func(o *Options) { o.Scale = 0.9 },
		"no goal":   nil,
	} {
		out := compactLayers(t, with(goal, atlasformat.BC7), smoke("smoke", 255), smoke("haze", 6))
		out.in(t, atlasformat.BC7)
		assert.Empty(t, linearLoad(t, out.root, atlasformat.BC7).Codec, name)
		require.Len(t, out.Notices, 1, name)
		against := map[string]string{"a quality": "and not 35", "a scale": "when it is tried at a scale of 0.90"}[name]
		against = cmp.Or(against, "when it is tried at a scale of 1.00")
		assert.Regexp(t, "fx/haze reaches only .* on a linear renderer, "+against+". So such a renderer takes the atlas's PNG pages", out.Notices[0].String(), name)
		assert.GreaterOrEqual(t, out.Clips[1].Quality[1], quality.DB(35), name)
		assert.Regexp(t, `(?s)"version": 2,.*"srgbOnly": \["bc7"\]`, tree(t, out.root)[manifestName], name)
	}
}

func TestACodecThatFallsShortOnlyWhenConvertedStaysForOtherRenderers(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Quality = 35 }, atlasformat.BC7, atlasformat.BC3), smoke("smoke", 255))
	out.in(t, atlasformat.BC3)
	assert.Equal(t, atlasformat.BC7, linearLoad(t, out.root, atlasformat.BC3, atlasformat.BC7).Codec)
	assert.Empty(t, linearLoad(t, out.root, atlasformat.BC3).Codec)
	require.Len(t, out.Notices, 1)
	assert.Contains(t, out.Notices[0].String(), "in bc3 on a linear renderer, and not 35. So such a renderer, unless it has bc7, takes the atlas's PNG pages")
}

func TestALinearRendererIsServedWhenNoCodecIsLeft(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Quality = 38 }, atlasformat.BC3), smoke("smoke", 255), strip("noise", nil, fixture.Noise(32, 32, 1)))
	require.Empty(t, out.after.Manifest.Codecs())
	drawn, err := quality.Measure(t.Context(), firstClip(out.before), firstClip(out.after), true)
	require.NoError(t, err)
	assert.Less(t, out.Clips[0].Scale, 1.0)
	assert.GreaterOrEqual(t, drawn, quality.DB(38))
}

func TestACodecThatFailsEverywhereTakesNoOtherWithIt(t *testing.T) {
	for _, codecs := range [][]atlasformat.Codec{{atlasformat.BC7, atlasformat.BC3}, {atlasformat.BC3, atlasformat.BC7}} {
		out := compactLayers(t, with(func(o *Options) { o.Quality = 35 }, codecs...), smoke("haze", 6))
		assert.Equal(t, []atlasformat.Codec{atlasformat.BC7}, out.after.Manifest.Codecs())
		assert.Empty(t, out.after.Manifest.ConvertibleCodecs())
	}
}

func TestATintedHazeKeepsItsColourInBC7(t *testing.T) {
	out := compactLayers(t, with(nil, atlasformat.BC7), smoke("haze", 30))
	q, err := quality.Expand(t.Context(), out.in(t, atlasformat.BC7))
	require.NoError(t, err)
	reached, err := quality.Measure(t.Context(), firstClip(out.before), firstClip(q), false)
	require.NoError(t, err)
	assert.Greater(t, reached, quality.DB(39))
}

func TestALinearRendererKeepsItsBlocksWhereABudgetComesToNoMore(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Budget = 6 << 10 }, atlasformat.BC7), smoke("haze", 30), strip("noise", nil, fixture.Noise(128, 128, 1)))
	assert.Equal(t, atlasformat.BC7, linearLoad(t, out.root, atlasformat.BC7).Codec)
	assert.Empty(t, out.Notices)
}

func TestAScaledHazeKeepsItsColourAsPNGOnALinearRenderer(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.4 }), smoke("haze", 14))
	drawn, err := quality.Measure(t.Context(), firstClip(out.before), firstClip(out.after), true)
	require.NoError(t, err)
	assert.Greater(t, drawn, quality.DB(34))
}

func TestRestoredColoursMultiplyToTheSameBytes(t *testing.T) {
	canvas := image.Pt(256, 256)
	fitted := resample.Patch{Image: texel.NewImage(canvas.X, canvas.Y), Canvas: canvas}
	art := fitted.Cut(fitted.Rect())
	for i := range canvas.X * canvas.Y {
		copy(fitted.Pix[4*i:], []byte{byte(i), byte(i), byte(i), byte(i >> 8)})
		copy(art.Pix[4*i:], []byte{0, 100, 255, 255})
	}
	want := slices.Clone(fitted.Pix)
	restoreColors(fitted, art)
	assert.Equal(t, []byte{0, 100, 127, 1}, fitted.Row(1, 0, 1))
	texel.Premultiply(want, false)
	texel.Premultiply(fitted.Pix, false)
	assert.Equal(t, want, fitted.Pix)
}

func TestAHazeDoesNotHoldABudgetDown(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Budget = 12 << 10 }, atlasformat.BC7), smoke("haze", 14), smoke("smoke", 255))
	assert.Less(t, out.Clips[0].Scale, 1.0)
	assert.Greater(t, out.Holds, quality.DB(33))
}

func TestAPremultipliedHazeDoesNotHoldABudgetDown(t *testing.T) {
	haze := premultipliedHaze(14)
	out := compactLayers(t, with(func(o *Options) { o.Budget = 12 << 10 }, atlasformat.BC7), haze, smoke("smoke", 255))
	assert.Greater(t, out.Clips[1].Quality[1], quality.DB(33))
}

func TestALinearRendererIsNotLeftAWorseCodecThanTheOneKeptFromIt(t *testing.T) {
	haze := smoke("haze", 28)
	for p := range slices.Chunk(haze.Image.(*image.NRGBA).Pix, 4) {
		copy(p, []byte{30, 200, 60})
	}
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }, atlasformat.BC7, atlasformat.BC3), haze)
	assert.Len(t, out.after.Manifest.Codecs(), 2)
	assert.Empty(t, out.after.Manifest.ConvertibleCodecs())
}

func TestKeepingAHazeConvertibleDoesNotEatALargerBudget(t *testing.T) {
	haze := premultipliedHaze(24)
	for _, budget := range []int64{12 << 10, 16 << 10, 24 << 10} {
		out := compactLayers(t, with(func(o *Options) { o.Budget = budget }, atlasformat.BC7), haze, smoke("smoke", 255))
		assert.Greater(t, out.Holds, quality.Good, budget)
	}
}

func TestALinearRendererKeepsItsBlocksWhereThePNGWouldSpoilAnotherClip(t *testing.T) {
	sparks := strip("sparks", fields{"blend": "additive"}, fixture.Noise(64, 64, 1))
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }, atlasformat.BC7), smoke("haze", 14), sparks)
	assert.Equal(t, []atlasformat.Codec{atlasformat.BC7}, out.after.Manifest.ConvertibleCodecs())
}

func TestAClipKeepsItsOwnQualityWhenAnotherCostsLinearRenderersTheirBlocks(t *testing.T) {
	fire := glow(96, 2, 0.3)
	for _, m := range fire { // on black, which is filtered differently as light
		for p := range slices.Chunk(m.Pix, 4) {
			copy(p, []byte{p[3], p[3] / 2, 0, 255})
		}
	}
	out := compactLayers(t, with(func(o *Options) {
		o.Scale, o.Own = 0.9, map[string]atlasformat.Ship{"fx/fire": {Quality: 30}}
	}, atlasformat.BC7), smoke("haze", 6), strip("fire", fields{"blend": "additive"}, fire...))
	require.Empty(t, out.after.Manifest.ConvertibleCodecs())
	assert.GreaterOrEqual(t, slices.Min(out.Clips[1].Quality), quality.DB(30))
}
