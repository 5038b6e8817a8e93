package grid

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func isPixelArt(frames ...texel.Image) bool {
	var p frame.Palette
	for _, m := range frames {
		p.Add(m, image.Rect(0, 0, m.Width, m.Height))
	}
	return p.PixelArt()
}

func TestPixelArtHasFewColorsAndHardEdges(t *testing.T) {
	hard := drawn(4, 24, 24, burst(rand.New(rand.NewPCG(1, 1)), 0.5, 0.5))
	assert.True(t, isPixelArt(hard...))
	for i := 3; i < len(hard[0].Pix); i += 4 {
		hard[0].Pix[i] = min(hard[0].Pix[i], byte(i/4%24*10))
	}
	assert.False(t, isPixelArt(hard...), "it fades")
	assert.False(t, isPixelArt(texel.Image{Pix: fixture.Noise(32, 32, 1).Pix, Width: 32, Height: 32}))
	assert.False(t, isPixelArt(discs(400, 400, Grid{Cols: 1, Rows: 1}, 1, 0.8)), "its pixels are too fine to see")
}

func TestRealPixelArtIsTold(t *testing.T) {
	var told []string
	for name, frames := range realEffects(t, 1000) {
		if isPixelArt(frames...) {
			told = append(told, name)
		}
	}
	assert.ElementsMatch(t, []string{
		"dithered_fire_6x5.png", "electric_ring_6x5.png", "pixel_puff.png", "pixel_western_explosion.png",
	}, told)
}
