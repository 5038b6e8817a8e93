package line

import "math"

// The loops over texels, in plain Go. Each has a twin in AVX2 with the same results.

// gatherPlain fills a target's values, weights, inside and moments.
func gatherPlain(t *Target, b *Block, texels Set, channels Channels) {
	for i := range t.inside {
		t.inside[i] = -int16(texels >> i & 1)
	}
	for c := range t.values {
		used := -int16(channels >> c & 1)
		for i, inside := range &t.inside {
			t.values[c][i], t.weights[c][i] = b.values[c][i]&inside&used, b.weights[c][i]&inside&used
		}
	}
	t.moments = moments{}
	for i := range 16 {
		r, g, b, a := int32(t.values[0][i]), int32(t.values[1][i]), int32(t.values[2][i]), int32(t.values[3][i])
		for k, term := range [...]int32{r, g, b, a, r * r, g * g, b * b, a * a, r * g, g * b, b * a, a * r, r * b, g * a} {
			t.moments[k] += term
		}
	}
}

// projectPlain fills a target's along.
func projectPlain(t *Target, axis *Axis) {
	var dots [16]int32
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for i := range dots {
		for c, component := range axis {
			dots[i] += int32(t.values[c][i]) * int32(component)
		}
		if t.inside[i] != 0 {
			least, most = min(least, dots[i]), max(most, dots[i])
		}
	}
	scale := One << 16 / (most - least + 1)
	for i, dot := range dots {
		t.along[i] = int16((dot-least)*scale>>16) & t.inside[i]
	}
}

// spreadPlain gives the texels the steps from first to first+span, by their place on the axis.
func spreadPlain(t *Target, span, first int16, index *[16]uint8) {
	for i, along := range &t.along {
		index[i] = uint8(Between(first, first+span, along))
	}
}

// regressPlain fills r for the texels at those steps.
func regressPlain(t *Target, ramp *ramp, index *[16]uint8, r *regression) {
	var red, green, blue, alpha, xs, squares int32
	for i, step := range index {
		r.positions[i] = ramp.positions[step&15][0] & t.inside[i]
		x := int32(r.positions[i] >> 6)
		red, green = red+x*int32(t.values[0][i]), green+x*int32(t.values[1][i])
		blue, alpha = blue+x*int32(t.values[2][i]), alpha+x*int32(t.values[3][i])
		xs, squares = xs+x, squares+x*x
	}
	r.sums = [8]int32{red, green, blue, alpha, xs, squares}
}

// settlePlain tries every pair of lows[i] and highs[j] as one channel's endpoints.
// best[i%2*2+j%2] gets the least error of its four pairs, tagged with 4*i+j.
func settlePlain(t *Target, channel int, r *regression, lows, highs *[4]int16, best *[4]int32) {
	values, weights := &t.values[channel], &t.weights[channel]
	*best = [4]int32{math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32}
	for i, low := range lows {
		for j, high := range highs {
			sum := int32(4*i + j)
			for k, position := range &r.positions {
				d := int32(Between(low, high, position) - values[k])
				sum += d * d * int32(weights[k])
			}
			best[i%2*2+j%2] = min(best[i%2*2+j%2], sum)
		}
	}
}

// assignPlain gives each texel its nearest step, the first of equals, and returns the error.
func assignPlain(t *Target, ramp *ramp, ends *[2][4]int16, index *[16]uint8) (sum int32) {
	steps := t.palette[:ramp.count]
	for step := range steps {
		for c := range 4 {
			steps[step][c] = Between(ends[0][c], ends[1][c], ramp.positions[step][0])
		}
	}
	for i := range index {
		if t.inside[i] == 0 {
			index[i] = 0
			continue
		}
		r, g, b, a := t.values[0][i], t.values[1][i], t.values[2][i], t.values[3][i]
		wr, wg, wb, wa := int32(t.weights[0][i]), int32(t.weights[1][i]), int32(t.weights[2][i]), int32(t.weights[3][i])
		least := int32(math.MaxInt32)
		for step := range steps {
			color := &steps[step]
			dr, dg, db, da := int32(color[0]-r), int32(color[1]-g), int32(color[2]-b), int32(color[3]-a)
			least = min(least, dr*dr*wr+dg*dg*wg+db*db*wb+da*da*wa+int32(step))
		}
		index[i] = uint8(least & tagMask)
		sum += least >> tagBits
	}
	return sum
}
