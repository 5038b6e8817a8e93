package blocks

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// When an encoder's output changes, raise its version in codecs.go and put the new line here.
// This also holds plain Go and other CPUs to the same bytes, under the purego tag and QEMU.
func TestBytesChangeOnlyWithTheIdentity(t *testing.T) {
	golden := map[string]string{
		"vfxatlas bc7 5": "5b3fca34ece7242f5edc540f",
		"vfxatlas bc3 4": "64a1f64bb8052a2e73d21140",
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, codec := range ourCodecs {
		identity, err := Identity(t.Context(), codec)
		require.NoError(t, err)
		for _, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			sum := sha256.New()
			noise := texel.Image{Pix: randomBytes(4 * 32 * 32), Width: 32, Height: 32}
			solids := paint(64, 16, func(x, y int) [4]int { return [4]int{x &^ 3 * 4, 255 - x/4, y / 4 * 61, 200} })
			dim := paint(128, 32, func(x, y int) [4]int { return [4]int{x * y / 64, (x + y) / 6, x / 7, 255 - y/16*x/9} })
			for _, m := range []texel.Image{puffs(124, 116), shadows(), shards(128, 96), noise, solids, dim} {
				data, _ := roundTrip(t, codec, m, false)
				sum.Write(data)
			}
			assert.Equal(t, golden[identity], fmt.Sprintf("%.12x", sum.Sum(nil)), "%s on %d cores", identity, cores)
		}
	}
}

func TestQuality(t *testing.T) {
	least := map[atlasformat.Codec][3]float64{
		atlasformat.BC7: {46.8, 37.2, 58.2}, atlasformat.BC3: {38.6, 22.9, 52.1}, atlasformat.ASTC: {45.5, 34.5, 58},
	}
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		for i, m := range []texel.Image{puffs(124, 116), shards(128, 96), shadows()} {
			for _, linear := range []bool{false, true} {
				_, decoded := roundTrip(t, codec, m, linear)
				assert.Greater(t, psnr(m, decoded), least[codec][i])
			}
		}
	})
}

func TestEmptyBlocksStayEmpty(t *testing.T) {
	const side = 256
	r := rand.New(rand.NewPCG(1, 2))
	kind := func(x, y int) int { return (x/4 + y/4) % 8 }
	m := paint(side, side, func(x, y int) [4]int {
		switch kind(x, y) {
		case 0:
			return [4]int{}
		case 1:
			return [4]int{3: 255}
		case 2:
			return [4]int{r.IntN(256), r.IntN(256), r.IntN(256), 255}
		case 3:
			return [4]int{3: x&^3 + y%3}
		case 4:
			return [4]int{3: 255 * r.IntN(2)}
		}
		return [4]int{3: x - y/2 + r.IntN(y+2)}
	})
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		for _, linear := range []bool{false, true} {
			_, decoded := roundTrip(t, codec, m, linear)
			for i := range side * side {
				x, y := i%side, i/side
				if kind(x, y) < 2 {
					require.Equal(t, m.Row(y, x, x+1), decoded.Row(y, x, x+1), "at %d,%d", x, y)
				} else if kind(x, y) > 2 {
					require.Equal(t, []byte{0, 0, 0}, decoded.Row(y, x, x+1)[:3], "at %d,%d", x, y)
				}
			}
		}
	})
}

func TestSolidBlocks(t *testing.T) {
	m := paint(64, 64, func(x, y int) [4]int {
		value := y/4*16 + x/4
		return [4]int{value, 255 - value, value * 7 % 256, value * 13 % 256}
	})
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		tolerance := map[atlasformat.Codec]float64{atlasformat.BC3: 2}[codec] // what is nearly grey becomes grey
		for _, linear := range []bool{false, true} {
			_, decoded := roundTrip(t, codec, m, linear)
			require.InDeltaSlice(t, m.Pix, decoded.Pix, tolerance)
		}
	})
}

func TestLightWithoutAlphaGetsNone(t *testing.T) {
	for _, m := range []texel.Image{puffs(124, 116), shards(128, 96)} {
		for i := 3; i < len(m.Pix); i += 4 {
			m.Pix[i] = 0
		}
		for _, codec := range ourCodecs {
			_, decoded := roundTrip(t, codec, m, false)
			assert.Empty(t, texel.Bounds(decoded, decoded.RGBA().Rect, texel.Alpha), codec)
			assert.Greater(t, psnr(m, decoded), 20.0, codec)
		}
	}
}

func TestEmptyTexelsBesideOthersMostlyStayEmpty(t *testing.T) {
	m := puffs(248, 232)
	for codec, most := range map[atlasformat.Codec]int{atlasformat.BC7: 0, atlasformat.BC3: 0} {
		_, decoded := roundTrip(t, codec, m, false)
		lit := 0
		for i := 0; i < len(m.Pix); i += 4 {
			if [3]byte(m.Pix[i:]) == [3]byte{} && [3]byte(decoded.Pix[i:]) != [3]byte{} {
				lit++
			}
		}
		assert.LessOrEqual(t, lit, most, codec)
	}
}

// tall is more than one piece of work in every codec, and quick to encode.
func tall() texel.Image {
	return paint(512, 1100, func(x, y int) [4]int { return [4]int{x / 64 * 32, y / 8, 0, 255} })
}

