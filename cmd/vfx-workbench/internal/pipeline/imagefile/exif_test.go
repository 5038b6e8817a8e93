package imagefile

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	stored := texel.Image{Width: 3, Height: 2, Pix: []byte("a...b...c...d...e...f...")}
	for o, want := range []string{1: "abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"} {
		if o == 0 {
			continue
		}
		exif := append([]byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), byte(o), 0, 0, 0, 0, 0, 0)
		chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(exif))), "eXIf"+string(exif)...)
		chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
		const afterHeader = 33
		file := slices.Insert(fixture.PNG((*image.NRGBA)(stored.RGBA())), afterHeader, chunk...)
		m, err := Decode(t.Context(), "a.png", file)
		require.NoError(t, err)
		assert.Equal(t, want, strings.ReplaceAll(string(m.Pix), ".", ""), o)
		size, _ := Measure("a.png", file)
		assert.Equal(t, image.Pt(m.Width, m.Height), size)
	}
}
