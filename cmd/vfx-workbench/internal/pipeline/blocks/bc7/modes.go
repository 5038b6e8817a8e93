package bc7

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"

// mode is how one of the eight kinds of block spends its bits.
type mode struct {
	subsets                      int
	partitionBits                int
	rotationBits, selectorBits   int
	colorBits, alphaBits         int // of an endpoint's channel, without the shared bit
	parity                       line.Parity
	indexBits, separateIndexBits int // the second is for modes that index one channel apart
}

var modes = [8]mode{
	{subsets: 3, partitionBits: 4, colorBits: 4, parity: line.PerEndpoint, indexBits: 3},
	{subsets: 2, partitionBits: 6, colorBits: 6, parity: line.PerLine, indexBits: 3},
	{subsets: 3, partitionBits: 6, colorBits: 5, indexBits: 2},
	{subsets: 2, partitionBits: 6, colorBits: 7, parity: line.PerEndpoint, indexBits: 2},
	{subsets: 1, rotationBits: 2, selectorBits: 1, colorBits: 5, alphaBits: 6, indexBits: 2, separateIndexBits: 3},
	{subsets: 1, rotationBits: 2, colorBits: 7, alphaBits: 8, indexBits: 2, separateIndexBits: 2},
	{subsets: 1, colorBits: 7, alphaBits: 7, parity: line.PerEndpoint, indexBits: 4},
	{subsets: 2, partitionBits: 6, colorBits: 5, alphaBits: 5, parity: line.PerEndpoint, indexBits: 2},
}

// positions holds the steps between two endpoints, by the bits of an index.
var positions = [5][]int16{
	2: line.SixtyFourths(0, 21, 43, 64),
	3: line.SixtyFourths(0, 9, 18, 27, 37, 46, 55, 64),
	4: line.SixtyFourths(0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64),
}

// channelBits returns the stored bits of a channel, after rotation. It is 0 for an opaque mode's alpha.
func (m *mode) channelBits(c int) int {
	if c == 3 {
		return m.alphaBits
	}
	return m.colorBits
}

// sharedBits returns how many bits the mode adds below those of each channel.
func (m *mode) sharedBits() int { return min(int(m.parity), 1) }

// rotated returns which channel is stored in place of c. Rotations 1 to 3 exchange alpha with red, green or blue.
func rotated(c int, rotation uint8) int {
	switch apart := int(rotation+3) & 3; c {
	case 3:
		return apart
	case apart:
		return 3
	}
	return c
}
