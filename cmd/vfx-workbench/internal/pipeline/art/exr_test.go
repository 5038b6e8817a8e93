package art

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

type channels = map[string]func(x, y int) float32

func flat(v float32) func(x, y int) float32 { return func(int, int) float32 { return v } }

func saveAll(t *testing.T, extension string, data ...[]byte) (files []string) {
	dir := t.TempDir()
	for i, d := range data {
		files = append(files, filepath.Join(dir, fmt.Sprint("f", i, extension)))
		require.NoError(t, os.WriteFile(files[i], d, 0o666))
	}
	return files
}

// zippedHalf returns an EXR as renderers usually save one.
func zippedHalf(t *testing.T, exr []byte) []byte {
	return fixture.FFmpeg(t, nil, "-i", saveAll(t, ".exr", exr)[0], "-c:v", "exr", "-format", "half", "-compression", "zip16", "-f", "image2pipe", "pipe:1")
}

func TestEXRIsExposedBeforeItIsClipped(t *testing.T) {
	t.Parallel()
	fixture.NeedFFmpeg(t)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	half := zippedHalf(t, fixture.FlatEXR(2, 2, 4, 2, 0.5, 1).Bytes())
	size := image.Rect(0, 0, 2, 2)
	cases := []struct {
		file []byte
		want []byte
	}{
		{fixture.FlatEXR(2, 2, 4, 2, 0.5, 1).Bytes(), []byte{188, 137, 71, 255}},
		{half, []byte{188, 137, 71, 255}},
		{fixture.FlatEXR(2, 2, 4, 2, 0.5).Bytes(), []byte{188, 137, 71, 255}},
		{fixture.FlatEXR(2, 2, 2, 2, 2, 0.5).Bytes(), []byte{94, 94, 94, 128}}, // smoke: 188 at half cover
		{fixture.FlatEXR(2, 2, 4, 2, 0, 0).Bytes(), []byte{188, 137, 0, 0}},    // a glow
		{fixture.FlatEXR(2, 2, nan, inf, -3, 7).Bytes(), []byte{0, 255, 0, 255}},
		{fixture.FlatEXR(2, 2, -inf, 0, 0, nan).Bytes(), []byte{0, 0, 0, 0}},
		{fixture.EXR{Display: size, Channels: channels{"Y": flat(4)}}.Bytes(), []byte{188, 188, 188, 255}},
		{fixture.EXR{Display: size, Channels: channels{"Y": flat(2), "A": flat(0.5)}}.Bytes(), []byte{94, 94, 94, 128}},
		{fixture.EXR{Display: size, Channels: channels{
			"View.AO.R": flat(8), "View.AO.G": flat(8), "View.AO.B": flat(8), "Y": flat(8), "Z": flat(8),
			"View.Combined.R": flat(4), "View.Combined.G": flat(2), "View.Combined.B": flat(0), "View.Combined.A": flat(0),
		}}.Bytes(), []byte{188, 137, 0, 0}},
	}
	var data [][]byte
	for _, c := range cases {
		data = append(data, c.file)
	}
	s := open(t, saveAll(t, ".exr", data...)...)
	assert.Equal(t, imagefile.Linear, s.Space)
	assert.Equal(t, atlasformat.Premultiplied, s.Alpha)
	s.Relight(imagefile.Light{Exposure: -3})
	for i, c := range cases {
		assert.Equal(t, bytes.Repeat(c.want, 4), frameOf(t, s, i).Pix, "case %d", i)
	}
}

func TestEXRShowsItsDisplayWindow(t *testing.T) {
	t.Parallel()
	fixture.NeedFFmpeg(t)
	display := image.Rect(-2, 3, 6, 9)
	windows := []image.Rectangle{display, image.Rect(0, 5, 3, 7), display.Inset(-4), image.Rect(4, 0, 20, 5), image.Rect(30, 4, 32, 6)}
	place := channels{"R": func(x, _ int) float32 { return float32(x+10) / 255 }, "G": func(_, y int) float32 { return float32(y+10) / 255 },
		"B": flat(0), "A": flat(1)}
	var data [][]byte
	for _, window := range windows {
		data = append(data, fixture.EXR{Display: display, Data: window, Channels: place}.Bytes())
	}
	s := open(t, saveAll(t, ".exr", data...)...)
	s.Relight(imagefile.Light{Space: imagefile.SRGB})
	for i, window := range windows {
		var want []byte
		for y := display.Min.Y; y < display.Max.Y; y++ {
			for x := display.Min.X; x < display.Max.X; x++ {
				if want = append(want, 0, 0, 0, 0); image.Pt(x, y).In(window) {
					copy(want[len(want)-4:], []byte{byte(x + 10), byte(y + 10), 0, 255})
				}
			}
		}
		assert.Equal(t, want, frameOf(t, s, i).Pix, window)
	}
}

func TestEXRsShareRunsOfFFmpeg(t *testing.T) {
	runs := countRuns(t)
	var data [][]byte
	for i := range 100 {
		data = append(data, fixture.FlatEXR(3, 3, float32(i)/255, 0, 0, 1).Bytes())
	}
	s := open(t, saveAll(t, ".exr", data...)...)
	s.Relight(imagefile.Light{Space: imagefile.SRGB})
	require.NoError(t, parallel.Each(t.Context(), 300, func(i int) error {
		m, err := s.Frame(t.Context(), i%100)
		assert.Equal(t, bytes.Repeat([]byte{byte(i % 100), 0, 0, 255}, 9), m.Pix)
		return err
	}))
	assert.Equal(t, 2, runs())
}

func TestBadEXRIsNamed(t *testing.T) {
	t.Parallel()
	good := fixture.FlatEXR(4, 40, 1, 1, 1, 1).Bytes()
	zipped := zippedHalf(t, good)
	scratched := slices.Concat(zipped[:len(zipped)-12], make([]byte, 12))
	vast := fixture.FlatEXR(16000, 16000, 1, 1, 1)
	vast.Data = image.Rect(0, 0, 1, 1)
	for want, bad := range map[string][]byte{
		"cut short":             good[:len(good)-1],
		"ffmpeg failed":         scratched,
		"claims 16000x16000 px": vast.Bytes(),
		"no R, G and B":         fixture.EXR{Display: vast.Data, Channels: channels{"X": flat(1), "Y": flat(1), "Z": flat(1)}}.Bytes(),
		"DWA":                   bytes.Replace(good, []byte("compression\x00\x01\x00\x00\x00\x00"), []byte("compression\x00\x01\x00\x00\x00\x08"), 1),
		`"a", "b"`: fixture.EXR{Display: vast.Data, Channels: channels{
			"a.R": flat(1), "a.G": flat(1), "a.B": flat(1), "b.R": flat(1), "b.G": flat(1), "b.B": flat(1)}}.Bytes(),
		`it is "N"`:                       fixture.EXR{Display: vast.Data, Channels: channels{"N.R": flat(1), "N.G": flat(1), "N.B": flat(1)}}.Bytes(),
		"is not; give frames of one kind": fixture.PNG(fixture.Noise(2, 2, 1)),
	} {
		err := firstFailure(t, saveAll(t, ".exr", zipped, zipped, bad, zipped)...)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "f2.exr")
	}
}
