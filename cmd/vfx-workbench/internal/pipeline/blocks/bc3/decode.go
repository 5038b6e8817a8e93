package bc3

import (
	"encoding/binary"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// The steps of a line. An index of 0 or 1 means an endpoint, and the others count the steps between.
var thirds, fifths, sevenths = evenSteps(3), evenSteps(5), evenSteps(7)

func evenSteps(parts int) (positions []int16) {
	for i := range parts + 1 {
		positions = append(positions, int16((i*line.One+parts/2)/parts))
	}
	return positions
}

// Decode gives the texels of any 16 bytes. The format leaves the rounding of
// values between the endpoints to the GPU; here it is to the nearest.
func Decode(texels *line.Texels, block *[16]byte) {
	alphas := [8]uint8{6: 0, 7: 255}
	if block[0] > block[1] {
		fillPalette(alphas[:], block[0], block[1], sevenths)
	} else {
		fillPalette(alphas[:], block[0], block[1], fifths)
	}

	var colors [3][4]uint8
	first, second := expand(binary.LittleEndian.Uint16(block[8:])), expand(binary.LittleEndian.Uint16(block[10:]))
	for c := range colors {
		fillPalette(colors[c][:], first[c], second[c], thirds)
	}

	alphaIndices, colorIndices := binary.LittleEndian.Uint64(block[:])>>16, binary.LittleEndian.Uint32(block[12:])
	for i := range texels {
		index := colorIndices >> (2 * i) & 3
		texels[i] = [4]uint8{colors[0][index], colors[1][index], colors[2][index], alphas[alphaIndices>>(3*i)&7]}
	}
}

func fillPalette(palette []uint8, first, second uint8, steps []int16) {
	for step, position := range steps {
		palette[indexOf(uint8(step), len(steps))] = uint8(line.Between(int16(first), int16(second), position))
	}
}

// indexOf returns the index that is stored for a step, counted from the first endpoint.
func indexOf(step uint8, steps int) uint8 {
	switch int(step) {
	case 0:
		return 0
	case steps - 1:
		return 1
	}
	return step + 1
}

func expand(color uint16) [3]uint8 {
	return [3]uint8{
		line.Expand(uint8(color>>11), 5), line.Expand(uint8(color>>5&63), 6), line.Expand(uint8(color&31), 5),
	}
}
