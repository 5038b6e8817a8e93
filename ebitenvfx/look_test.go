package ebitenvfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func newRamp(t *testing.T, colors ...color.Color) *ebitenvfx.Ramp {
	ramp, err := ebitenvfx.NewRamp(colors...)
	require.NoError(t, err)
	t.Cleanup(ramp.Deallocate)
	return ramp
}

func newMaterial(t *testing.T, body string) *ebitenvfx.Material {
	m, err := ebitenvfx.NewMaterial("var Dim float\nfunc shade(texel, tint vec4, additive bool, custom vec4, uv, world vec2, clip mat3) vec4 {\n" + body + "\n}")
	require.NoError(t, err)
	t.Cleanup(m.Deallocate)
	return m
}

func TestASmallSpotKeepsItsLightAtEveryPosition(t *testing.T) {
	for _, corner := range []int{28, 30, 33} {
		spot := fixture.Box(64, 64, image.Rect(corner, corner, corner+4, corner+4), color.NRGBA(white))
		clip := newClip(t, fixture.Layer{ID: "spot", Tile: 64, Cols: 1, Image: spot})
		for i := range 64 {
			picture, light := shot(image.Pt(16, 16), none, clip, &ebitenvfx.DrawOptions{GeoM: placed(0.125, 0.125, 0, 8+float64(i%8)/8, 8+float64(i/8)/8)}), 0.0
			for p := 0; p < len(picture.Pix); p += 4 {
				light += float64(picture.Pix[p]) / 255
			}
			require.InDelta(t, 0, math.Log2(light/0.25), 1, "position %d", i)
		}
	}
}

func TestBlendAsAdditiveGlowsOnATransparentLayer(t *testing.T) {
	clip, layer := newClip(t, flat("grey", color.RGBA{128, 128, 128, 255})), ebiten.NewImage(4, 4)
	ebitenvfx.Draw(layer, clip, &ebitenvfx.DrawOptions{BlendAs: atlasformat.BlendAdditive})
	picture := paint(image.Pt(4, 4), color.RGBA{29, 29, 29, 255}, func(dst *ebiten.Image) { dst.DrawImage(layer, nil) })
	assert.Equal(t, color.RGBA{157, 157, 157, 255}, picture.RGBAAt(1, 1))
	assert.Equal(t, red, colorOf(newClip(t, flat("light", red, "blend", "additive")), &ebitenvfx.DrawOptions{BlendAs: atlasformat.BlendAlpha}))
}

func TestRampsGlowAndErosionShareADrawCall(t *testing.T) {
	clip, batch := newClip(t, flat("white", white)), ebitenvfx.Batch{}
	for i, op := range []ebitenvfx.DrawOptions{{}, {Ramp: newRamp(t, color.Black, blue)}, {Ramp: newRamp(t, color.Black, green), Glow: 1}, {Erode: 1}} {
		op.GeoM.Translate(4*float64(i), 0)
		batch.Add(clip, &op)
	}
	picture := paint(image.Pt(16, 4), none, batch.Flush)
	assert.Equal(t, []color.RGBA{white, blue, green, none}, []color.RGBA{picture.RGBAAt(1, 1), picture.RGBAAt(5, 1), picture.RGBAAt(9, 1), picture.RGBAAt(13, 1)})
	assert.Equal(t, ebitenvfx.Stats{Sprites: 4, DrawCalls: 1}, batch.Stats())
}

func TestRampsAreLimitedAndGivenBack(t *testing.T) {
	for _, colors := range [][]color.Color{nil, {red}, {red, nil}} {
		_, err := ebitenvfx.NewRamp(colors...)
		assert.ErrorContains(t, err, "one for black and one for white")
	}
	var last *ebitenvfx.Ramp
	next, err := ebitenvfx.NewRamp(red, red)
	for made := 1; err == nil; made++ {
		require.LessOrEqual(t, made, 255)
		last = next
		t.Cleanup(last.Deallocate)
		next, err = ebitenvfx.NewRamp(red, red)
	}
	require.ErrorContains(t, err, "deallocate one")
	last.Deallocate()
	clip := newClip(t, flat("white", white))
	assert.Equal(t, blue, colorOf(clip, &ebitenvfx.DrawOptions{Ramp: newRamp(t, blue, blue)}))
	assert.Equal(t, white, colorOf(clip, &ebitenvfx.DrawOptions{Ramp: last}))
}

