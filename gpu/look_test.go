package gpu

import (
	"bytes"
	"image/color"
	"math"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

func lit(t *testing.T, peak float64, colours ...color.RGBA) *loader.Atlas {
	atlas := load(t, strip("c", nil, colours...))
	atlas.Clips[0].Peak = peak
	return atlas
}

// lightOf returns the linear light of a sprite at 4, 4, which is drawn at a sixteenth to fit the target.
func (s *stage) lightOf(sprite Sprite) [3]float64 {
	sprite.Tint = Color{1.0 / 16, 1.0 / 16, 1.0 / 16, 1}
	p := s.pixel(sprite)
	return [3]float64{float64(p.R) * 16 / 255, float64(p.G) * 16 / 255, float64(p.B) * 16 / 255}
}

func TestALinearRendererRestoresThePeak(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	for _, art := range []color.RGBA{{255, 188, 0, 255}, {225, 137, 60, 255}, {90, 90, 90, 255}} {
		sprite := s.clip(lit(t, 8, art)).Sprite(4, 4)
		for _, sprite.Glow = range []float32{0, 1, -3} {
			top := texel.ToLight(float64(art.R) / 255)
			gain := math.Pow(8*math.Exp2(float64(sprite.Glow)), top*top)
			got := s.lightOf(sprite)
			for c, v := range []byte{art.R, art.G, art.B} {
				assert.InDelta(t, texel.ToLight(float64(v)/255)*gain, got[c], 0.06, "%v at %g", art, sprite.Glow)
			}
		}
	}
}

func TestACrossFadeMixesTheLight(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	sprite := s.clip(lit(t, 16, white, color.RGBA{A: 255})).Sprite(4, 4)
	sprite.Age, sprite.CrossFade = 50*time.Millisecond, true
	assert.InDelta(t, 8, s.lightOf(sprite)[0], 0.1)
}

func TestAnyOtherRendererShowsTheStoredValuesAndGlowsFromThere(t *testing.T) {
	s := newStage(t, 8, Options{})
	flame, soot := color.RGBA{255, 137, 60, 255}, color.RGBA{70, 60, 50, 255}
	sprite := s.clip(lit(t, 16, flame, soot)).Sprite(4, 4)
	requireColor(t, flame, s.pixel(sprite))
	sprite.Glow = 1
	requireColor(t, color.RGBA{255, 188, 85, 255}, s.pixel(sprite))
	sprite.Glow = 6
	requireColor(t, white, s.pixel(sprite))
	sprite.Age = 100 * time.Millisecond
	requireColor(t, soot, s.pixel(sprite))
	sprite.Glow = float32(math.NaN())
	assert.ErrorContains(t, s.scene(sprite), "its Glow is NaN")
}

func TestErodeEatsTheThinnestFirst(t *testing.T) {
	for _, options := range []Options{{}, {Linear: true}} {
		s := newStage(t, 8, options)
		for _, blend := range []atlasformat.Blend{atlasformat.BlendAlpha, atlasformat.BlendAdditive} {
			left := func(alpha byte, erode float32) float64 {
				sprite := s.square(color.RGBA{255, 255, 255, alpha})
				sprite.Blend = blend
				whole := s.pixel(sprite).R
				sprite.Erode = erode
				return float64(s.pixel(sprite).R) / float64(whole)
			}
			assert.Equal(t, []float64{1, 1, 0, 0, 0}, []float64{left(40, -1), left(255, 0.7), left(20, 0.6), left(255, 1), left(255, 7)}, blend)
			assert.InDelta(t, 0.5, left(255, 6.0/7), 0.01, "the edge is soft")
			assert.Less(t, left(60, 0.5), left(130, 0.5))
		}
	}
}

func TestLooksStartNoDrawCallAndSpoilNoNeighbour(t *testing.T) {
	s := newStage(t, 32, Options{})
	plain := s.square(color.RGBA{200, 100, 50, 200})
	sprites := slices.Repeat([]Sprite{plain}, 4)
	for i := range sprites {
		sprites[i].X += float32(8 * i)
	}
	want := s.picture(sprites...)
	sprites[1].Erode, sprites[2].Glow = 1, 3
	got := s.picture(sprites...)
	assert.Equal(t, 1, s.Stats().DrawCalls)
	assert.Equal(t, []color.RGBA{want.RGBAAt(4, 4), black, want.RGBAAt(28, 4)}, []color.RGBA{got.RGBAAt(4, 4), got.RGBAAt(12, 4), got.RGBAAt(28, 4)})
	assert.Greater(t, got.RGBAAt(20, 4).R, want.RGBAAt(20, 4).R)
}

func TestALinearRendererConvertsTheDefaultBlocks(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	for _, lazily := range []loader.Option{nil, loader.PageByPage()} {
		atlas := shipped(t, fixture.Shipping{Pages: 1}, s.LoadOption(), lazily)
		require.Equal(t, atlasformat.BC7, atlas.Codec)
		require.Equal(t, fixture.FormColors[atlasformat.BC7], s.pixel(s.clip(atlas).Sprite(0, 0)))
	}
	assert.Empty(t, shipped(t, fixture.Shipping{Pages: 1}, loader.Codecs(atlasformat.BC7), loader.Prepare(loader.Preparation{Linear: true})).Codec,
		"another renderer may not convert")

	s.background = color.RGBA{}
	for _, stored := range []color.RGBA{{100, 50, 20, 128}, {200, 100, 40, 254}, {200, 100, 40, 100}, {200, 100, 40, 0}} {
		// One BC7 block in mode 6, with both ends at this colour.
		var bits big.Int
		for i, v := range []byte{stored.R, stored.R, stored.G, stored.G, stored.B, stored.B, stored.A, stored.A} {
			bits.Or(&bits, new(big.Int).Lsh(big.NewInt(int64(v>>1)), uint(7+7*i)))
		}
		block := bits.SetBit(&bits, 6, 1).FillBytes(make([]byte, 16))
		slices.Reverse(block)
		atlas := shipped(t, fixture.Shipping{Pages: 1}, s.LoadOption())
		atlas.Layers[0].Blocks[0] = bytes.Repeat(block, 16*16)
		want := []byte{stored.R, stored.G, stored.B, stored.A}
		texel.Relight(want)
		light := func(v byte) byte { return byte(255*texel.ToLight(float64(v)/255) + 0.5) }
		requireColor(t, color.RGBA{light(want[0]), light(want[1]), light(want[2]), want[3]}, s.pixel(s.clip(atlas).Sprite(0, 0)), stored)
	}
}

// The PNG pages of a scaled atlas are drawn as its blocks are, however it is loaded.
func TestALinearRendererConvertsOnce(t *testing.T) {
	s, grey := newStage(t, 8, Options{Linear: true, Mipmaps: true}), color.RGBA{128, 128, 128, 255}
	for _, scaled := range []bool{false, true} {
		shipping := fixture.Shipping{Pages: 1, Scaled: scaled, Color: grey}
		for name, opts := range map[string][]loader.Option{
			"blocks":                  {s.LoadOption()},
			"blocks, page by page":    {s.LoadOption(), loader.PageByPage()},
			"PNG":                     {s.LoadOption(), loader.Codecs()},
			"PNG, page by page":       {s.LoadOption(), loader.Codecs(), loader.PageByPage()},
			"PNG, prepared at upload": nil,
			"PNG, with no mipmaps":    {loader.Prepare(Options{Linear: true}.Preparation())},
			"PNG, prepared as light":  {loader.Prepare(loader.Preparation{Linear: true})},
		} {
			atlas := shipped(t, shipping, opts...)
			requireColor(t, color.RGBA{55, 55, 55, 255}, s.pixel(s.clip(atlas).Sprite(0, 0)), name, scaled)
		}
		assert.Equal(t, !scaled, shipped(t, shipping, s.LoadOption(), loader.Codecs()).Layers[0].Prepared.Linear)
	}
}
