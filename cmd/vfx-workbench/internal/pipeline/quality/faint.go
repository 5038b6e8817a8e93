package quality

import "math"

// The measure takes its peak to be 255. Art that never comes near that scores well
// whatever is done to it, even as a flat box. But such art is drawn many deep or
// tinted up, so a scale is chosen by a stricter figure.

const (
	// bright is the strength from which art is judged as it is.
	bright = 128
	// Beyond this gain it would be the rounding of the source's bytes that was judged.
	mostGain = 12
	// One pixel in this many may be stronger than the art's strength, so that a spark
	// does not speak for the haze around it.
	outliers = 200
	// spillAllowance sets how much light may lie where the source is empty: 5% of the
	// source's at 35 dB, and half as much for each 6 dB more.
	spillAllowance = 9
)

// Stacked returns the quality of b where it is drawn many deep or tinted up. That
// is the lower of two figures, and never below 0: the quality with both brightened
// until a is full, and one for the light that b spills onto a's empty pixels.
func (c Comparison) Stacked() DB {
	if c.Quality == Equal {
		return Equal
	}
	var pixels, stronger int64
	for _, count := range c.strengths[1:] {
		pixels += count
	}
	strength, light := 1, int64(0)
	for value := 255; value > 0; value-- {
		light += int64(value) * c.strengths[value]
		stronger += c.strengths[value]
		if outliers*stronger > pixels {
			strength = max(strength, value)
		}
	}
	q := c.Quality - decibels(gain(float64(strength)))
	if c.spilt > 0 {
		q = min(q, decibels(float64(light)/float64(c.spilt))+spillAllowance)
	}
	return max(q, 0)
}

// gain brings art of that strength to full, and tapers off to 1 as the art nears bright.
func gain(strength float64) float64 {
	return max(min(255/strength, bright*bright/(strength*strength), mostGain), 1)
}

func decibels(ratio float64) DB { return DB(20 * math.Log10(ratio)) }
