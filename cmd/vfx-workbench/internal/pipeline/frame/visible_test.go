package frame

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestVisibleFollowsAlphaAndBlend(t *testing.T) {
	// Colour under alpha 0, white, and opaque black, between clear pixels.
	m := texel.Image{Pix: []byte{0, 0, 0, 0, 9, 9, 9, 0, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0}, Width: 5, Height: 1}
	whole := image.Rect(0, 0, 5, 1)
	assert.Equal(t, image.Rect(2, 0, 4, 1), Visible(m, whole, atlasformat.Straight, atlasformat.BlendAlpha))
	assert.Equal(t, image.Rect(2, 0, 3, 1), Visible(m, whole, atlasformat.Straight, atlasformat.BlendAdditive))
	assert.Equal(t, image.Rect(1, 0, 4, 1), Visible(m, whole, atlasformat.Premultiplied, atlasformat.BlendAlpha))
	assert.Equal(t, image.Rect(1, 0, 3, 1), Visible(m, whole, atlasformat.Premultiplied, atlasformat.BlendAdditive))
	assert.Zero(t, Visible(m, image.Rect(3, 0, 5, 1), atlasformat.Straight, atlasformat.BlendAdditive))
}
