package bc3

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

func roundTrip(texels *line.Texels) (block [16]byte, decoded line.Texels) {
	block = new(Encoder).Encode(texels)
	Decode(&decoded, &block)
	return block, decoded
}

func TestNoBlockCanBeTakenForThreeColours(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	equal := 0
	for range 10000 {
		var texels line.Texels
		spread := 1 << r.IntN(9)
		for c := range 4 {
			least := r.IntN(257-spread) * r.IntN(2)
			for i := range texels {
				texels[i][c] = uint8(least + r.IntN(spread))
			}
		}
		block, _ := roundTrip(&texels)
		first, second := binary.LittleEndian.Uint16(block[8:]), binary.LittleEndian.Uint16(block[10:])
		require.GreaterOrEqual(t, first, second)
		if first == second {
			require.Zero(t, binary.LittleEndian.Uint32(block[12:]))
			equal++
		}
	}
	require.NotZero(t, equal)
}

func TestASolidBlockIsCloseAndItsAlphaExact(t *testing.T) {
	for value := range 256 {
		var texels line.Texels
		for i := range texels {
			texels[i] = [4]uint8{uint8(value), uint8(255 - value), uint8(value * 7), uint8(value)}
		}
		_, decoded := roundTrip(&texels)
		for _, texel := range decoded {
			require.InDeltaSlice(t, texels[0][:3], texel[:3], map[bool]float64{true: 1, false: 2}[isColored(texels[0])], "%v", texels[0])
			require.Equal(t, texels[0][3], texel[3])
		}
	}
}

func TestClearAndOpaqueStayExactBesideOtherAlphas(t *testing.T) {
	var texels line.Texels
	for i := range texels {
		texels[i][3] = []uint8{0, 255, 100, 104, 108, 112, 116, 120}[i%8]
	}
	_, decoded := roundTrip(&texels)
	require.Equal(t, texels, decoded)
}

func TestFaintGreyStaysGrey(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for brightest := range 10 * faint {
		var texels line.Texels
		for i := range texels {
			grey := uint8(r.IntN(brightest%faint + 2))
			texels[i] = [4]uint8{grey, grey, grey, 255}
		}
		_, decoded := roundTrip(&texels)
		for _, texel := range decoded {
			require.Equal(t, [4]uint8{texel[0], texel[0], texel[0], 255}, texel)
		}
	}
}
