package astc

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// blackHeader is the first 17 bits of a block with one partition, 4x4 weights of
// 4 bits, and direct luminance and alpha. That leaves 8 bits for each of the four endpoint values.
const blackHeader = 0x242 | 4<<13

var blackAlphas = line.NewFormat([4]int{8, 8, 8, 8}, line.Free,
	line.SixtyFourths(0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64))

// keepBlack encodes anew the blocks of m that are black with varying alpha, to
// which astcenc can give a colour of 1. Solid blocks it stores exactly.
func keepBlack(blocks []byte, m texel.Image) {
	across := m.Width / 4
	for i := range len(blocks) / 16 {
		x, y := i%across*4, i/across*4
		if !texel.Bounds(m, image.Rect(x, y, x+4, y+4), texel.Color).Empty() {
			continue
		}
		var texels line.Texels
		for k := range texels {
			texels[k][3] = m.Row(y+k/4, x, x+4)[k%4*4+3]
		}
		if !line.Solid(&texels) {
			encodeBlack((*[16]byte)(blocks[16*i:]), &texels)
		}
	}
}

func encodeBlack(block *[16]byte, texels *line.Texels) {
	var (
		loaded line.Block
		target line.Target
		alpha  line.Line
	)
	loaded.Load(texels)
	target.Aim(&loaded, line.All, line.Alpha)
	target.Fit(blackAlphas, &alpha)
	target.Improve(blackAlphas, &alpha)

	var weights uint64
	for i, step := range alpha.Index {
		weights |= uint64(step) << (4 * i)
	}
	ends := uint64(alpha.Ends[0][3])<<16 | uint64(alpha.Ends[1][3])<<24 // after two luminances of 0
	binary.LittleEndian.PutUint64(block[:], blackHeader|ends<<17)
	binary.LittleEndian.PutUint64(block[8:], bits.Reverse64(weights)) // weights run from the top bit down
}
