package bc7

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

func roundTrip(texels *line.Texels) (decoded line.Texels) {
	block := new(Encoder).Encode(texels)
	Decode(&decoded, &block)
	return decoded
}

func TestEverySolidValueIsExact(t *testing.T) {
	for value := range 256 {
		for _, texel := range [][4]uint8{
			{uint8(value), uint8(value), uint8(value), 255},
			{uint8(value), uint8(255 - value), uint8(value * 7), uint8(value * 13)},
		} {
			var texels line.Texels
			for i := range texels {
				texels[i] = texel
			}
			require.Equal(t, texels, roundTrip(&texels))
		}
	}
}

// Whatever another encoder could store in a mode, ours must come close to. A wrong ranking or packing would not.
func TestWhatEachModeCanHoldSurvives(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for number := range modes {
		const count = 300
		nearlyExact := 0
		for range count {
			var block [16]byte
			for i := range block {
				block[i] = byte(r.Uint32())
			}
			block[0] = (block[0]<<1 | 1) << number
			var texels line.Texels
			Decode(&texels, &block)
			sum := 0
			for i, texel := range roundTrip(&texels) {
				for c := range texel {
					d := int(texel[c]) - int(texels[i][c])
					sum += d * d
				}
			}
			if sum <= 64 {
				nearlyExact++
			}
		}
		require.Greater(t, nearlyExact, count*4/5, "mode %d", number)
	}
}

func TestTheReservedModeIsEmpty(t *testing.T) {
	texels := line.Texels{5: {1, 2, 3, 4}}
	Decode(&texels, &[16]byte{0, 0xff, 0xff, 15: 0xff})
	require.Zero(t, texels)
}
