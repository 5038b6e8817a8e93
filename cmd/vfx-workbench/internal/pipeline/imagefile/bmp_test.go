package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// columnBMP returns a BMP of 32 bits that is one pixel wide, with masks or without.
func columnBMP(header, height int, masks []uint32, pix ...byte) []byte {
	start := bmpFileHeader + max(header, bmpInfoHeader+4*len(masks))
	file := append([]byte("BM"), make([]byte, start-2)...)
	for at, v := range map[int]int{10: start, 14: header, 18: 1, 22: height, 26: 32<<16 | 1, 30: min(len(masks), 3)} {
		binary.LittleEndian.PutUint32(file[at:], uint32(v))
	}
	for i, mask := range masks {
		binary.LittleEndian.PutUint32(file[54+4*i:], mask)
	}
	return append(file, pix...)
}

func TestBMP(t *testing.T) {
	var plain bytes.Buffer
	require.NoError(t, bmp.Encode(&plain, fixture.Box(1, 1, image.Rect(0, 0, 1, 1), color.NRGBA{1, 2, 3, 255})))
	for name, c := range map[string]struct{ file, want []byte }{
		"24 bits":           {plain.Bytes(), []byte{1, 2, 3, 255}},
		"unstated alpha":    {columnBMP(40, 2, nil, 1, 2, 3, 0, 5, 6, 7, 8), []byte{7, 6, 5, 8, 3, 2, 1, 0}},
		"top down":          {columnBMP(124, -2, nil, 1, 2, 3, 4, 5, 6, 7, 8), []byte{3, 2, 1, 4, 7, 6, 5, 8}},
		"padding":           {columnBMP(108, 1, nil, 1, 2, 3, 0), []byte{3, 2, 1, 255}},
		"three masks":       {columnBMP(40, 1, []uint32{0xff0000, 0xff00, 0xff}, 1, 2, 3, 4), []byte{3, 2, 1, 255}},
		"alpha comes first": {columnBMP(56, 1, []uint32{0xff000000, 0xff0000, 0xff00, 0xff}, 0, 2, 3, 4), []byte{4, 3, 2, 0}},
	} {
		m, err := Decode(t.Context(), "a.bmp", c.file)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, m.Pix, name)
	}
	for want, file := range map[string][]byte{
		"unusual layout": columnBMP(40, 1, []uint32{0x3ff00000, 0xffc00, 0x3ff}, 1, 2, 3, 4),
		"copy it again":  columnBMP(40, 16000, nil, 1, 2, 3, 4),
		"is compressed":  slices.Concat(plain.Bytes()[:30], []byte{1}, plain.Bytes()[31:]),
	} {
		_, err := Decode(t.Context(), "a.bmp", file)
		assert.ErrorContains(t, err, want)
	}
}
