package resample

import "sort"

// whole is a weight of 1. Texture units filter in 256ths.
const whole = 256

// tap is what bilinear filtering reads for one pixel, along one axis.
type tap struct {
	first, second int // texels; the same one at an edge of the canvas, which holds
	weight        int // of the second
}

// tapsOf returns a tap for each pixel of a canvas's side.
func tapsOf(pixels, texels int) []tap {
	taps := make([]tap, pixels)
	for x := range taps {
		centre := ((2*x+1)*texels*whole + pixels) / (2 * pixels)
		at := min(max(centre-whole/2, 0), (texels-1)*whole)
		taps[x] = tap{at / whole, (at + whole - 1) / whole, at % whole}
	}
	return taps
}

// reached returns the run of pixels that read a texel from first up to end.
func reached(taps []tap, first, end int) (from, to int) {
	from = sort.Search(len(taps), func(x int) bool { return taps[x].second >= first })
	return from, sort.Search(len(taps), func(x int) bool { return taps[x].first >= end })
}
