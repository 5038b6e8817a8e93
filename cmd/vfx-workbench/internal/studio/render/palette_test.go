package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPaletteKeepsManyColorsClose(t *testing.T) {
	ramp := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		ramp.SetNRGBA(i%256, i/256, color.NRGBA{uint8(i), uint8(i / 256), 40, 255})
	}
	p := newPalette([]*image.NRGBA{ramp})
	require.Len(t, p.colors, 256)
	for i, index := range p.apply(ramp).Pix {
		c := p.colors[index].(color.RGBA)
		require.InDeltaSlice(t, ramp.Pix[4*i:][:4], []byte{c.R, c.G, c.B, c.A}, 16)
	}
}

func TestPaletteCutsAlphaAtHalf(t *testing.T) {
	frame := &image.NRGBA{Pix: []byte{9, 8, 7, 127, 9, 8, 7, 128}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	out := newPalette([]*image.NRGBA{frame}).apply(frame)
	assert.Equal(t, color.RGBA{}, out.At(0, 0))
	assert.Equal(t, color.RGBA{9, 8, 7, 255}, out.At(1, 0))
}
