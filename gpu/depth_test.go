package gpu

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSoftnessIsADistanceInTheWorld(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := scaled(s.square(white), 20, 0)
	sprite.X, sprite.Y, sprite.Softness = 0, 0, 10
	reversed := func(m [16]float32) [16]float32 {
		return multiply([16]float32{0: 1, 5: 1, 10: -1, 15: 1}, m)
	}
	oblique := perspective
	oblique[2], oblique[6] = -0.1, 0.2
	for name, c := range map[string]struct {
		projection [16]float32
		depth      Depth
	}{
		"perspective":           {perspective, Depth{}},
		"orthographic":          {orthographic, Depth{}},
		"reversed":              {reversed(perspective), Depth{Reversed: true}},
		"reversed orthographic": {reversed(orthographic), Depth{Reversed: true}},
		"no far plane":          {[16]float32{0: 2, 5: 2, 10: -1, 11: -1, 14: -2}, Depth{}},
		"an oblique near plane": {oblique, Depth{}},
	} {
		s.view = multiply(c.projection, orbit(0.7, 0.4, 0.2))
		for behind, want := range map[float32]byte{-3: 0, 2: 51, 6: 153, 30: 255} {
			// The pixel at 4, 4 looks this way, and meets a wall that far behind the sprite.
			p, z := c.projection, -64-behind
			w := p[11]*z + p[15]
			x, y := w/8/p[0], -w/8/p[5]
			c.depth.Texture = depthTexture(8, 8, (p[2]*x+p[6]*y+p[10]*z+p[14])/w/2+0.5)
			require.NoError(t, s.SetDepth(c.depth))
			requireColor(t, color.RGBA{want, want, want, 255}, s.pixel(sprite), name, behind)
		}
	}
}

func TestTheSkyFadesNothing(t *testing.T) {
	s := newStage(t, 8, Options{})
	s.view = multiply([16]float32{0: 2, 5: 2, 10: -1, 11: -1, 14: -0.2}, orbit(0.7, 0.4, 0.2))
	sprite := scaled(s.square(white), 20, 0)
	sprite.Softness = 10
	require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, 1)}))
	require.Equal(t, white, s.pixel(sprite))
}

func TestDepthIsReadWhereThePixelIs(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.square(white)
	sprite.Softness = 0.1
	require.Equal(t, white, s.pixel(sprite), "with no depth")
	for _, scale := range []int{1, 2} {
		side := 8 * scale
		depths := make([]float32, side*side)
		for y := range scale {
			for x := range scale {
				depths[(y+2*scale)*side+x+5*scale] = 1 // from the bottom left
			}
		}
		require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(side, side, depths...), Scale: float32(scale)}))
		s.device.Viewport(3, 1, 4, 6)
		assert.Equal(t, "(5,5)-(6,6)", extent(s.picture(sprite), white).String())
	}
	require.NoError(t, s.SetDepth(Depth{}))
	require.Equal(t, white, s.pixel(sprite))

	assert.ErrorContains(t, s.SetDepth(Depth{Scale: -1}), "Depth.Scale")
	assert.ErrorContains(t, s.SetDepth(Depth{Texture: GLTexture(s.target.Texture)}), "no GL_TEXTURE_2D")
	sprite.Softness = -1
	assert.ErrorContains(t, s.scene(sprite), "Softness is -1")
}
