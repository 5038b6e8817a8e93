package gpu

import "math"

// Vec3 is a point or a direction in the world.
type Vec3 struct{ X, Y, Z float32 }

// plus returns a + b × times.
func (a Vec3) plus(b Vec3, times float32) Vec3 {
	return Vec3{a.X + b.X*times, a.Y + b.Y*times, a.Z + b.Z*times}
}

func (a Vec3) vector() vector { return vector{float64(a.X), float64(a.Y), float64(a.Z)} }

// row returns the first three values of a row of a column-major matrix.
func row(m [16]float32, i int) vector { return Vec3{m[i], m[4+i], m[8+i]}.vector() }

func isOrthographic(m [16]float32) bool { return row(m, 3).length() <= noise*math.Abs(float64(m[15])) }

// noise is what rounding leaves of a zero in a matrix that was multiplied or inverted.
const noise = 1e-6

type vector [3]float64

func (a vector) length() float64 { return math.Sqrt(a.dot(a)) }

func (a vector) dot(b vector) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// unitToward scales a to length 1, on the same side as b.
func (a vector) unitToward(b vector) Vec3 {
	length := math.Copysign(a.length(), a.dot(b))
	if length == 0 {
		return Vec3{}
	}
	return Vec3{float32(a[0] / length), float32(a[1] / length), float32(a[2] / length)}
}

func (a vector) times(f float64) vector { return vector{a[0] * f, a[1] * f, a[2] * f} }

func (a vector) minus(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
