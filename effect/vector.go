package effect

import (
	"math"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// Vec3 is a point or a direction in the world.
type Vec3 struct{ X, Y, Z float32 }

const degree = math.Pi / 180

func vecOf(v effectfile.Vector) Vec3 { return Vec3{float32(v.X), float32(v.Y), float32(v.Z)} }

// plus returns a + b × times.
func (a Vec3) plus(b Vec3, times float32) Vec3 {
	return Vec3{a.X + b.X*times, a.Y + b.Y*times, a.Z + b.Z*times}
}

func (a Vec3) times(f float32) Vec3 { return Vec3{a.X * f, a.Y * f, a.Z * f} }

func (a Vec3) dot(b Vec3) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func (a Vec3) cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

func (a Vec3) length() float32 {
	x, y, z := float64(a.X), float64(a.Y), float64(a.Z)
	return float32(math.Sqrt(x*x + y*y + z*z))
}

// unitOr scales a to length 1, or returns another if it has next to none.
func (a Vec3) unitOr(another Vec3) Vec3 {
	if length := a.length(); length > 1e-30 {
		return a.times(1 / length)
	}
	return another
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
