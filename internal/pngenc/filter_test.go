package pngenc

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// nearest is the Paeth predictor as PNG defines it.
func nearest(a, b, c int) int {
	distance := func(v int) int { return max(a+b-c-v, v-(a+b-c)) }
	switch {
	case distance(a) <= distance(b) && distance(a) <= distance(c):
		return a
	case distance(b) <= distance(c):
		return b
	}
	return c
}

func TestPredictsAsPNGDoesForAllNeighbours(t *testing.T) {
	for i := range 1 << 24 {
		a, b, c := i&255, i>>8&255, i>>16
		if got := predict(byte(a), byte(b), byte(c)); int(got) != nearest(a, b, c) {
			t.Fatalf("predict(%d, %d, %d) = %d", a, b, c, got)
		}
	}
}

func TestEveryFilterEqualsItsDefinition(t *testing.T) {
	const n = 1004
	noise := fixture.Noise(n/4, 4, 1).Pix
	w, dst := window{noise[:n], noise[n : 2*n], noise[2*n : 3*n], noise[3*n:]}, make([]byte, n)
	copy(w.corner[:100], w.above)
	for filter := range byte(5) {
		w.apply(dst, filter)
		for i, x := range w.here {
			a, b, c := int(w.left[i]), int(w.above[i]), int(w.corner[i])
			require.Equal(t, x-byte([]int{0, a, b, (a + b) / 2, nearest(a, b, c)}[filter]), dst[i], "filter %d, byte %d", filter, i)
		}
	}
}
