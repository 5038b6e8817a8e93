package motion

import (
	"math"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// isPlainMove reports whether a field only slides, turns and scales the art. Any two shapes can
// be made to agree by bending them, or by moving both out of sight, and that shows no motion.
func (f Field) isPlainMove(a, b texel.Image) bool {
	const mostLost, mostShear = 0.03, 0.1
	halfway := f.Blend(a, b, 0.5)
	var faded, moved, shear float64
	for i := range a.Width * a.Height {
		x, y := i%a.Width, i/a.Width
		amount := float64(pixelAt(halfway, x, y).dot(all(1)))
		faded += float64(pixelAt(a, x, y).plus(pixelAt(b, x, y)).dot(all(0.5)))
		moved, shear = moved+amount, shear+amount*f.shear(x/scale, y/scale)
	}
	return math.Abs(moved-faded) < mostLost*faded && shear < mostShear*moved
}

// shear is how much the field changes shapes at one of its vectors, in pixels for each pixel.
func (f Field) shear(x, y int) float64 {
	x, y = min(x, f.rect.Max.X-2), min(y, f.rect.Max.Y-2)
	across, down := f.at(x+1, y).minus(f.at(x, y)), f.at(x, y+1).minus(f.at(x, y))
	return math.Hypot(float64(across.x-down.y), float64(across.y+down.x)) / scale
}
