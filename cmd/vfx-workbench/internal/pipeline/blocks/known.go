package blocks

import (
	"context"
	"hash/maphash"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Known is blocks that were encoded before, in one codec and colour space. A block depends only on its
// own texels, so it serves wherever those turn up again. The zero Known is empty, and cannot learn.
type Known map[fingerprint][16]byte

// fingerprint stands for a block's texels. It is long enough never to be mistaken.
type fingerprint [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func fingerprintOf(m texel.Image, block int) fingerprint {
	var texels [64]byte
	for y := range 4 {
		copy(texels[16*y:], blockRow(m, block, y)[:])
	}
	return fingerprint{maphash.Bytes(seeds[0], texels[:]), maphash.Bytes(seeds[1], texels[:])}
}

// Learn notes the blocks that an image was encoded as.
func (k Known) Learn(m texel.Image, data []byte) {
	for i := range len(data) / 16 {
		if block := [16]byte(data[16*i:]); i == 0 || block != [16]byte(data[16*i-16:]) || fingerprintOf(m, i) != fingerprintOf(m, i-1) {
			k[fingerprintOf(m, i)] = block
		}
	}
}

// encodeRest gathers the blocks that are not known into an image of their own, and encodes only that.
func (k Known) encodeRest(ctx context.Context, codec Codec, m texel.Image, o Options) ([]byte, error) {
	data := make([]byte, len(m.Pix)/4)
	var unknown []int
	for i := range len(data) / 16 {
		if block, ok := k[fingerprintOf(m, i)]; ok {
			copy(data[16*i:], block[:])
		} else {
			unknown = append(unknown, i)
		}
	}
	if len(unknown) > 0 {
		across := min(len(unknown), runLength)
		rest := texel.NewImage(4*across, 4*((len(unknown)+across-1)/across))
		for n, i := range unknown {
			for y := range 4 {
				*blockRow(rest, n, y) = *blockRow(m, i, y)
			}
		}
		encoded, err := codec.encode(ctx, rest, o.Linear, func(int) {})
		if err != nil {
			return nil, err
		}
		for n, i := range unknown {
			copy(data[16*i:], encoded[16*n:][:16])
		}
	}
	o.Progress(len(data) / 16)
	return data, nil
}
