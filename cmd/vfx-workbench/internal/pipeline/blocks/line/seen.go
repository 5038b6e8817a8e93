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

// Seen returns the squared error of a block as it shows over black, over a light background, and on
// a linear renderer. Only its order among the encodings of one block means anything.
func Seen(source, decoded *Texels) (sum int32) {
	shown := converted()
	for i := range source {
		sum += seen(&source[i], &decoded[i], shown)
	}
	return sum
}

func seen(source, decoded *[4]uint8, shown *[256][256]uint8) (sum int32) {
	alpha, weight := lightShare*(int32(decoded[3])-int32(source[3])), int32(1)
	if *source == [4]uint8{} {
		weight = emptyWeight
	}
	was, is := &shown[source[3]], &shown[decoded[3]]
	for c, share := range [3]int32{2, 3, 1} { // as the eye weighs them
		color, lit := 4*(int32(decoded[c])-int32(source[c])), int32(is[decoded[c]])-int32(was[source[c]])
		sum += share * (weight*((color*color+2*(color-alpha)*(color-alpha))>>4) + 2*lit*lit)
	}
	return sum
}

// Restep moves each of the target's texels to a neighbouring step of its line, where less of its error is [Seen].
// It keeps decoded up to date.
func (t *Target) Restep(f *Format, l *Line, source, decoded *Texels) {
	shown := converted()
	for i, inside := range &t.inside {
		if inside == 0 || source[i] == decoded[i] {
			continue
		}
		least, from := seen(&source[i], &decoded[i], shown), int(l.Index[i])
		for step := max(from-1, 0); step <= min(from+1, f.ramp.count-1); step++ {
			moved := decoded[i]
			for c := range moved {
				if t.channels.Has(c) {
					moved[c] = uint8(Between(l.Ends[0][c], l.Ends[1][c], f.ramp.positions[step][0]))
				}
			}
			if shows := seen(&source[i], &moved, shown); shows < least && keepsExtremes(&source[i], &decoded[i], &moved) {
				least, l.Index[i], decoded[i] = shows, uint8(step), moved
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
