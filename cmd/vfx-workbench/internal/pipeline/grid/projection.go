package grid

import (
	"math"
	"slices"
)

// projection is the ink of each column, or of each row.
type projection []int64

// strongestCut returns the most ink that one of the cuts into n cells goes through.
func (p projection) strongestCut(n int) (most int64) {
	for i := 1; i < n; i++ {
		at := cut(i, n, len(p))
		most = max(most, min(p[at-1], p[at]))
	}
	return most
}

// humps returns each number of like humps that p can be read as, which it is when frames touch.
func (p projection) humps() (counts []int) {
	for n := 2; n <= min(mostCells, len(p)/leastCell); n++ {
		weakest := int64(math.MaxInt64)
		for i := range n {
			weakest = min(weakest, slices.Max(p[cut(i, n, len(p)):cut(i+1, n, len(p))]))
		}
		if 2*p.strongestCut(n) < weakest {
			counts = append(counts, n)
		}
	}
	return counts
}

// onePeak reports whether p has no deep valley.
func (p projection) onePeak() bool {
	top := slices.Index(p, slices.Max(p))
	falling := slices.Clone(p[top:])
	slices.Reverse(falling)
	for _, slope := range []projection{p[:top], falling} {
		var reached int64
		for _, v := range slope {
			if reached = max(reached, v); 4*(reached-v) > p[top] || v == 0 && reached > 0 {
				return false
			}
		}
	}
	return true
}

// pieces counts the runs of ink that gutters part, but for specks.
func (p projection) pieces() int {
	masses := []int64{0}
	for _, v := range p {
		if last := &masses[len(masses)-1]; v > 0 {
			*last += v
		} else if *last > 0 {
			masses = append(masses, 0)
		}
	}
	most := slices.Max(masses)
	return len(slices.DeleteFunc(masses, func(mass int64) bool { return 12*mass < most }))
}
