package gpu

import (
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func (s *stage) ramp(colors ...Color) *Ramp {
	s.t.Helper()
	ramp, err := s.NewRamp(colors...)
	require.NoError(s.t, err)
	return ramp
}

func TestBrightnessIsLookedUpInTheRamp(t *testing.T) {
	s := newStage(t, 8, Options{})
	s.background = slate
	ramp := s.ramp(Color{1, 0, 0, 1}, Color{0, 1, 0, 1}, Color{0, 0, 1, 0.5})
	for name, c := range map[string]struct {
		art   color.RGBA
		blend atlasformat.Blend
		want  color.RGBA
	}{
		"black":          {black, "", red},
		"dark":           {color.RGBA{51, 51, 51, 255}, "", color.RGBA{153, 102, 0, 255}},
		"white is faded": {white, "", color.RGBA{20, 30, 168, 255}},
		"half covered":   {color.RGBA{0, 0, 0, 128}, "", color.RGBA{148, 30, 40, 255}},
		"additive":       {color.RGBA{255, 255, 255, 51}, atlasformat.BlendAdditive, color.RGBA{193, 162, 80, 255}},
	} {
		sprite := s.square(c.art)
		sprite.Ramp, sprite.Blend = ramp, c.blend
		requireColor(t, c.want, s.pixel(sprite), name)
	}
	onBlack := s.clip(load(t, still(tiles(4, 8, white, black), fields{"blend": "additive"}))).Sprite(4, 4)
	onBlack.Ramp, onBlack.Material = ramp, s.material("", "f.texel * f.tint")
	onBlack.Material.WholeCanvas = true
	requireColor(t, slate, s.picture(onBlack).RGBAAt(6, 4), "black adds nothing")
}

func TestBlackToWhiteLeavesGreyAloneInALinearHost(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	sprite := s.square(color.RGBA{102, 102, 102, 255})
	plain := s.pixel(sprite)
	sprite.Ramp = s.ramp(Color{0, 0, 0, 1}, Color{1, 1, 1, 1})
	requireColor(t, plain, s.pixel(sprite))
	sprite = s.square(white)
	sprite.Ramp = s.ramp(Color{}, Color{0.2, 0.4, 0, 1})
	requireColor(t, color.RGBA{51, 102, 0, 255}, s.pixel(sprite), "its colours are linear")
}

func TestEffectsShareOneDrawCallAndCompileNothingInIt(t *testing.T) {
	s := newStage(t, 8, Options{})
	require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, 0.75)})) // half a unit behind
	toRed, toBlue := s.ramp(Color{}, Color{1, 0, 0, 1}), s.ramp(Color{}, Color{0, 0, 1, 1})
	sprites := []Sprite{s.square(white), s.square(white), s.square(white), s.square(white)}
	sprites[1].Ramp, sprites[2].Ramp, sprites[3].Softness = toRed, toBlue, 1
	objects := s.device.objects
	s.Begin(s.view)
	for i, sprite := range sprites {
		sprite.X += float32(2 * i)
		s.DrawIn(sprite, Plane{Right: Vec3{X: 1}, Up: Vec3{Y: float32(1 + i)}})
	}
	require.NoError(t, s.End())
	for i, want := range []color.RGBA{white, red, blue, {128, 128, 255, 255}} {
		requireColor(t, want, s.target.Read().RGBAAt(2*i, 4), i)
	}
	require.Equal(t, Stats{Sprites: 4, DrawCalls: 1}, s.Stats())
	require.Equal(t, objects, s.device.objects)
}

func TestMistakesWithRampsAreNamed(t *testing.T) {
	s := newStage(t, 8, Options{})
	_, err := s.NewRamp(Color{})
	assert.ErrorContains(t, err, "from 2 to 256")
	for _, wrong := range []float32{-1, 2, float32(math.NaN())} {
		_, err = s.NewRamp(Color{}, Color{G: wrong})
		assert.ErrorContains(t, err, "colour 1")
	}
	sprite := s.square(white)
	for range 255 {
		sprite.Ramp = s.ramp(Color{}, Color{1, 0, 0, 1})
	}
	require.Equal(t, red, s.pixel(sprite))
	_, err = s.NewRamp(Color{}, Color{})
	assert.ErrorContains(t, err, "release one")
	sprite.Ramp.Release()
	assert.ErrorIs(t, s.scene(sprite), ErrReleased)
	sprite.Ramp = s.ramp(Color{}, Color{0, 0, 1, 1})
	require.Equal(t, blue, s.pixel(sprite))
}
