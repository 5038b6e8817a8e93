package pngdec

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// inflate returns the size bytes of a zlib stream that is split into chunks. It
// fails the test if a kernel writes outside the window.
func inflate(ctx context.Context, t testing.TB, k *kernels, stream []byte, chunkSize, size int) ([]byte, error) {
	const windowSize = maxDistance + stripSize + windowSlack
	fence := bytes.Repeat([]byte{0xa5}, 64)
	memory := slices.Concat(fence, make([]byte, windowSize), fence)
	defer func() {
		require.Equal(t, fence, memory[:len(fence)])
		require.Equal(t, fence, memory[len(fence)+windowSize:])
	}()

	z := &inflater{window: memory[len(fence):][:windowSize:windowSize]}
	if err := z.start(k, assemble(idats(stream, chunkSize)...)[len(signature):]); err != nil {
		return nil, err
	}
	raw := make([]byte, 0, size)
	for len(raw) < size {
		part, err := z.peek(ctx, min(size-len(raw), 1000))
		if err != nil {
			return nil, err
		}
		raw = append(raw, part...)
		z.consume(len(part))
	}
	return raw, z.finish(ctx)
}

// requireInflates checks a stream with every kernel set, in chunks that keep it
// from the kernels, that often interrupt them, and that do not.
func requireInflates(t *testing.T, d *deflater) {
	t.Helper()
	stream := d.zlib()
	for set, k := range kernelSets {
		for _, chunkSize := range []int{1, inputMargin + 9, len(stream)} {
			name := fmt.Sprintf("%s, chunks of %d", set, chunkSize)
			raw, err := inflate(t.Context(), t, k, stream, chunkSize, len(d.raw))
			require.NoError(t, err, name)
			requireSame(t, d.raw, raw, name)
		}
	}
}

func TestInflateEveryNearMatch(t *testing.T) {
	r, d := newRand(), new(deflater)
	d.beginFixed()
	for distance := 1; distance <= 66; distance++ {
		for length := 3; length <= maxMatch; length++ {
			d.literals(noise(r, min(distance, 1+r.IntN(80))))
			d.match(min(distance, len(d.raw)), length)
		}
	}
	d.end()
	requireInflates(t, d)
}

func TestInflateRandomBlocks(t *testing.T) {
	r, d := newRand(), new(deflater)
	d.stored(noise(r, 0xffff))
	for range 300 {
		switch r.IntN(8) {
		case 0:
			d.stored(noise(r, r.IntN(3)*r.IntN(2000)))
			continue
		case 1:
			d.beginFixed()
		default:
			d.beginDynamic(randomLengths(r, 286), randomLengths(r, 30))
		}
		// Short codes pair up in the table, and long ones stretch the bit buffer.
		var short []byte
		for symbol, n := range d.lit.lengths[:256] {
			if n <= 8 {
				short = append(short, byte(symbol))
			}
		}
		for range r.IntN(200) {
			for range r.IntN(8) {
				if len(short) > 0 && r.IntN(2) == 0 {
					d.literals(short[r.IntN(len(short)):][:1])
				} else {
					d.literals(noise(r, 1))
				}
			}
			d.match(1+r.IntN(1<<r.IntN(16)), 3+r.IntN(1<<r.IntN(9)))
		}
		d.end()
	}
	requireInflates(t, d)
}

func TestInflateLongestMatchesAcrossStrips(t *testing.T) {
	for _, distance := range []int{1, 3, 31, 32, maxDistance} {
		// Each offset meets the limit at another point of a match.
		for _, offset := range []int{0, 1, 5, 6, 7, 8, 100} {
			d := new(deflater)
			d.stored(noise(newRand(), maxDistance+(stripSize-offset)%maxMatch))
			d.beginFixed()
			for len(d.raw) < 3*stripSize {
				d.match(distance, maxMatch)
			}
			d.end()
			d.stored(make([]byte, 100))
			requireInflates(t, d)
		}
	}
}

