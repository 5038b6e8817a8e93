package line

import (
	"math"
	"math/bits"
)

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
	m := &t.moments
	*m = moments{}
	for rest := uint16(texels); rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest) & 15
		r, g, b, a := int32(t.values[0][i]), int32(t.values[1][i]), int32(t.values[2][i]), int32(t.values[3][i])
		m[0], m[1], m[2], m[3] = m[0]+r, m[1]+g, m[2]+b, m[3]+a
		m[4], m[5], m[6], m[7] = m[4]+r*r, m[5]+g*g, m[6]+b*b, m[7]+a*a
		m[8], m[9], m[10], m[11] = m[8]+r*g, m[9]+g*b, m[10]+b*a, m[11]+a*r
		m[12], m[13] = m[12]+r*b, m[13]+g*a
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
	// Texels at one step get one value v, and their error is v²Σw - 2vΣwy + Σwy².
	var steps [One>>closestSteps + 1]struct{ position, w, wy int32 }
	var used uint32
	var wyy int32
	for i, position := range &r.positions {
		w, y := int32(t.weights[channel&3][i]), int32(t.values[channel&3][i])
		step := &steps[position>>closestSteps]
		step.position, step.w, step.wy = int32(position), step.w+w, step.wy+2*w*y
		used |= uint32(min(w, 1)) << (position >> closestSteps & 31)
		wyy += w * y * y
	}
	*best = [4]int32{math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32}
	for i, low := range lows {
		span0, span1, span2, span3 := int32(highs[0]-low), int32(highs[1]-low), int32(highs[2]-low), int32(highs[3]-low)
		start := int32(low)*One + One/2
		var sum0, sum1, sum2, sum3 int32
		for rest := used; rest != 0; rest &= rest - 1 {
			step := &steps[bits.TrailingZeros32(rest)]
			cost := func(span int32) int32 {
				v := (start + span*step.position) >> 14
				return v * (v*step.w - step.wy)
			}
			sum0, sum1, sum2, sum3 = sum0+cost(span0), sum1+cost(span1), sum2+cost(span2), sum3+cost(span3)
		}
		base := wyy + int32(4*i)
		best[i&1*2] = min(best[i&1*2], base+sum0, base+sum2+2)
		best[i&1*2+1] = min(best[i&1*2+1], base+sum1+1, base+sum3+3)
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
		// The colours have one weight, but for those outside the target, where all is 0 anyway.
		ofColor, ofAlpha := int32(t.weights[0][i]|t.weights[1][i]|t.weights[2][i]), int32(t.weights[3][i])
		least := int32(math.MaxInt32)
		for step := range steps {
			color := &steps[step]
			dr, dg, db, da := int32(color[0]-r), int32(color[1]-g), int32(color[2]-b), int32(color[3]-a)
			least = min(least, (dr*dr+dg*dg+db*db)*ofColor+da*da*ofAlpha+int32(step))
		}
		index[i] = uint8(least & tagMask)
		sum += least >> tagBits
	}
	return sum
}
