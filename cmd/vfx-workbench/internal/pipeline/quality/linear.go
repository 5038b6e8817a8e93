package quality

import (
	"sync"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// A host that lights in linear space blends light. There a faint texel is far brighter over a dark
// scene than its bytes say, and so is its error.

// The backgrounds of such a host, in sRGB. Over true black, even the least alpha would be a plain step.
const (
	darkGrey  = 16
	lightGrey = 192
)

// blended is what a channel comes to, by alpha and then colour.
type blended struct {
	color   uint8 // that adds to the dark background what the channel does
	through int16 // how much more of the light background shows
}

var blends = sync.OnceValue(func() *[256][256]blended {
	table, dark, light := new([256][256]blended), texel.Over(darkGrey), texel.Over(lightGrey)
	for alpha := range table {
		behind := (darkGrey*(255-alpha) + 127) / 255
		for c := range table[alpha] {
			color := max(int(dark[alpha][c])-behind, 0)
			table[alpha][c] = blended{uint8(color), int16(int(light[alpha][c]) - color)}
		}
	}
	return table
})

// asBlendedInSRGB replaces texels that are blended as light by those that would look
// the same over both backgrounds if their sRGB values were blended.
func asBlendedInSRGB(pix []byte) {
	table := blends()
	for ; len(pix) >= 4; pix = pix[4:] {
		p := (*[4]byte)(pix)
		if *p == [4]byte{} {
			continue
		}
		row := &table[p[3]]
		r, g, b := row[p[0]], row[p[1]], row[p[2]]
		p[0], p[1], p[2] = r.color, g.color, b.color
		if p[3] != 0 { // pure light hides nothing
			sixths := uint32(max(2*r.through+3*g.through+b.through, 0))
			p[3] = byte(255 - min((255*sixths+3*lightGrey)/(6*lightGrey), 255))
		}
	}
}
