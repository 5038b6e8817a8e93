package pngdec

import (
	"bytes"
	"compress/zlib"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// requireEqualsImagePNG checks that every kernel set agrees with image/png.
func requireEqualsImagePNG(t testing.TB, data []byte, name string) {
	t.Helper()
	want, err := reference(data)
	require.NoError(t, err, name)
	requirePixels(t, want, data, name)
}

// requireRefused checks that every kernel set gives an error with the message.
func requireRefused(t testing.TB, data []byte, message string) {
	t.Helper()
	for set, k := range kernelSets {
		_, err := decodeWith(k, data)
		require.ErrorContains(t, err, message, set)
	}
}

func TestEveryKindEqualsImagePNG(t *testing.T) {
	r := newRand()
	for _, f := range kinds {
		for _, f.interlaced = range []bool{false, true} {
			for _, f.Width = range []int{1, 2, 3, 4, 5, 7, 8, 9, 15, 31, 32, 33, 67, 301} {
				for _, f.Height = range []int{1, 2, 5, 19} {
					for _, filter := range allFilters {
						requireEqualsImagePNG(t, sample(r, f, zlib.NoCompression, filter), fmt.Sprint(f, ", filter ", filter))
					}
					requireEqualsImagePNG(t, sample(r, f, zlib.BestSpeed, allFilters...), f.String())
				}
			}
		}
	}
}

func TestImagesOfManyStrips(t *testing.T) {
	r := newRand()
	for _, f := range []format{
		sized(rgba, 301, 700),
		sized(rgb, 1024, 203),
		sized(greyAlpha, 1, 100_000),
		sized(indexed, 1000, 500),
		sized(rgba, maxBandWidth, 11),  // a band is longer than a strip
		sized(rgb, maxBandWidth+1, 11), // too wide for bands
		sized(rgba, stripSize/2+1, 5),  // a row is longer than a strip
		sized(grey, stripSize-1, 4),    // rows and strips have the same length
		{Header{333, 333}, 16, rgba, true},
	} {
		for _, level := range []int{zlib.NoCompression, zlib.HuffmanOnly, zlib.DefaultCompression} {
			requireEqualsImagePNG(t, sample(r, f, level, allFilters...), fmt.Sprint(f, ", level ", level))
		}
	}
}

func TestKeepsExactValues(t *testing.T) {
	gamma := chunk{"gAMA", []byte{0, 0, 0x27, 0x10}}
	data := encode(sized(rgba, 2, 1), []byte{0, 10, 20, 30, 0, 200, 100, 50, 1}, zlib.BestSpeed, 100, gamma)
	requirePixels(t, []byte{10, 20, 30, 0, 200, 100, 50, 1}, data, "colour under low alpha")

	deep := format{Header: Header{2, 1}, color: grey, depth: 16}
	data = encode(deep, []byte{0, 0x12, 0xff, 0x12, 0xfe}, zlib.BestSpeed, 100, chunk{"tRNS", []byte{0x12, 0xff}})
	requirePixels(t, []byte{0x12, 0x12, 0x12, 0, 0x12, 0x12, 0x12, 255}, data, "16 bits")
}

func TestRefusesWrongAmountOfData(t *testing.T) {
	for _, f := range []format{sized(rgba, 9, 9), sized(grey, 9, 9), {Header{9, 9}, 16, rgb, true}} {
		rows := paint(newRand(), f, make([]byte, 8), filterPaeth)
		requireRefused(t, encode(f, rows[:len(rows)-1], zlib.BestSpeed, 100), "ends early")
		requireRefused(t, encode(f, append(rows, 0), zlib.BestSpeed, 100), "more image data")
	}
}

func TestRefusesUnknownFilter(t *testing.T) {
	for _, f := range []format{sized(rgba, 4, 12), {Header{4, 12}, 16, grey, false}} {
		for y := range f.Height {
			rows := paint(newRand(), f, make([]byte, 8), filterPaeth)
			rows[y*(1+f.rowBytes(f.Width))] = 5
			requireRefused(t, encode(f, rows, zlib.BestSpeed, 100), "unknown filter")
		}
	}
}

func TestRefusesEveryTruncationAndBitFlip(t *testing.T) {
	data := sample(newRand(), sized(indexed, 9, 9), zlib.DefaultCompression, allFilters...)
	for i := range data {
		if i > 0 {
			requireRefused(t, data[:i:i], "cut short")
		}
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		requireRefused(t, flipped, "the file")
	}
}

func TestRefusesWrongBuffer(t *testing.T) {
	data := sample(newRand(), sized(rgba, 3, 2), zlib.BestSpeed, filterNone)
	for _, size := range []int{0, 23, 25} {
		assert.ErrorContains(t, Decode(t.Context(), make([]byte, size), data), "the 3x2 image needs 24")
	}
}

func TestStaysWithinItsBuffers(t *testing.T) {
	r := newRand()
	for _, f := range kinds {
		f.Header = Header{37, 13}
		data := sample(r, f, zlib.BestSpeed, allFilters...)
		original := slices.Clone(data)
		const margin, size = 64, 37 * 13 * 4
		for _, decode := range []func(context.Context, []byte, []byte) error{Decode, DecodePlain} {
			buffer := bytes.Repeat([]byte{0xa5}, size+2*margin)
			require.NoError(t, decode(t.Context(), buffer[margin:][:size], data))
			assert.Equal(t, bytes.Repeat([]byte{0xa5}, 2*margin), append(buffer[:margin], buffer[margin+size:]...), f)
			assert.Equal(t, original, data, f)
		}
	}
}

func TestCancellation(t *testing.T) {
	f := sized(rgba, 512, 512)
	dst := bytes.Repeat([]byte{1}, 512*512*4)
	data := encode(f, make([]byte, 512*(1+512*4)), zlib.BestCompression, 1<<20)
	assert.ErrorIs(t, Decode(fixture.CancelAfter(t.Context(), 0), dst, data), context.Canceled)
	assert.NotZero(t, dst[0])

	assert.ErrorIs(t, Decode(fixture.CancelAfter(t.Context(), 6), dst, data), context.Canceled)
	assert.Zero(t, dst[0])
	assert.NotZero(t, dst[len(dst)/2])
}

func TestStopsAtTheFirstStripOfABomb(t *testing.T) {
	data := encode(sized(rgba, 1, 1), make([]byte, 32<<20), zlib.BestSpeed, 1<<20)
	assert.ErrorIs(t, Decode(fixture.CancelAfter(t.Context(), 16), make([]byte, 4), data), errLongStream)
}

func TestScratchIsSmall(t *testing.T) {
	for _, f := range []format{sized(rgb, 1024, 1024), {Header{1024, 1024}, 16, grey, true}} {
		data := sample(newRand(), f, zlib.NoCompression, filterPaeth)
		dst := make([]byte, 4<<20)
		var before, after runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pool
		runtime.ReadMemStats(&before)
		require.NoError(t, Decode(t.Context(), dst, data))
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(512<<10), f)
	}
}

func TestConcurrentUse(t *testing.T) {
	r := newRand()
	var group sync.WaitGroup
	for _, f := range kinds {
		f.Header = Header{90, 40}
		data := sample(r, f, zlib.BestSpeed, allFilters...)
		want, err := reference(data)
		require.NoError(t, err)
		group.Go(func() {
			for range 20 {
				got, err := decodeWith(fastest, data)
				assert.NoError(t, err)
				assert.True(t, bytes.Equal(want, got), f)
			}
		})
	}
	group.Wait()
}
