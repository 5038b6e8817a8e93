package line

// Parity says whether an endpoint's channels share their lowest bit, as with BC7's P-bits.
type Parity uint8

// The kinds of parity.
const (
	Free        Parity = iota
	PerEndpoint        // one lowest bit for the channels of each endpoint
	PerLine            // one for both endpoints
)

// One is the position of a line's high endpoint. The low one is at 0.
const One = 1 << 14

// closestSteps is the power of two that neighbouring steps are apart at least.
const closestSteps = 10

// Format is what a line may be.
type Format struct {
	ramp   ramp
	grids  [4]*grid
	parity Parity
}

// NewFormat describes endpoints with 4 to 8 bits for each channel, the shared bit
// included, and up to 16 steps from 0 to [One], at least a sixteenth apart.
func NewFormat(bits [4]int, parity Parity, positions []int16) *Format {
	f := &Format{parity: parity}
	f.ramp.count = len(positions)
	for i, position := range positions {
		f.ramp.positions[i] = [4]int16{position, position, position, position}
		f.ramp.lowBytes[i], f.ramp.highBytes[i] = uint8(position), uint8(position>>8)
	}
	for c, n := range bits {
		f.grids[c] = &grids[n]
	}
	return f
}

// SixtyFourths turns 64ths of a line into positions, in place.
func SixtyFourths(steps ...int16) []int16 {
	for i := range steps {
		steps[i] *= One / 64
	}
	return steps
}

// ramp is the positions of a line's steps, in the two layouts that the vector code reads.
type ramp struct {
	positions           [16][4]int16 // the same for each channel
	lowBytes, highBytes [16]uint8
	count               int
}

// Between returns the value at a position between two endpoints, to the nearest.
func Between(low, high, position int16) int16 {
	return low + int16((int32(high-low)*int32(position)+One/2)>>14)
}

// Expand returns the 8-bit value that a code of 4 to 8 bits stands for.
func Expand(code uint8, bits int) uint8 { return code<<(8-bits) | code>>(2*bits-8) }

// grid is the values that one channel of an endpoint can have.
type grid struct {
	bits   int
	values [256 + 3]int16 // by code; the spare ones let any code start a window
	first  [256]uint8     // for a value, the first of the four codes around it
}

// window returns the values of four codes in a row.
func (g *grid) window(first uint8) *[4]int16 { return (*[4]int16)(g.values[first:]) }

// moved returns the value that is some codes away, if there is one.
func (g *grid) moved(value int16, codes int) (int16, bool) {
	code := int(value)>>(8-g.bits) + codes
	return g.values[uint8(code)], uint(code) < 1<<g.bits
}

// grids is indexed by the number of bits.
var grids = func() (all [9]grid) {
	for bits := 4; bits <= 8; bits++ {
		g, codes := &all[bits], 1<<bits
		g.bits = bits
		for code := range codes {
			g.values[code] = int16(Expand(uint8(code), bits))
		}
		below := 0
		for value := range g.first {
			if below+1 < codes && int(g.values[below+1]) <= value {
				below++
			}
			g.first[value] = uint8(min(max(below-1, 0), codes-4))
		}
	}
	return all
}()
