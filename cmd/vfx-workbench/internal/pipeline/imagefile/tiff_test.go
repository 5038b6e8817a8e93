package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/tiff"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func encodeTIFF(t testing.TB, m image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, tiff.Encode(&file, m, &tiff.Options{Compression: tiff.Deflate}))
	return file.Bytes()
}

// retagged returns a TIFF with a new directory, in which tags have these values and another may follow.
func retagged(file []byte, tags map[int]int, next uint32) []byte {
	le, entries := binary.LittleEndian, map[int][]byte{}
	at := le.Uint32(file[4:])
	for e := range slices.Chunk(file[at+2:][:12*le.Uint16(file[at:])], 12) {
		entries[int(le.Uint16(e))] = e
	}
	for tag, value := range tags {
		entries[tag] = le.AppendUint32(append(le.AppendUint16(nil, uint16(tag)), 3, 0, 1, 0, 0, 0), uint32(value))
	}
	out := le.AppendUint16(slices.Clone(file), uint16(len(entries)))
	le.PutUint32(out[4:], uint32(len(file)))
	for _, tag := range slices.Sorted(maps.Keys(entries)) {
		out = append(out, entries[tag]...)
	}
	return le.AppendUint32(out, next)
}

func TestTIFFKeepsItsOwnValues(t *testing.T) {
	noise := fixture.Noise(9, 5, 1)
	deep := image.NewNRGBA64(noise.Rect)
	for i, v := range noise.Pix {
		deep.Pix[2*i], deep.Pix[2*i+1] = v, byte(i)
	}
	straight := encodeTIFF(t, noise)
	associated := encodeTIFF(t, (*image.RGBA)(noise))
	thumbnail := retagged(straight, map[int]int{tagSubfileType: 1}, 0)
	for name, c := range map[string]struct {
		file  []byte
		alpha atlasformat.Alpha
	}{
		"straight":         {straight, atlasformat.Straight},
		"16 bits":          {encodeTIFF(t, deep), atlasformat.Straight},
		"associated":       {associated, atlasformat.Premultiplied},
		"a fourth channel": {retagged(straight, map[int]int{tagExtraSamples: 0}, 0), atlasformat.Straight},
		"with a thumbnail": {retagged(thumbnail, map[int]int{tagSubfileType: 0}, uint32(len(straight))), atlasformat.Straight},
	} {
		m, err := DecodeIn(t.Context(), "a.tif", c.file, Light{})
		require.NoError(t, err, name)
		assert.Equal(t, noise.Pix, m.Pix, name)
		_, stated, err := Inspect("a.tif", c.file, "")
		require.NoError(t, err, name)
		assert.Equal(t, c.alpha, stated.Alpha, name)
	}

	m, err := Decode(t.Context(), "a.tif", encodeTIFF(t, (*image.RGBA)(fixture.Box(1, 1, image.Rect(0, 0, 1, 1), color.NRGBA{51, 17, 0, 51}))))
	require.NoError(t, err)
	assert.Equal(t, []byte{255, 85, 0, 51}, m.Pix, "a lone image is made straight")
	m, err = Decode(t.Context(), "a.tif", encodeTIFF(t, &image.Gray{Pix: []byte{77}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}))
	require.NoError(t, err)
	assert.Equal(t, []byte{77, 77, 77, 255}, m.Pix)
}

func TestTIFFThatWouldBeMisreadIsRefused(t *testing.T) {
	const tagWidth, tagHeight, tagCompression = 256, 257, 259
	good := encodeTIFF(t, fixture.Noise(9, 5, 1))
	with := func(tags map[int]int) []byte { return retagged(good, tags, 0) }
	for want, file := range map[string][]byte{
		"several pages":       retagged(good, nil, binary.LittleEndian.Uint32(good[4:])),
		"one after another":   with(map[int]int{tagPlanar: 2}),
		"floating-point":      with(map[int]int{tagSampleFormat: 3}),
		"turned or mirrored":  with(map[int]int{tagOrientation: 4}),
		"5 channels":          with(map[int]int{tagSamples: 5}),
		"compression value 7": with(map[int]int{tagCompression: 7}),
		"claims 16000x16000":  with(map[int]int{tagWidth: 16000, tagHeight: 16000}),
		"BigTIFF":             []byte("II+\x00\x08\x00\x00\x00"),
		"copy it again":       good[:len(good)/2],
	} {
		_, err := Decode(t.Context(), "a.tif", file)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "a.tif")
	}
}

func FuzzTIFFAndBMP(f *testing.F) {
	f.Add(encodeTIFF(f, fixture.Noise(3, 2, 1)))
	f.Add(columnBMP(40, 1, nil, 1, 2, 3, 4))
	f.Add(columnBMP(56, -1, []uint32{0xff, 0xff00, 0xff0000, 0}, 1, 2, 3, 4))
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := Measure("a", data)
		if err != nil || size.X*size.Y > 1<<16 || !isTIFF(data) && !isBMP(data) {
			return
		}
		if m, err := Decode(t.Context(), "a", data); err == nil {
			require.Len(t, m.Pix, 4*size.X*size.Y)
		}
	})
}
