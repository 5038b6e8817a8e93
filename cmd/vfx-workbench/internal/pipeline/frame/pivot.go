package frame

import "github.com/vfxatlas/vfxatlas/atlasformat"

// LooksLikeFraction reports whether a pivot seems meant as 0 to 1 of its canvas.
func LooksLikeFraction(p atlasformat.Point, width, height int) bool {
	// The top left corner reads the same both ways, and in a tiny canvas the first
	// pixel is as good a place as any.
	const leastSide = 4
	return min(p.X, p.Y) >= 0 && max(p.X, p.Y) <= 1 && p != (atlasformat.Point{}) && min(width, height) >= leastSide
}
