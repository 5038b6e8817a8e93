package art

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFileThatWasNotKeptIsReadAgainAndMustMatchTheHash(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(file string, seed uint64) {
		require.NoError(t, os.WriteFile(file, fixture.PNG(fixture.Noise(3, 2, seed)), 0o666))
	}
	save("1.png", 1)
	save("2.png", 2)
	s, err := Open(t.Context(), []string{"1.png", "2.png"}, "")
	require.NoError(t, err)
	s.data[1] = nil
	m, err := s.Frame(t.Context(), 1)
	require.NoError(t, err)
	assert.Equal(t, fixture.Noise(3, 2, 2).Pix, m.Pix)

	swapped, err := Hash(t.Context(), []string{"2.png", "1.png"})
	require.NoError(t, err)
	assert.NotEqual(t, s.Hash, swapped)

	save("2.png", 3)
	_, err = s.Frame(t.Context(), 1)
	assert.ErrorContains(t, err, "2.png changed while it was being read")
}

func TestBlankBMPHasAlphaIfItsNeighboursDo(t *testing.T) {
	dot := func(c color.NRGBA) []byte {
		var file bytes.Buffer
		require.NoError(t, bmp.Encode(&file, fixture.Box(1, 1, image.Rect(0, 0, 1, 1), c)))
		return file.Bytes()
	}
	for fourth, want := range map[byte]byte{0: 255, 9: 0} {
		s := open(t, saveAll(t, ".bmp", dot(color.NRGBA{}), dot(color.NRGBA{3, 2, 1, fourth}))...)
		assert.Equal(t, []byte{0, 0, 0, want}, frameOf(t, s, 0).Pix)
	}
}

func TestFramesMustAgreeOnAlpha(t *testing.T) {
	noise := fixture.Noise(9, 5, 1)
	var straight, associated bytes.Buffer
	require.NoError(t, tiff.Encode(&straight, noise, nil))
	require.NoError(t, tiff.Encode(&associated, (*image.RGBA)(noise), nil))
	assert.Equal(t, atlasformat.Straight, open(t, saveAll(t, ".tif", straight.Bytes())...).Alpha)
	assert.Equal(t, atlasformat.Premultiplied, open(t, saveAll(t, ".tif", associated.Bytes())...).Alpha)
	assert.ErrorContains(t, firstFailure(t, saveAll(t, ".tif", straight.Bytes(), associated.Bytes())...), "f1.tif is premultiplied, but")
}
