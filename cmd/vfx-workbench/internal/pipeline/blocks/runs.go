package blocks

import (
	"context"
	"sync"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// runLength is how many blocks in a row one core takes at a time: a few milliseconds of work.
const runLength = 256

// blockEncoder gives bytes that depend on the texels alone, and so not on which core had them.
type blockEncoder[E any] interface {
	*E
	Encode(texels *line.Texels) [16]byte
}

type blockDecoder func(texels *line.Texels, block *[16]byte)

func encodeRuns[E any, P blockEncoder[E]](ctx context.Context, m texel.Image, _ bool, progress func(int)) ([]byte, error) {
	data := make([]byte, len(m.Pix)/4)
	var reporting sync.Mutex
	err := eachRun(ctx, len(data)/16, func(first, end int) {
		encoder := P(new(E))
		var texels, previous line.Texels
		var block [16]byte
		for i := first; i < end; i++ {
			for y := range 4 {
				row := blockRow(m, i, y)
				for x := range 4 {
					texels[4*y+x] = [4]uint8(row[4*x:])
				}
			}
			if i == first || texels != previous {
				block, previous = encoder.Encode(&texels), texels
			}
			copy(data[16*i:], block[:])
		}
		reporting.Lock()
		defer reporting.Unlock()
		progress(end - first)
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

func (decode blockDecoder) runs(ctx context.Context, data []byte, width, height int, _ bool) (texel.Image, error) {
	m := texel.NewImage(width, height)
	err := eachRun(ctx, len(data)/16, func(first, end int) {
		var texels line.Texels
		var previous [16]byte
		for i := first; i < end; i++ {
			if block := (*[16]byte)(data[16*i:]); i == first || *block != previous {
				decode(&texels, block)
				previous = *block
			}
			for y := range 4 {
				row := blockRow(m, i, y)
				for x := range 4 {
					*(*[4]uint8)(row[4*x:]) = texels[4*y+x]
				}
			}
		}
	})
	if err != nil {
		return texel.Image{}, err
	}
	return m, nil
}

// blockRow returns the four pixels in row y of a block.
func blockRow(m texel.Image, block, y int) *[16]byte {
	across := m.Width / 4
	return (*[16]byte)(m.Pix[16*((block/across*4+y)*across+block%across):])
}

// eachRun shares the blocks out among the cores.
func eachRun(ctx context.Context, blocks int, do func(first, end int)) error {
	return parallel.Each(ctx, (blocks+runLength-1)/runLength, func(run int) error {
		do(run*runLength, min((run+1)*runLength, blocks))
		return nil
	})
}
