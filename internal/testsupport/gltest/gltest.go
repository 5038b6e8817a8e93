// Package gltest gives tests a real GL context and ways to compare pictures.
package gltest

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"
)

// Difference returns the largest difference in any channel between two RGBA8
// pictures of one size, and the pixel that has it.
func Difference(tb testing.TB, a, b *image.RGBA) (most int, at image.Point) {
	tb.Helper()
	require.Equal(tb, a.Rect, b.Rect)
	for i, v := range a.Pix {
		if d := max(int(v)-int(b.Pix[i]), int(b.Pix[i])-int(v)); d > most {
			most, at = d, image.Pt(i%a.Stride/4, i/a.Stride)
		}
	}
	return most, at
}
