package texel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestUnlightFindsWhatRelightWasGiven(t *testing.T) {
	var want []byte
	for i := range 1 << 16 {
		want = append(want, byte(i), byte(i/2), 0, byte(i>>8))
	}
	Relight(want)
	got := slices.Clone(want)
	Unlight(got)
	Relight(got)
	require.True(t, slices.Equal(want, got))
}