func TestInflateIncompleteCodes(t *testing.T) {
	r, d := newRand(), new(deflater)
	d.beginDynamic(randomLengths(r, 257), []uint8{0})
	d.literals(noise(r, 100))
	d.end()
	d.beginDynamic(randomLengths(r, 286), []uint8{1})
	d.match(1, 50)
	d.end()
	d.beginDynamic(append(make([]uint8, 256), 1), []uint8{0})
	d.end()
	d.stored(noise(r, 100))
	requireInflates(t, d)
}

func TestInflateRefusesBadBlocks(t *testing.T) {
	lit, dist := randomLengths(newRand(), 286), randomLengths(newRand(), 30)
	for name, write := range map[string]func(d *deflater){
		"block type 3":         func(d *deflater) { d.bits(3<<1, 3) },
		"stored length":        func(d *deflater) { d.bits(0, 40) },
		"before the start":     func(d *deflater) { d.beginFixed(); d.match(11, 3) },
		"far before the start": func(d *deflater) { d.beginFixed(); d.match(maxDistance, 200) },
		"length symbol 286":    func(d *deflater) { d.beginFixed(); d.symbol(d.lit, 286) },
		"distance symbol 30":   func(d *deflater) { d.beginFixed(); d.symbol(d.lit, 257); d.symbol(d.dist, 30) },
		"no distance code":     func(d *deflater) { d.beginDynamic(lit, []uint8{0}); d.symbol(d.lit, 257) },
		"unused distance word": func(d *deflater) { d.beginDynamic(lit, []uint8{1}); d.symbol(d.lit, 257); d.bits(1, 1) },
		"too many lengths":     func(d *deflater) { d.beginDynamic(randomLengths(newRand(), 287), dist) },
		"too many distances":   func(d *deflater) { d.beginDynamic(lit, randomLengths(newRand(), 31)) },
		"incomplete code":      func(d *deflater) { d.beginDynamic(lit, []uint8{1, 2}) },
		"oversubscribed code":  func(d *deflater) { d.beginDynamic(lit, []uint8{1, 1, 1}) },
		"bad length code":      func(d *deflater) { d.bits(2<<1, 3+14); d.bits(0o111, 12) },
		"repeat of nothing":    func(d *deflater) { d.dynamicHeader(257, 1); d.symbol(lengthCode, 16) },
		"repeat past the end": func(d *deflater) {
			d.dynamicHeader(257, 1)
			for range 2 {
				d.symbol(lengthCode, 18)
				d.bits(127, 7)
			}
		},
	} {
		d := new(deflater)
		d.stored(make([]byte, 10))
		write(d)
		stream := wrapZlib(append(d.stream, make([]byte, 100)...), nil)
		for set, k := range kernelSets {
			for _, chunkSize := range []int{1, len(stream)} {
				_, err := inflate(t.Context(), t, k, stream, chunkSize, 1000)
				assert.ErrorIs(t, err, errBadStream, "%s, %s", name, set)
			}
		}
	}
}

func TestInflateChecksTheWrapper(t *testing.T) {
	r, d := newRand(), new(deflater)
	d.stored(noise(r, 20))
	d.beginDynamic(randomLengths(r, 286), randomLengths(r, 30))
	d.literals(noise(r, 50))
	d.match(9, 20)
	d.end()
	stream := d.zlib()

	for _, k := range kernelSets {
		failure := func(stream []byte) error {
			_, err := inflate(t.Context(), t, k, stream, 1000, len(d.raw))
			return err
		}
		for n := range stream {
			assert.ErrorIs(t, failure(stream[:n]), errShortStream, n)
		}
		// A wrong check, method, window size and dictionary flag.
		for _, header := range []string{"\x78\x9d", "\x79\x18", "\x88\x1c", "\x78\x20"} {
			assert.ErrorIs(t, failure(append([]byte(header), stream[2:]...)), errBadStream)
		}
		assert.ErrorContains(t, failure(wrapZlib(d.stream, nil)), "checksum of its image data")
	}
}

func TestInflateCanBeCancelledBetweenEmptyBlocks(t *testing.T) {
	d := new(deflater)
	for range 100 {
		d.stored(nil)
	}
	_, err := inflate(fixture.CancelAfter(t.Context(), 10), t, fastest, d.zlib(), 1000, 0)
	assert.ErrorIs(t, err, context.Canceled)
}
