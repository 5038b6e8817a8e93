package line

import "math"

// Line is a fit. It means nothing for the texels and channels outside its target.
type Line struct {
	Ends  [2][4]int16 // the low and the high endpoint, as 8-bit values on the format's grid
	Index [16]uint8   // each texel's step
	Error int32       // the weighted sum of squares
}

// Fit finds a good line quickly. It spreads the steps evenly over the texels'
// extent along their principal axis, and takes the best endpoints for those steps.
//
// If all of the target's colour is 0, or all of its alpha, so is the line's.
func (t *Target) Fit(f *Format, l *Line) {
	spread(t, int16(f.ramp.count-1), 0, &l.Index)
	t.refit(f, l)
}

// refit takes the best endpoints for the line's steps, and then the best steps for those.
func (t *Target) refit(f *Format, l *Line) {
	var r regression
	regress(t, &f.ramp, &l.Index, &r)

	// Least squares gives each channel's endpoints but for rounding. The 4x4 pairs
	// of codes around them are then tried exactly, each parity for itself.
	var firsts [4][2]uint8
	var best [4][4]int32
	solver := t.solver(&r)
	for c := range 4 {
		if t.channels.Has(c) {
			low, high := solver.ends(int64(t.moments[c]), int64(r.sums[c]))
			g := f.grids[c]
			firsts[c] = [2]uint8{g.first[low], g.first[high]}
			settle(t, c, &r, g.window(firsts[c][0]), g.window(firsts[c][1]), &best[c])
		}
	}

	parities := 0
	switch {
	case f.parity == Free || t.even:
	case t.odd:
		parities = 0b11
	default:
		parities = bestParities(f.parity, &firsts, &best)
	}
	l.Ends = [2][4]int16{}
	for c := range 4 {
		if t.channels.Has(c) {
			pair := best[c][parities^paritiesOf(firsts[c])]
			if f.parity == Free {
				pair = min(best[c][0], best[c][1], best[c][2], best[c][3])
			}
			values := &f.grids[c].values
			l.Ends[0][c], l.Ends[1][c] = values[firsts[c][0]+uint8(pair>>2&3)], values[firsts[c][1]+uint8(pair&3)]
		}
	}
	l.Error = assign(t, &f.ramp, &l.Ends, &l.Index)
}

// paritiesOf returns the lowest bits of two codes, the low endpoint's in bit 1.
func paritiesOf(codes [2]uint8) int { return int(codes[0]&1<<1 | codes[1]&1) }

// bestParities returns the shared bits with the least error over all channels.
func bestParities(kind Parity, firsts *[4][2]uint8, best *[4][4]int32) (chosen int) {
	stride, least := 1, int32(math.MaxInt32)
	if kind == PerLine {
		stride = 0b11
	}
	r, g, b, a := paritiesOf(firsts[0]), paritiesOf(firsts[1]), paritiesOf(firsts[2]), paritiesOf(firsts[3])
	for p := 0; p < 4; p += stride {
		sum := best[0][p^r]>>tagBits + best[1][p^g]>>tagBits + best[2][p^b]>>tagBits + best[3][p^a]>>tagBits
		if sum < least {
			chosen, least = p, sum
		}
	}
	return chosen
}

// regression is the positions of a target's texels on a line, and sums over
// them. With x as a position in 256ths, they are those of x times each channel, of x, and of x².
type regression struct {
	positions [16]int16
	sums      [8]int32
}

// solver is the normal equations of a line, which all its channels share.
type solver struct {
	count, x, xx int64
	inverse      int64 // 2^inverseBits over the determinant, or 0 if all texels are at one step
}

const inverseBits = 36

func (t *Target) solver(r *regression) solver {
	s := solver{count: int64(t.count), x: int64(r.sums[4]), xx: int64(r.sums[5])}
	if determinant := s.count*s.xx - s.x*s.x; determinant != 0 {
		s.inverse = 1 << inverseBits / determinant
	}
	return s
}

// ends returns one channel's endpoints, rounded down, from the sums of its values and of x times them.
func (s *solver) ends(y, xy int64) (low, high uint8) {
	if s.inverse == 0 {
		mean := clamp(y / s.count)
		return mean, mean
	}
	start, slope := s.xx*y-s.x*xy, s.count*xy-s.x*y
	return clamp(start * s.inverse >> inverseBits), clamp((start + slope<<8) * s.inverse >> inverseBits)
}

func clamp(value int64) uint8 { return uint8(min(max(value, 0), 255)) }
