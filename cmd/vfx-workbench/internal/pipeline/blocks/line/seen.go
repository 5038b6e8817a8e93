package line

import (
	"sync"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// An error shows as the texel is blended over what lies behind. Over black that is the colour's
// error alone. Over a light background the alpha's is taken from it, so the two can cancel or add up.

// lightShare is the brightness of a light background, in quarters.
const lightShare = 3

// converted is what a linear renderer shows of a channel in a dark scene, by alpha and then colour.
var converted = sync.OnceValue(func() *[256][256]uint8 {
	table := texel.Over(16)
	for alpha, over := range table {
		for color := range over {
			lit := [4]byte{0: byte(color), 3: byte(alpha)}
			texel.Relight(lit[:])
			table[alpha][color] = over[lit[0]]
		}
	}
	return table
})

// Eye judges the encodings of one block as they show over black, over a light background, and on a linear renderer.
// A shift of the whole block counts beside each texel's own error. Only the order of its figures means anything.
type Eye struct {
	source    *Texels
	converted *[256][256]uint8
	litWeight int64 // of the linear renderer, where black has 16
}

// NewEye returns one for a block. In a faint one a linear renderer counts for less, since that
// magnifies the rounding of the source too, and following it would put specks of colour into a haze.
func NewEye(source *Texels) Eye {
	const bright, mostWeight = 128, 32
	var strength uint8
	for _, t := range source {
		strength = max(strength, t[0], t[1], t[2], t[3])
	}
	return Eye{source, converted(), mostWeight * min(int64(strength), bright) / bright}
}

// offset is how far a texel is off, or the sum of that over several: in its four channels, and in what a linear renderer shows of the first three.
type offset struct{ r, g, b, a, litR, litG, litB int64 }

func (o offset) plus(p offset, times int64) offset {
	return offset{o.r + times*p.r, o.g + times*p.g, o.b + times*p.b, o.a + times*p.a, o.litR + times*p.litR, o.litG + times*p.litG, o.litB + times*p.litB}
}

func (e *Eye) offset(i int, decoded *[4]uint8) offset {
	s := &e.source[i]
	was, is := &e.converted[s[3]], &e.converted[decoded[3]]
	off := func(a, b uint8) int64 { return int64(a) - int64(b) }
	return offset{
		off(decoded[0], s[0]), off(decoded[1], s[1]), off(decoded[2], s[2]), off(decoded[3], s[3]),
		off(is[decoded[0]], was[s[0]]), off(is[decoded[1]], was[s[1]]), off(is[decoded[2]], was[s[2]]),
	}
}

// squared weighs red, green and blue as 2, 3 and 1.
func (e *Eye) squared(o offset) int64 {
	channel := func(color, lit int64) int64 {
		overLight := 4*color - lightShare*o.a
		return 16*color*color + 2*overLight*overLight + e.litWeight*lit*lit
	}
	return 2*channel(o.r, o.litR) + 3*channel(o.g, o.litG) + channel(o.b, o.litB)
}

// shift is the error of a block whose texels' offsets have that sum. If those are all alike, it equals their own.
func (e *Eye) shift(sum offset) int64 { return e.squared(sum) / 16 }

// own is the error of one texel.
func (e *Eye) own(i int, o offset) int64 {
	if e.source[i] == [4]uint8{} {
		return emptyWeight * e.squared(o)
	}
	return e.squared(o)
}

// Seen returns the error of a decoded block.
func (e *Eye) Seen(decoded *Texels) (total int64) {
	var sum offset
	for i := range decoded {
		o := e.offset(i, &decoded[i])
		total, sum = total+e.own(i, o), sum.plus(o, 1)
	}
	return total + e.shift(sum)
}

// Restep moves each of a target's texels to a neighbouring step of its line, where less of the block's error is seen.
// It keeps decoded up to date.
func (e *Eye) Restep(t *Target, f *Format, l *Line, decoded *Texels) {
	var sum offset
	for i := range decoded {
		sum = sum.plus(e.offset(i, &decoded[i]), 1)
	}
	for i, inside := range &t.inside {
		if inside == 0 || e.source[i] == decoded[i] {
			continue
		}
		now, from := e.offset(i, &decoded[i]), int(l.Index[i])
		others := sum.plus(now, -1)
		least := e.own(i, now) + e.shift(sum)
		for _, step := range [2]int{from - 1, from + 1} {
			if step < 0 || step >= f.ramp.count {
				continue
			}
			moved := decoded[i]
			for c := range moved {
				if t.channels.Has(c) {
					moved[c] = uint8(Between(l.Ends[0][c], l.Ends[1][c], f.ramp.positions[step][0]))
				}
			}
			o := e.offset(i, &moved)
			with := others.plus(o, 1)
			if shows := e.own(i, o) + e.shift(with); shows < least && keepsExtremes(&e.source[i], &decoded[i], &moved) {
				least, sum, l.Index[i], decoded[i] = shows, with, uint8(step), moved
			}
		}
	}
}

// Offset moves each partial alpha so that over a light background it makes up for the error of the decoded colour.
func Offset(texels, decoded *Texels) {
	for i := range texels {
		t, d := &texels[i], &decoded[i]
		if t[3] != 0 && t[3] != 255 {
			brighter := 2*(int(d[0])-int(t[0])) + 3*(int(d[1])-int(t[1])) + int(d[2]) - int(t[2]) // in sixths
			t[3] = uint8(min(max(int(t[3])+brighter/6, 1), 255))
		}
	}
}

// keepsExtremes reports whether a texel that was rightly black, clear or opaque still is.
func keepsExtremes(source, was, is *[4]uint8) bool {
	black := func(t *[4]uint8) bool { return t[0]|t[1]|t[2] == 0 }
	exact := was[3] == source[3] && (source[3] == 0 || source[3] == 255)
	return (!exact || is[3] == was[3]) && (black(is) || !black(source) || !black(was))
}
