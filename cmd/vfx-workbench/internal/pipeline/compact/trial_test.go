package compact

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func scalesIn(r Result) (scales []float64) {
	for _, clip := range r.Clips {
		scales = append(scales, clip.Scale)
	}
	return scales
}

func TestAScaleShrinksAllButPixelArt(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }), effects()...)
	assert.Equal(t, []float64{0.5, 31.0 / 61, 1}, scalesIn(out.Result))
	assert.Equal(t, atlasformat.Point{X: 2, Y: 2}, out.after.Clips[0].TexelSize)
	assert.Equal(t, quality.Equal, out.Clips[2].Quality[0])
	assert.Contains(t, tree(t, out.root)[manifestName], `"version": 2`)

	again := compacted(t, find(t, out.root)[0], Defaults())
	assert.Equal(t, tree(t, out.root), tree(t, again.root), "compacting a scaled atlas loses no more")
	whole := compactLayers(t, with(func(o *Options) { o.Scale = 1 }), effects()...)
	assert.NotContains(t, tree(t, whole.root)[manifestName], "version")
}

func TestAQualityGivesEachClipTheSmallestScaleThatReachesItInEveryForm(t *testing.T) {
	for _, codecs := range [][]atlasformat.Codec{nil, {atlasformat.BC7, atlasformat.BC3}} {
		out := compactLayers(t, with(func(o *Options) { o.Quality = 32 }, codecs...), effects()[:2]...)
		assert.Equal(t, codecs, out.after.Manifest.Codecs())
		assert.Less(t, out.Clips[0].Scale, out.Clips[1].Scale)
		for i, clip := range out.Clips {
			assert.GreaterOrEqual(t, slices.Min(clip.Quality), quality.DB(32))
			smaller := compactLayers(t, with(func(o *Options) { o.Scale = clip.Scale - 1.0/60 }, codecs...), effects()[:2]...)
			assert.Less(t, slices.Min(smaller.Clips[i].Quality), quality.DB(32.1), clip.ID)
		}
	}
}

func TestACodecInWhichAClipFallsShortIsLeftOut(t *testing.T) {
	o := with(func(o *Options) { o.Quality = 30 }, atlasformat.BC7, atlasformat.BC3)
	noise := effects()[2]
	out := compactLayers(t, o, effects()[0], noise)
	assert.Empty(t, out.after.Manifest.Codecs())
	assert.Regexp(t, `fx/pixels reaches only [\d.]+ dB in bc3, and not 30.*take its PNG pages, for [\d.]+ KiB more memory than blocks of that size; give the clip`, fmt.Sprint(out.Notices))
	assert.Equal(t, Form{Device: atlasformat.BC3, FileBytes: out.Forms[0].FileBytes}, out.Forms[2])
	assert.Equal(t, []quality.DB{quality.Equal, quality.Equal, quality.Equal}, out.Clips[1].Quality)
	assert.Equal(t, out.Memory(footprint.Form{}), out.Memory(footprint.Form{Codec: atlasformat.BC3}))

	o.Own = map[string]atlasformat.Ship{"fx/pixels": {Quality: 5}}
	out = compactLayers(t, o, effects()[0], noise)
	assert.Equal(t, o.Codecs, out.after.Manifest.Codecs())
	assert.Empty(t, out.Notices)
}

func TestAClipsOwnSettingsStandInForTheCommands(t *testing.T) {
	own := func(id string, ship fields) fixture.Layer {
		return strip(id, fields{"ship": ship}, glow(96, 2, 0.2)...)
	}
	files := fixture.Atlas("fx", strip("plain", nil, glow(96, 2, 0.25)...), own("fine", fields{"quality": 45}), own("large", fields{"minScale": 0.75}))
	unversioned := fixture.Write(t, t.TempDir(), files)
	_, err := attempt(t, unversioned, t.TempDir(), with(func(o *Options) { o.Quality = 25 }))
	require.ErrorContains(t, err, `"version": 3`)

	files[manifestName].Data = bytes.Replace(files[manifestName].Data, []byte("{"), []byte(`{"version": 3,`), 1)
	entry := find(t, fixture.Write(t, t.TempDir(), files))[0]
	for name, choose := range map[string]func(*Options){
		"quality": func(o *Options) { o.Quality = 25 }, "budget": func(o *Options) { o.Budget = 56 << 10 }, "scale": func(o *Options) { o.Scale = 0.1 },
	} {
		out := compacted(t, entry, with(choose))
		assert.Less(t, out.Clips[0].Quality[0], quality.DB(45), name)
		assert.InDelta(t, 46, float64(out.Clips[1].Quality[0]), 1, name)
		assert.GreaterOrEqual(t, out.Clips[2].Scale, 0.75, name)
		assert.NotContains(t, tree(t, out.root)[manifestName], "ship", name)
		assert.InDelta(t, 1, out.Clips[0].Share+out.Clips[1].Share+out.Clips[2].Share, 1e-9, name)
	}
	assert.Equal(t, []float64{1, 1, 1}, func() (scales []float64) {
		for _, clip := range compacted(t, entry, Defaults()).after.Clips {
			scales = append(scales, frame.ScaleOf(&clip))
		}
		return scales
	}(), "with no option, nothing is lost")
}

// The measure is worked out on the CPU. It must be what a GPU's pictures give.
func TestTheReportedQualityIsThatOfTheRenderer(t *testing.T) {
	gltest.Context(t)
	codecs := everyCodec(t)
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.7 }, codecs...), effects()...)
	for form, codec := range append([]atlasformat.Codec{""}, codecs...) {
		for clip := range 2 {
			seen, err := quality.Measure(t.Context(), asDrawn(t, out.before, clip), asDrawn(t, out.in(t, codec), clip), false)
			require.NoError(t, err)
			seen = min(seen, onALinearHost(t, out.before, out.in(t, codec), clip))
			assert.InDelta(t, errorOf(out.Clips[clip].Quality[form]), errorOf(seen), 0.12, "%s in %q", out.Clips[clip].ID, codec)
		}
	}
}

func TestAScaledInputIsNamedAndKeepsItsScale(t *testing.T) {
	half := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }), effects()[0])
	assert.Empty(t, half.Notices)
	out := compacted(t, find(t, half.root)[0], with(func(o *Options) { o.Quality = 70 }))
	assert.Contains(t, fmt.Sprint(out.Notices), "fx is scaled already")
	assert.Equal(t, []float64{0.5}, scalesIn(out.Result))
}

func TestFaintArtKeepsItsShape(t *testing.T) {
	dimmed := func(by uint8) fixture.Layer {
		frames := glow(64, 2, 0.4)
		for _, m := range frames {
			for i := 3; i < len(m.Pix); i += 4 {
				m.Pix[i] /= by
			}
			m.SetNRGBA(32, 32, red) // one bright pixel does not make it bright art
		}
		return strip(fmt.Sprint("by", by), nil, frames...)
	}
	for name, choose := range map[string]func(*Options){"quality": func(o *Options) { o.Quality = 28 }, "budget": func(o *Options) { o.Budget = 40 << 10 }} {
		scales := scalesIn(compactLayers(t, with(choose), dimmed(1), dimmed(5), dimmed(20)).Result)
		assert.Less(t, scales[0], 0.5, name)
		assert.GreaterOrEqual(t, min(scales[1], scales[2]), 0.8*scales[0], name)
	}
}
