package pngenc

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func roundTrip(t require.TestingT, m *image.NRGBA, opts Options) []byte {
	file, err := Encode(context.Background(), m.Pix, m.Rect.Dx(), m.Rect.Dy(), opts)
	require.NoError(t, err)
	decoded, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	require.Equal(t, m.Rect, decoded.Bounds())
	require.True(t, bytes.Equal(m.Pix, fixture.Pixels(decoded)), "the pixels differ")
	return file
}

func TestKeepsEveryValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := fixture.Noise(rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height"), rapid.Uint64().Draw(t, "seed"))
		solid, mask := rapid.Bool().Draw(t, "opaque"), rapid.Byte().Draw(t, "mask")
		for i := range m.Pix {
			if m.Pix[i] &= mask; solid && i%4 == 3 {
				m.Pix[i] = 255
			}
		}
		file := roundTrip(t, m, Options{Effort: rapid.SampledFrom([]Effort{Balanced, Fastest, Smallest}).Draw(t, "effort")})
		if solid {
			assert.EqualValues(t, 2, file[25], "an opaque image is RGB")
		}
	})
}

func TestBytesDoNotDependOnTheCores(t *testing.T) {
	m := fixture.Noise(700, 1300, 1)
	for i := range m.Pix {
		m.Pix[i] = m.Pix[i]&3 + byte(i%2800/40+i/28000)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var rows []int
	want := roundTrip(t, m, Options{Progress: func(done int) { rows = append(rows, done) }})
	assert.Equal(t, []int{374, 748, 1122, 1300}, rows)
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		assert.True(t, bytes.Equal(want, roundTrip(t, m, Options{})), "%d cores", cores)
	}
}

func TestRefusesWrongSizesAndStopsWhenCancelled(t *testing.T) {
	for _, c := range [][3]int{{0, 0, 0}, {4, 1, 2}, {9, 2, 1}, {4, -1, -1}} {
		_, err := Encode(t.Context(), make([]byte, c[0]), c[1], c[2], Options{})
		assert.ErrorContains(t, err, "RGBA8", c)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Encode(ctx, make([]byte, 4), 1, 1, Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
