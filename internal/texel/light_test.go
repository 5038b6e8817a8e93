package texel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestUnlightFindsWhatRelightWasGiven(t *testing.T) {
	var want []byte
	for i := range 1 << 16 {
		want = append(want, byte(i), byte(i)/2, 0, byte(i>>8))
	}
	Relight(want)
	got := slices.Clone(want)
	Unlight(got)
	Relight(got)
	for i := range want {
		if color, alpha := i/4&255, i/4>>8; color <= alpha || alpha == 0 {
			require.Equal(t, want[i], got[i], "%d at alpha %d", color, alpha)
		} else if alpha >= 32 { // below that, a byte is too coarse for a glow's shares
			require.InDelta(t, want[i], got[i], 2, "%d at alpha %d", color, alpha)
		}
	}
}
