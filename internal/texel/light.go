package texel

import (
	"slices"
	"sync"
)

// LightTables returns the conversions between sRGB bytes and 16-bit linear light.
// They are shared, and must not be changed.
func LightTables() (decode *[256]uint16, encode *[1 << 16]uint8) {
	t := srgb()
	return &t.decode, &t.encode
}

// Unlight undoes [Relight] as nearly as bytes allow, in place.
func Unlight(pix []byte) {
	t, table := srgb(), unlit()
	for p := range slices.Chunk(pix, 4) {
		row, lit := &table[p[3]], max(p[0], p[1], p[2])
		top := row[lit]
		if top <= p[3] || p[3] == 0 {
			p[0], p[1], p[2] = row[p[0]], row[p[1]], row[p[2]]
			continue
		}
		white := glowWhite(top, p[3])
		for c, v := range p[:3] {
			p[c] = byte((white*uint(t.encode[t.share(top, white)*uint(t.decode[v])/uint(t.decode[lit])]) + 127) / 255)
		}
	}
}

var unlit = sync.OnceValue(func() *[256][256]uint8 {
	table := new([256][256]uint8)
	for alpha, row := range relit() {
		color := 0
		for want := range 256 { // the row never falls
			for color < 255 && int(row[color+1])-want < want-int(row[color]) {
				color++
			}
			table[alpha][want] = uint8(color)
		}
	}
	return table
})

// Over returns the sRGB value that a linear host shows for a texel over a grey, by alpha and then colour.
// The colour has been multiplied as light.
func Over(grey byte) *[256][256]uint8 {
	t, table := srgb(), new([256][256]uint8)
	for alpha := range table {
		behind := int(t.decode[grey]) * (255 - alpha) / 255
		for color := range table[alpha] {
			table[alpha][color] = t.encode[min(int(t.decode[color])+behind, 0xffff)]
		}
	}
	return table
}
