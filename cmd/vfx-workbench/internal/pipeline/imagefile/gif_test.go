package imagefile

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var inks = color.Palette{color.Transparent, color.RGBA{255, 0, 0, 255}}

// animation returns a GIF of a red pixel in each place in turn, on a screen of side by side.
func animation(t testing.TB, frames, side int, disposals ...byte) []byte {
	g := &gif.GIF{Config: image.Config{Width: side, Height: side}, Disposal: disposals}
	for i := range frames {
		patch := image.NewPaletted(image.Rect(0, 0, 1, 1).Add(image.Pt(i%side, i/side)), inks)
		patch.Pix[0] = 1
		g.Image, g.Delay = append(g.Image, patch), append(g.Delay, 2*i)
	}
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, g))
	return file.Bytes()
}

func TestGIFHonoursDisposalAndTiming(t *testing.T) {
	data := animation(t, 4, 2, gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, gif.DisposalNone)
	a, err := OpenGIF(image.Pt(2, 2), data)
	require.NoError(t, err)
	assert.Equal(t, []float64{100, 20, 40, 60}, a.Durations)
	for i, picture := range []string{"#...", "##..", "#.#.", "#..#"} {
		var want []byte
		for _, c := range picture {
			want = append(want, map[rune][]byte{'#': {255, 0, 0, 255}, '.': {0, 0, 0, 0}}[c]...)
		}
		frame, err := a.Frame(t.Context(), i, Light{})
		require.NoError(t, err)
		assert.Equal(t, want, frame.Pix, "frame %d", i)
	}
}

func TestGIFThatWouldFillMemoryIsRefusedUndecoded(t *testing.T) {
	_, err := OpenGIF(image.Pt(16000, 16000), animation(t, 50, 16000))
	assert.ErrorContains(t, err, "50 frames of 16000x16000 px are over the limit")
}

func TestGIFThatIsCutShortIsRefused(t *testing.T) {
	data := animation(t, 3, 2)
	for n := range data {
		_, err := Measure("a.gif", data[:n])
		assert.Error(t, err, n)
	}
	_, err := Measure("a.gif", data[:len(data)-1])
	assert.ErrorContains(t, err, "a.gif: the GIF is malformed")
	assert.ErrorContains(t, err, "save it again")
}

func TestGIFFramesComeInAnyOrder(t *testing.T) {
	const frames, side = 100, 32
	a, err := OpenGIF(image.Pt(side, side), animation(t, frames, side))
	require.NoError(t, err)
	for step := range frames {
		i := step * 37 % frames
		frame, err := a.Frame(t.Context(), i, Light{})
		require.NoError(t, err)
		want := make([]byte, 4*side*side)
		copy(want, bytes.Repeat([]byte{255, 0, 0, 255}, i+1))
		require.Equal(t, want, frame.Pix, i)
	}
}