func TestAMaterialIsGivenTheSprite(t *testing.T) {
	clip := newClip(t, fixture.Sliding("box")) // white from 4,12 to 12,20
	at := func(body string, x, y int) color.RGBA {
		op := &ebitenvfx.DrawOptions{Material: newMaterial(t, body), Custom: [4]float32{0, 0.2, 0, 1}, GeoM: placed(1, 1, 0, 8, 0)}
		op.Material.WholeCanvas, op.Material.Uniforms["Dim"] = true, 0.4
		op.ColorScale.Scale(1, 0, 0, 1)
		return shot(image.Pt(40, 32), none, clip, op).RGBAAt(x, y)
	}
	assert.Equal(t, red, at("return texel * tint", 15, 15))
	assert.Equal(t, color.RGBA{102, 51, 0, 255}, at("return custom + vec4(Dim, 0, 0, 0)", 15, 15))
	assert.Equal(t, color.RGBA{20, 243, 0, 255}, at("return vec4(uv, 0, 1)", 10, 30))
	assert.Equal(t, color.RGBA{10, 30, 0, 255}, at("return vec4(floor(world)/255, 0, 1)", 10, 30))
	whole := ebiten.NewImage(40, 32)
	place := &ebitenvfx.DrawOptions{Material: newMaterial(t, "return vec4(floor(world)/255, 0, 1)"), GeoM: placed(1, 1, 0, 8, 0)}
	ebitenvfx.Draw(whole.SubImage(image.Rect(12, 12, 40, 32)).(*ebiten.Image), clip, place)
	assert.Equal(t, color.RGBA{15, 14, 0, 255}, whole.At(15, 14), "on a sub-image")
	assert.Equal(t, white, at("return sampleClip(clip, vec2(1-uv.x, uv.y))", 32, 15))
}

func TestAMaterialSaysWhatIsWrongAndKeepsItsOldSource(t *testing.T) {
	m, clip := newMaterial(t, "return vec4(0, 1, 0, 1)"), newClip(t, flat("white", white))
	require.ErrorContains(t, m.Replace("func Fragment() {}"), "no function shade")
	require.ErrorContains(t, m.Replace("func shade(texel vec4) vec4 { return texel }"), "with these parameters")
	require.ErrorContains(t, m.Replace("func shade() vec4 {\n"), "expected '}'")
	require.ErrorContains(t, m.Replace("func shade(texel, tint vec4, additive bool, custom vec4, uv, world vec2, clip mat3) vec4 {\n\nreturn nothing\n}"), "3:")
	require.ErrorContains(t, m.Replace("func shade(texel, tint vec4, additive bool, custom vec4, uv, world vec3, clip mat3) vec4 { return texel }"), "with these parameters")
	m.Uniforms["Dim"] = 0.5
	require.ErrorContains(t, m.Replace("var Dim vec4\nfunc shade(texel, tint vec4, additive bool, custom vec4, uv, world vec2, clip mat3) vec4 { return Dim }"), "Dim (vec4)")
	assert.Equal(t, green, colorOf(clip, &ebitenvfx.DrawOptions{Material: m}))
	m.Deallocate()
	assert.Equal(t, none, colorOf(clip, &ebitenvfx.DrawOptions{Material: m}))
}

func TestAGlowOfNaNLeavesErosionAlone(t *testing.T) {
	clip, nan := newClip(t, flat("white", white)), float32(math.NaN())
	assert.Equal(t, none, colorOf(clip, &ebitenvfx.DrawOptions{Glow: nan, Erode: 1}))
	assert.Equal(t, white, colorOf(clip, &ebitenvfx.DrawOptions{Glow: nan, Erode: nan}))
}
