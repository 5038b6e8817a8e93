package bc7

import (
	"encoding/binary"
	"math/bits"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// Mode returns a block's mode, from 0 to 7, or 8 for the reserved one.
func Mode(block *[16]byte) int { return bits.TrailingZeros8(block[0]) }

// Decode gives the texels of any 16 bytes, exactly as a GPU does. Those of the reserved mode are all 0.
func Decode(texels *line.Texels, block *[16]byte) {
	number := Mode(block)
	if number == len(modes) {
		*texels = line.Texels{}
		return
	}
	m := &modes[number]
	r := bitReader{binary.LittleEndian.Uint64(block[:]), binary.LittleEndian.Uint64(block[8:])}
	r.take(number + 1)
	p := &partitions[m.subsets][r.take(m.partitionBits)]
	rotation, selector := r.take(m.rotationBits), r.take(m.selectorBits)
	ends := r.endpoints(m)

	color := r.positions(m.indexBits, p)
	alpha := color
	if m.separateIndexBits != 0 {
		alpha = r.positions(m.separateIndexBits, p)
	}
	if selector == 1 {
		color, alpha = alpha, color
	}
	apart := rotated(3, rotation)
	for i := range texels {
		subset, texel := p.subsetOf(i), &texels[i]
		low, high := &ends[2*subset], &ends[2*subset+1]
		for c := range 3 {
			texel[c] = uint8(line.Between(int16(low[c]), int16(high[c]), color[i]))
		}
		texel[3] = uint8(line.Between(int16(low[3]), int16(high[3]), alpha[i]))
		texel[3], texel[apart] = texel[apart], texel[3]
	}
}

// bitReader gives out a block's bits, lowest first.
type bitReader struct{ low, high uint64 }

func (r *bitReader) take(n int) uint8 {
	field := r.low & (1<<n - 1)
	r.low, r.high = r.low>>n|r.high<<(64-n), r.high>>n
	return uint8(field)
}

// endpoints reads the low and the high endpoint of each subset, and widens them to 8 bits.
func (r *bitReader) endpoints(m *mode) (all [6][4]uint8) {
	ends := all[:2*m.subsets]
	for c := range 4 {
		for e := range ends {
			ends[e][c] = r.take(m.channelBits(c))
		}
	}
	var shared uint8
	for e := range ends {
		if m.parity == line.PerEndpoint || m.parity == line.PerLine && e%2 == 0 {
			shared = r.take(1)
		}
		for c, code := range ends[e] {
			ends[e][c] = 255
			if n := m.channelBits(c); n != 0 {
				ends[e][c] = line.Expand(code<<m.sharedBits()|shared, n+m.sharedBits())
			}
		}
	}
	return all
}

// positions reads an index for each texel, and returns where it lies between its endpoints.
func (r *bitReader) positions(indexBits int, p *partition) (at [16]int16) {
	for i := range at {
		at[i] = positions[indexBits][r.take(p.storedBits(i, indexBits))]
	}
	return at
}
