package exr

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func attribute(name, kind string, value []byte) []byte {
	return slices.Concat([]byte(name+"\x00"+kind+"\x00"), numbers(len(value)), value)
}

// twoParts returns a file of one pixel, whose first part is depth and whose second is colour in a tile.
func twoParts() []byte {
	part := func(kind string, names ...string) []byte {
		var list []byte
		for _, name := range names {
			list = slices.Concat(list, []byte(name+"\x00"), numbers(halfSample, 0, 1, 1))
		}
		return slices.Concat(attribute("channels", "chlist", append(list, 0)), attribute("compression", "compression", []byte{0}),
			attribute("dataWindow", "box2i", numbers(5, 5, 5, 5)), attribute("displayWindow", "box2i", numbers(4, 4, 7, 6)),
			attribute("type", "string", []byte(kind)), attribute("tiles", "tiledesc", append(numbers(8, 8), 0)),
			attribute("chunkCount", "int", numbers(1)), []byte{0})
	}
	head := slices.Concat([]byte(magic), numbers(2|multiPartFlag), part("scanlineimage", "Z"),
		part("tiledimage", "C.blue", "C.green", "C.red"), []byte{0})
	depth, color := append(numbers(0, 5, 2), "zz"...), append(numbers(1, 0, 0, 0, 0, 6), "bbggrr"...)
	return slices.Concat(head, numbers(len(head)+16, 0, len(head)+16+len(depth), 0), depth, color)
}

func TestThePlainFileHoldsOnlyThePartWithColour(t *testing.T) {
	f, err := Parse(twoParts(), "")
	require.NoError(t, err)
	assert.Equal(t, image.Pt(4, 3), f.Size)
	assert.Equal(t, image.Rect(1, 1, 2, 2), f.Data)
	data := f.Plain(image.Pt(2, 2))
	assert.True(t, bytes.HasSuffix(data, []byte("bbggrr")))
	assert.NotContains(t, string(data), "green")
	plain, err := Parse(data, "")
	require.NoError(t, err)
	assert.Equal(t, image.Pt(2, 2), plain.Size)
	assert.Equal(t, image.Rect(0, 0, 1, 1), plain.Data)
}

func TestAFileThatIsCutShortAnywhereIsRefused(t *testing.T) {
	for _, whole := range [][]byte{twoParts(), fixture.FlatEXR(2, 3, 1, 1, 1).Bytes()} {
		for n := range len(whole) {
			_, err := Parse(whole[:n], "")
			assert.Error(t, err, "%d bytes", n)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(twoParts())
	f.Add(fixture.FlatEXR(2, 3, 1, 1, 1, 1).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data, "")
		if err != nil || max(file.Data.Dx(), file.Data.Dy()) > 1<<20 {
			return
		}
		plain, err := Parse(file.Plain(file.Data.Size()), "")
		require.NoError(t, err)
		assert.Equal(t, file.Data.Size(), plain.Size)
	})
}
