package quality

import (
	"slices"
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

var overGreys = sync.OnceValues(func() (dark, light *[256][256]uint8) { return texel.Over(darkGrey), texel.Over(lightGrey) })

// asBlendedInSRGB replaces texels that are blended as light by those that would look
// the same over both backgrounds if their sRGB values were blended.
func asBlendedInSRGB(pix []byte) {
	overDark, overLight := overGreys()
	for p := range slices.Chunk(pix, 4) {
		if p[3] == 255 || [4]byte(p) == [4]byte{} {
			continue
		}
		dark, light, behind := &overDark[p[3]], &overLight[p[3]], (darkGrey*(255-int(p[3]))+127)/255
		through := 0 // of the light background, in sixths
		for c, share := range [3]int{2, 3, 1} {
			color := max(int(dark[p[c]])-behind, 0)
			through += share * (int(light[p[c]]) - color)
			p[c] = byte(color)
		}
		if p[3] != 0 { // pure light hides nothing
			p[3] = byte(255 - min(max((255*through+3*lightGrey)/(6*lightGrey), 0), 255))
		}
	}
}
