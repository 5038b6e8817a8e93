package imagefile

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// ImageMagick wrote testdata. The lossy PNGs are what libwebp makes of the WebPs.
func TestReadsWhatOtherToolsWrite(t *testing.T) {
	for file, c := range map[string]struct {
		want  string
		slack float64
	}{"ramp.tga": {"ramp.png", 0}, "ramp.webp": {"ramp.png", 0}, "lossy.webp": {"lossy.png", 2}, "lossy-alpha.webp": {"lossy-alpha.png", 2}} {
		got, err := readStill(t, filepath.Join("testdata", file))
		require.NoError(t, err)
		want, err := readStill(t, filepath.Join("testdata", c.want))
		require.NoError(t, err)
		assert.InDeltaSlice(t, want.Pix, got.Pix, c.slack, file)
	}
}

func TestContentDecidesTheKind(t *testing.T) {
	noise := fixture.Noise(9, 5, 1)
	got, err := Decode(t.Context(), "wrong.jpg", fixture.PNG(noise))
	require.NoError(t, err)
	assert.Equal(t, texel.Image{Pix: noise.Pix, Width: 9, Height: 5}, got)

	var file bytes.Buffer
	flat := fixture.Box(9, 5, noise.Rect, color.NRGBA{200, 100, 50, 255})
	require.NoError(t, jpeg.Encode(&file, flat, &jpeg.Options{Quality: 100}))
	got, err = Decode(t.Context(), "wrong.png", file.Bytes())
	require.NoError(t, err)
	assert.InDeltaSlice(t, flat.Pix, got.Pix, 2)
}

func TestBadImagesAreRefusedByName(t *testing.T) {
	good := fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 4, 4)))
	moving, err := os.ReadFile("testdata/animated.webp")
	require.NoError(t, err)
	for want, data := range map[string][]byte{
		"is not a PNG, TGA":       []byte("text"),
		"60000x60000":             fixture.Claiming(good, 60000, 60000),
		"claims 900x900 px":       fixture.Claiming(good, 900, 900),
		"claims 9000x9000 px":     animation(t, 1, 9000),
		"is empty":                nil,
		"animated PNG":            fixture.Animated(good),
		"animated WebP":           moving,
		"animated GIF":            animation(t, 2, 2),
		"the JPEG cannot be read": []byte("\xff\xd8\xff\xe0"),
		"the WebP cannot be read": []byte("RIFF\x00\x00\x00\x00WEBP"),
		"the GIF cannot be read":  []byte("GIF89a"),
	} {
		_, err := Decode(t.Context(), "a.png", data)
		assert.ErrorContains(t, err, "a.png")
		assert.ErrorContains(t, err, want)
	}
}

func TestBlankImagesAreNotTakenForCutShort(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 1024, 1024)), &jpeg.Options{Quality: 1}))
	for _, data := range [][]byte{file.Bytes(), animation(t, 1, 4096)} {
		_, _, err := inspect("blank", data, "")
		assert.NoError(t, err)
	}
}

func readStill(t *testing.T, file string) (texel.Image, error) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return Decode(t.Context(), file, data)
}
