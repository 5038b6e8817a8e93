package texel

import (
	"encoding/binary"
	"slices"
)

// Premultiply multiplies the colour of pix by its alpha, in place, rounding to
// the nearest value. With linear set, the colour is sRGB and is multiplied as
// light, which is what an sRGB texture needs.
func Premultiply(pix []byte, linear bool) {
	var tables *srgbTables
	if linear {
		tables = srgb()
	} else if vectors {
		pix = pix[multiplyVectors(pix):]
	}
	const alphas = 0xff000000_ff000000
	for len(pix) >= 4 {
		// Most of a flipbook is clear or opaque, and needs no write.
		if len(pix) >= 16 {
			a, b := binary.LittleEndian.Uint64(pix), binary.LittleEndian.Uint64(pix[8:])
			if a|b == 0 || a&b&alphas == alphas {
				pix = pix[16:]
				continue
			}
			if (a|b)&alphas == 0 {
				*(*[16]byte)(pix) = [16]byte{}
				pix = pix[16:]
				continue
			}
		}
		for range min(4, len(pix)/4) {
			if linear {
				tables.multiply((*[4]byte)(pix))
			} else {
				binary.LittleEndian.PutUint32(pix, multiply(binary.LittleEndian.Uint32(pix)))
			}
			pix = pix[4:]
		}
	}
}

// multiply spreads the channels over 16-bit lanes and divides all by 255 at once.
func multiply(p uint32) uint32 {
	const lanes = 0x00ff_00ff_00ff
	t := (uint64(p)&0xff00ff|uint64(p)&0xff00<<24)*uint64(p>>24) + 0x0080_0080_0080
	t = (t + t>>8&lanes) >> 8 & lanes
	return uint32(t) | uint32(t>>24) | p&0xff000000
}

func (t *srgbTables) multiply(p *[4]byte) {
	product := &t.product[p[3]]
	p[0], p[1], p[2] = product[p[0]], product[p[1]], product[p[2]]
}

// Straighten undoes [Premultiply], in place. Without linear, colour that is within
// its alpha comes back the same when it is multiplied again. Light that exceeds
// its alpha, which straight colour cannot hold, raises the alpha.
func Straighten(pix []byte, linear bool) {
	if linear {
		srgb().straighten(pix)
		return
	}
	for p := range slices.Chunk(pix, 4) {
		if a := uint(max(p[0], p[1], p[2], p[3])); a != 0 && a != 255 {
			for c := range 3 {
				p[c] = uint8((uint(p[c])*255 + a/2) / a)
			}
			p[3] = uint8(a)
		}
	}
}

func (t *srgbTables) straighten(pix []byte) {
	const perStep = 0x101 // of alpha, in 16-bit light
	for p := range slices.Chunk(pix, 4) {
		if a := max(uint(t.decode[max(p[0], p[1], p[2])]/perStep), uint(p[3])); a != 0 && a != 255 {
			for c := range 3 {
				p[c] = t.encode[min(uint(t.decode[p[c]])*255/a, 0xffff)]
			}
			p[3] = uint8(a)
		}
	}
}
