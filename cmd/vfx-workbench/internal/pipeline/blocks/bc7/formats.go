package bc7

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// formats holds the format of each of an encoding's lines, by its mode and selector.
var formats = func() (all [8][2][]*line.Format) {
	for number, m := range modes {
		format := func(bits, indexBits int) *line.Format {
			bits += m.sharedBits()
			return line.NewFormat([4]int{bits, bits, bits, bits}, m.parity, positions[indexBits])
		}
		if m.separateIndexBits != 0 {
			all[number][0] = []*line.Format{format(m.colorBits, m.indexBits), format(m.alphaBits, m.separateIndexBits)}
			all[number][1] = []*line.Format{format(m.colorBits, m.separateIndexBits), format(m.alphaBits, m.indexBits)}
			continue
		}
		all[number][0] = slices.Repeat([]*line.Format{format(m.colorBits, m.indexBits)}, m.subsets)
	}
	return all
}()
