package compact

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

func scalesOf(r Result) (scales []float64) {
	for _, clip := range r.Clips {
		scales = append(scales, clip.Scale)
	}
	return scales
}

func TestAScaleShrinksAllButPixelArt(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }), effects()...)
	assert.Equal(t, []float64{0.5, 31.0 / 61, 1}, scalesOf(out.Result))
	assert.Equal(t, atlasformat.Point{X: 2, Y: 2}, out.after.Clips[0].TexelSize)
	assert.Equal(t, quality.Equal, out.Clips[2].Quality[0])
	assert.Contains(t, tree(t, out.root)[manifestName], `"version": 2`)

	again := compacted(t, find(t, out.root)[0], Defaults())
	assert.Equal(t, tree(t, out.root), tree(t, again.root), "compacting a scaled atlas loses no more")
	whole := compactLayers(t, with(func(o *Options) { o.Scale = 1 }), effects()...)
	assert.NotContains(t, tree(t, whole.root)[manifestName], "version")
}

func TestAQualityGivesEachClipTheSmallestScaleThatReachesIt(t *testing.T) {
	for _, codecs := range [][]atlasformat.Codec{nil, {atlasformat.BC7, atlasformat.BC3}} {
		out := compactLayers(t, with(func(o *Options) { o.Quality = 36 }, codecs...), effects()...)
		judged := min(len(codecs), 1)
		assert.Less(t, out.Clips[0].Scale, out.Clips[1].Scale)
		for i, clip := range out.Clips[:2] {
			assert.GreaterOrEqual(t, clip.Quality[judged], quality.DB(36))
			smaller := compactLayers(t, with(func(o *Options) { o.Scale = clip.Scale - 1.0/60 }, codecs...), effects()...)
			assert.Less(t, smaller.Clips[i].Quality[judged], quality.DB(36.1), clip.ID)
		}
		assert.Equal(t, 1.0, out.Clips[2].Scale)
	}
}

func TestAClipThatCannotReachAQualityIsNamed(t *testing.T) {
	out := compactLayers(t, with(func(o *Options) { o.Quality = 70 }, atlasformat.BC3), effects()[0])
	assert.Equal(t, []float64{1}, scalesOf(out.Result))
	assert.Regexp(t, `^\[fx/soft reaches only [\d.]+ dB in bc3, so it stays at full scale\]$`, fmt.Sprint(out.Notices))
}

// The measure is worked out on the CPU. It must be what a GPU's pictures give.
func TestTheReportedQualityIsThatOfTheRenderer(t *testing.T) {
	gltest.Context(t)
	codecs := everyCodec(t)
	out := compactLayers(t, with(func(o *Options) { o.Scale = 0.7 }, codecs...), effects()...)
	// Over black and over white, a picture gives its colour and its alpha.
	drawn := func(atlas *loader.Atlas, clip int) (pixels [][4]int) {
		dark := shots(t, atlas, clip, render.Options{Scale: 1, Background: &black})
		light := shots(t, atlas, clip, render.Options{Scale: 1, Background: &color.NRGBA{0, 0, 255, 255}})
		for i := range dark {
			for at := 0; at < len(dark[i].Pix); at += 4 {
				p := dark[i].Pix[at:]
				alpha := 255 - int(light[i].Pix[at+2]-p[2])
				if atlas.Clips[clip].Blend == atlasformat.BlendAdditive {
					alpha = 0
				}
				pixels = append(pixels, [4]int{int(p[0]), int(p[1]), int(p[2]), alpha})
			}
		}
		return pixels
	}
	for form, codec := range append([]atlasformat.Codec{""}, codecs...) {
		for clip, channels := range []float64{4, 3} {
			var squares, count float64
			want := drawn(out.before, clip)
			for i, got := range drawn(out.in(t, codec), clip) {
				for c := range got {
					squares += math.Pow(float64(got[c]-want[i][c]), 2)
				}
				if got != [4]int{} || want[i] != [4]int{} {
					count += channels
				}
			}
			// A driver rounds its filtering in its own way, which shows only in the best pictures.
			reported := float64(out.Clips[clip].Quality[form])
			assert.InDelta(t, 255/math.Pow(10, reported/20), math.Sqrt(squares/count), 0.25, "%s in %q", out.Clips[clip].ID, codec)
		}
	}
}

func TestAScaledInputIsNamedAndKeepsItsScale(t *testing.T) {
	half := compactLayers(t, with(func(o *Options) { o.Scale = 0.5 }), effects()[0])
	assert.Empty(t, half.Notices)
	out := compacted(t, find(t, half.root)[0], with(func(o *Options) { o.Quality = 70 }, atlasformat.BC3))
	assert.Regexp(t, `fx is scaled already.* so it keeps its scale of 0.50\]$`, fmt.Sprint(out.Notices))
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
	for name, choose := range map[string]func(*Options){"quality": func(o *Options) { o.Quality = 33 }, "budget": func(o *Options) { o.Budget = 40 << 10 }} {
		scales := scalesOf(compactLayers(t, with(choose), dimmed(1), dimmed(5), dimmed(20)).Result)
		assert.Less(t, scales[0], 0.5, name)
		assert.GreaterOrEqual(t, min(scales[1], scales[2]), 0.8*scales[0], name)
	}
}
