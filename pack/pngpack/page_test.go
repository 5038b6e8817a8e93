package pngpack

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func pagePixels(t *testing.T, out *Output) []byte {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(out.Pages[0].Data))
	require.NoError(t, err)
	return fixture.Pixels(m)
}

func TestPNGPagesAreAlwaysRGBA8(t *testing.T) {
	opts := Exact()
	opts.Trim = false
	for _, m := range []*image.NRGBA{fixture.Noise(40, 30, 1), fixture.Box(3, 2, image.Rect(0, 0, 3, 2), red)} {
		for _, opts.Smallest = range []bool{false, true} {
			out := mustPack(t, opts, pngFile("a.png", m))
			assert.Equal(t, []byte{8, 6}, out.Pages[0].Data[24:26], "bit depth and colour type")
			assert.Equal(t, m.Pix, pagePixels(t, out))
		}
	}
}

func TestTGAPage(t *testing.T) {
	opts := Exact()
	opts.File = "atlas.tga"
	m := &image.NRGBA{Pix: []byte{1, 2, 3, 4, 5, 6, 7, 8}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	assert.Equal(t, "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x02\x00\x20\x28"+
		"\x03\x02\x01\x04\x07\x06\x05\x08"+
		"\x00\x00\x00\x00\x00\x00\x00\x00TRUEVISION-XFILE.\x00", string(mustPack(t, opts, pngFile("a.png", m)).Pages[0].Data))
}
