package loader

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func loadImage(t *testing.T, data []byte) (*Atlas, error) {
	return LoadFile(t.Context(), FS(fstest.MapFS{"a.png": {Data: data}}), "a.png")
}

func TestPixelsAreTheFilesOwn(t *testing.T) {
	dot := image.Rect(0, 0, 1, 1)
	gamma := []byte{0, 1, 0x86, 0xa0}
	for name, c := range map[string]struct {
		image image.Image
		want  []byte
	}{
		"colour under alpha 0": {fixture.Box(1, 1, dot, color.NRGBA{9, 8, 7, 0}), []byte{9, 8, 7, 0}},
		"no alpha":             {fixture.Box(1, 1, dot, color.NRGBA{9, 8, 7, 255}), []byte{9, 8, 7, 255}},
		"16 bits":              {&image.NRGBA64{Pix: []byte{1, 255, 2, 255, 3, 255, 4, 255}, Stride: 8, Rect: dot}, []byte{1, 2, 3, 4}},
		"grey":                 {&image.Gray{Pix: []byte{77}, Stride: 1, Rect: dot}, []byte{77, 77, 77, 255}},
		"palette":              {image.NewPaletted(dot, color.Palette{color.NRGBA{200, 100, 50, 25}}), []byte{200, 100, 50, 25}},
	} {
		atlas, err := loadImage(t, fixture.WithChunk(fixture.PNG(c.image), "gAMA", gamma))
		require.NoError(t, err, name)
		assert.Equal(t, c.want, atlas.Layers[0].Pixels, name)
	}
}

func TestABadImageFailsTheLoad(t *testing.T) {
	good := sample()[smokeFile].Data
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for message, data := range map[string][]byte{
		"does not exist": nil,
		"cut short":      good[:len(good)-20],
		"checksum":       flipped,
		"APNG":           fixture.Animated(good),
		"PNG":            []byte("GIF89a, or anything else that is long enough"),
		"is a web page":  []byte("<!doctype html><title>Not found</title>"),
		"is 8x4, but its 3x2 grid of 8 px tiles needs 24x16": sample()[sparkFile].Data,
	} {
		err := refused(t, FS(sampleWith(smokeFile, data)), nil, `fx.manifest.json: layers[1] "smoke": `, smokeFile, message)
		var failed *LayerError
		require.ErrorAs(t, err, &failed)
		assert.Equal(t, []any{1, "smoke", smokeFile}, []any{failed.Position, failed.Clip, failed.File})
	}
}

func TestAShortFileTakesNoMemoryForItsClaim(t *testing.T) {
	data := fixture.Claiming(sample()[smokeFile].Data, 16000, 16000)
	assert.Less(t, allocated(func() {
		_, err := loadImage(t, data)
		assert.ErrorContains(t, err, "cannot hold 16000x16000 px")
	}), uint64(4<<20))
}

func TestTheMostCompressedFilesAreLongEnough(t *testing.T) {
	r := image.Rect(0, 0, 2048, 512)
	for _, blank := range []image.Image{image.NewNRGBA(r), image.NewGray(r), image.NewPaletted(r, color.Palette{color.Black})} {
		var file bytes.Buffer
		require.NoError(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, blank))
		_, err := loadImage(t, file.Bytes())
		assert.NoError(t, err, "%T", blank)
	}
}