func TestProgressCountsEveryBlockOnce(t *testing.T) {
	m := tall()
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		var inside atomic.Int32
		calls, done := 0, 0
		data, err := Encode(t.Context(), codec, m, Options{Progress: func(blocks int) {
			assert.EqualValues(t, 1, inside.Add(1))
			runtime.Gosched()
			calls, done = calls+1, done+blocks
			inside.Add(-1)
		}})
		require.NoError(t, err)
		assert.Greater(t, calls, 1)
		assert.Equal(t, m.Width*m.Height/16, done)

		decoded, err := Decode(t.Context(), codec, data, m.Width, m.Height, false)
		require.NoError(t, err)
		assert.Greater(t, psnr(m, decoded), 48.0, "the pieces are in order")
	})
}

func TestCancellationStopsTheWork(t *testing.T) {
	m := tall()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		data, err := Encode(ctx, codec, m, Options{Progress: func(int) { calls++; cancel() }})
		assert.ErrorIs(t, err, context.Canceled)
		assert.Nil(t, data)
		assert.LessOrEqual(t, calls, 2)
		_, err = Decode(ctx, codec, make([]byte, 16), 4, 4, false)
		assert.ErrorIs(t, err, context.Canceled)
	})
}

func TestSmallImages(t *testing.T) {
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		for _, size := range [][2]int{{0, 0}, {8, 0}, {0, 8}, {4, 4}, {12, 4}, {4, 12}} {
			m := paint(size[0], size[1], func(x, y int) [4]int { return [4]int{x / 4 * 255, y / 4 * 255, 0, 255} })
			data, decoded := roundTrip(t, codec, m, false)
			assert.Len(t, data, size[0]*size[1])
			assert.Equal(t, m, decoded)
		}
	})
}

func TestAnyBytesDecode(t *testing.T) {
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		m, err := Decode(t.Context(), codec, randomBytes(256*256), 256, 256, false)
		require.NoError(t, err)
		assert.Len(t, m.Pix, 4*256*256)
	})
}

func TestWrongSizesAndCodecsAreRefused(t *testing.T) {
	ctx := t.Context()
	encode := func(codec atlasformat.Codec, m texel.Image) error {
		_, err := Encode(ctx, codec, m, Options{})
		return err
	}
	decode := func(codec atlasformat.Codec, length, width, height int) error {
		_, err := Decode(ctx, codec, make([]byte, length), width, height, false)
		return err
	}
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		assert.ErrorContains(t, encode(codec, texel.NewImage(6, 4)), "is 6x4, but its sides must be multiples of 4")
		assert.ErrorContains(t, encode(codec, texel.Image{Width: 4, Height: 4}), "takes 64 bytes, but there are 0")
		assert.ErrorContains(t, decode(codec, 16, -4, -4), "multiples of 4")
		assert.ErrorContains(t, decode(codec, 31, 8, 4), "takes 32 bytes, but there are 31")
		assert.ErrorContains(t, decode(codec, 0, 1<<30, 1<<30), "but there are 0")
	})
	_, identityErr := Identity(ctx, "bc1")
	for _, err := range []error{Check("bc1"), identityErr, encode("bc1", texel.NewImage(4, 4)), decode("bc1", 16, 4, 4)} {
		assert.EqualError(t, err, `there is no codec "bc1"; use bc7, bc3 or astc`)
	}
}

func FuzzBlock(f *testing.F) {
	f.Add(randomBytes(64))
	f.Add(puffs(4, 4).Pix)
	f.Fuzz(func(t *testing.T, pix []byte) {
		m := texel.NewImage(4, 4)
		copy(m.Pix, pix)
		for _, codec := range ourCodecs {
			_, err := Decode(t.Context(), codec, m.Pix, 8, 8, false)
			require.NoError(t, err)
			_, decoded := roundTrip(t, codec, m, false)
			for _, channels := range []texel.Channels{texel.Color, texel.Alpha} {
				if all := m.RGBA().Rect; texel.Bounds(m, all, channels).Empty() {
					require.Empty(t, texel.Bounds(decoded, all, channels), codec)
				}
			}
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	m := puffs(248, 232)
	for _, codec := range ourCodecs {
		b.Run(string(codec), func(b *testing.B) {
			for b.Loop() {
				_, err := Encode(b.Context(), codec, m, Options{})
				require.NoError(b, err)
			}
		})
	}
}

func TestOpaqueStaysOpaque(t *testing.T) {
	m := texel.Image{Pix: randomBytes(4 * 64 * 64), Width: 64, Height: 64}
	for _, m := range []texel.Image{m, puffs(124, 116)} {
		for i := 3; i < len(m.Pix); i += 4 {
			m.Pix[i] = 255
		}
		for _, codec := range ourCodecs {
			_, decoded := roundTrip(t, codec, m, false)
			for i := 3; i < len(m.Pix); i += 4 {
				require.EqualValues(t, 255, decoded.Pix[i], codec)
			}
		}
	}
}

func TestGreyStaysGrey(t *testing.T) {
	m := puffs(124, 116)
	for i := 0; i < len(m.Pix); i += 4 {
		m.Pix[i+1], m.Pix[i+2] = m.Pix[i], m.Pix[i]
	}
	_, decoded := roundTrip(t, atlasformat.BC3, m, false)
	for i := 0; i < len(m.Pix); i += 4 {
		require.Equal(t, decoded.Pix[i], decoded.Pix[i+2])
		require.InDelta(t, decoded.Pix[i], decoded.Pix[i+1], 2, "green has a bit more than the others")
	}
}
