package line

// Texels is 4x4 RGBA8 texels, row by row.
type Texels = [16][4]uint8

// Solid reports whether all the texels are the same.
func Solid(texels *Texels) bool { return [15][4]uint8(texels[:15]) == [15][4]uint8(texels[1:]) }

// Set is a set of a block's texels, texel 0 in the lowest bit.
type Set uint16

// All is the whole block.
const All Set = 0xffff

// Channels is a set of channels, red in the lowest bit.
type Channels uint8

// The usual sets of channels.
const (
	Green Channels = 0b0010
	Color Channels = 0b0111
	Alpha Channels = 0b1000
	RGBA           = Color | Alpha
)

// Has reports whether channel c is in the set.
func (s Channels) Has(c int) bool { return s>>(c&3)&1 != 0 }

const (
	// tagBits is the room below an error for the number of the candidate that
	// gave it, so that one minimum finds both. Weights are scaled to leave it.
	tagBits = 4
	tagMask = 1<<tagBits - 1

	// emptyWeight is how many times an error counts in the colour of a black
	// texel and in an alpha of 0, where overlapping sprites add it up. It is the
	// most for which a weighted difference fits in 16 bits.
	emptyWeight = 8
	// alphaWeight is how many times any other error of alpha counts. Over a light
	// background it shows in all three colours, and in smoke it is all that does.
	alphaWeight = 2
)

// planes holds a value for each channel of each texel. A channel fills one AVX2 register.
type planes [4][16]int16

// Block is a block's texels, ready for fitting.
type Block struct {
	values, weights planes
	// The texels whose colour is 0, whose alpha is 0, and whose alpha is 255.
	black, clear, opaque Set
}

// Load replaces the block's texels.
func (b *Block) Load(texels *Texels) {
	b.black, b.clear, b.opaque = 0, 0, 0
	for i, texel := range texels {
		color, alpha := int16(1<<tagBits), int16(alphaWeight<<tagBits)
		if texel[0]|texel[1]|texel[2] == 0 {
			b.black |= 1 << i
			color *= emptyWeight
		}
		switch texel[3] {
		case 0:
			b.clear |= 1 << i
			alpha = emptyWeight << tagBits
		case 255:
			b.opaque |= 1 << i
		}
		b.values[0][i], b.weights[0][i] = int16(texel[0]), color
		b.values[1][i], b.weights[1][i] = int16(texel[1]), color
		b.values[2][i], b.weights[2][i] = int16(texel[2]), color
		b.values[3][i], b.weights[3][i] = int16(texel[3]), alpha
	}
}

// OpaqueError returns the error of an alpha of 255 throughout, as a [Line] counts it.
func (b *Block) OpaqueError() (sum int32) {
	for i, alpha := range b.values[3] {
		d := int32(255 - alpha)
		sum += d * d * int32(b.weights[3][i])
	}
	return sum >> tagBits
}
