package texel

import (
	"sync"
)

// Relight converts pixels whose sRGB values were multiplied by alpha, as art
// tools export them, into pixels multiplied as light, in place. Read as light
// unconverted, they would have a dark fringe. Colour beyond the alpha still
// glows in the same hue, and that under alpha 0 is unchanged.
func Relight(pix []byte) {
	t, table := srgb(), relit()
	for ; len(pix) >= 4; pix = pix[4:] {
		p := (*[4]byte)(pix)
		if p[3] == 0 {
			continue
		}
		row, top := &table[p[3]], max(p[0], p[1], p[2])
		if top <= p[3] {
			p[0], p[1], p[2] = row[p[0]], row[p[1]], row[p[2]]
			continue
		}
		white := glowWhite(top, p[3])
		for c, v := range p[:3] {
			p[c] = t.encode[uint(t.decode[row[top]])*t.share(v, white)/t.share(top, white)]
		}
	}
}

// glowWhite returns the value that counts as white in a pixel whose top channel is above its
// alpha. It rises from the alpha, as in smoke, to 255 for a pure glow. The other channels keep
// their share of the top one's light on that scale; converted alone, they would change the hue.
func glowWhite(top, alpha byte) uint { return 255 - (255-uint(top))*uint(alpha)/uint(top) }

// share returns the light of v, on a scale with that white.
func (t *srgbTables) share(v byte, white uint) uint {
	return uint(t.decode[(255*uint(v)+white/2)/white])
}

// relit is indexed by alpha and then colour.
var relit = sync.OnceValue(func() *[256][256]uint8 {
	t, table := srgb(), new([256][256]uint8)
	for alpha := range 256 {
		for color := range 256 {
			if color <= alpha {
				table[alpha][color] = t.product[alpha][(255*color+alpha/2)/max(alpha, 1)]
				continue
			}
			// The glow takes the same share of the room above white as it did.
			white, was := uint64(alpha)*0x101, uint64(t.decode[alpha])
			table[alpha][color] = t.encode[white+(uint64(t.decode[color])-was)*(0xffff-white)/(0xffff-was)]
		}
	}
	return table
})
