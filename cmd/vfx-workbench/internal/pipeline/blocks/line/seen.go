package line

// An error shows as the texel is blended over what lies behind. Over black that is the colour's
// error alone. Over a light background the alpha's is taken from it, so the two can cancel or add up.

// lightShare is the brightness of a light background, in quarters.
const lightShare = 3

// Seen returns the squared error of a block as it shows over black and over a light background. Only
// its order among the encodings of one block means anything.
func Seen(source, decoded *Texels) (sum int32) {
	for i := range source {
		alpha, weight := lightShare*(int32(decoded[i][3])-int32(source[i][3])), int32(1)
		if source[i] == [4]uint8{} {
			weight = emptyWeight
		}
		for c, share := range [3]int32{2, 3, 1} { // as the eye weighs them
			color := 4 * (int32(decoded[i][c]) - int32(source[i][c]))
			sum += weight * share * ((color*color + 2*(color-alpha)*(color-alpha)) >> 4)
		}
	}
	return sum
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
