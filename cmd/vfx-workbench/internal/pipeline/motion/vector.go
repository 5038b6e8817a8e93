package motion

// vector is u and then v, in pixels, or else a pixel's four channels. It is a struct since Go
// keeps those in registers, and builds arrays in memory.
type vector struct{ x, y, z, w float32 }

func all(v float32) vector { return vector{v, v, v, v} }

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y, v.z + w.z, v.w + w.w} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z, v.w - w.w} }
func (v vector) times(k float32) vector {
	return vector{v.x * k, v.y * k, v.z * k, v.w * k}
}
func (v vector) dot(w vector) float32 { return v.x*w.x + v.y*w.y + v.z*w.z + v.w*w.w }

func (v vector) parts() [4]float32 { return [4]float32{v.x, v.y, v.z, v.w} }

// within holds each part to that far from zero.
func (v vector) within(most float32) vector {
	return vector{held(v.x, -most, most), held(v.y, -most, most), held(v.z, -most, most), held(v.w, -most, most)}
}

// held takes NaN for low. It is much faster than min and max, which must pass a NaN on.
func held(v, low, high float32) float32 {
	if v > high {
		return high
	} else if v > low {
		return v
	}
	return low
}

func lerp(v, w vector, share float32) vector {
	return vector{v.x + (w.x-v.x)*share, v.y + (w.y-v.y)*share, v.z + (w.z-v.z)*share, v.w + (w.w-v.w)*share}
}

// matrix is by rows.
type matrix [4]vector

func (m *matrix) times(v vector) vector {
	return vector{m[0].dot(v), m[1].dot(v), m[2].dot(v), m[3].dot(v)}
}

// inverse is Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix.
func (m *matrix) inverse() matrix {
	a, b, c, d := m[0], m[1], m[2], m[3]
	// Each round eliminates the first column, and turns both rows and columns by one place.
	for range 4 {
		pivot := vector{a.y, a.z, a.w, 1}.times(1 / a.x)
		a, b, c, d = vector{b.y, b.z, b.w, 0}.minus(pivot.times(b.x)), vector{c.y, c.z, c.w, 0}.minus(pivot.times(c.x)),
			vector{d.y, d.z, d.w, 0}.minus(pivot.times(d.x)), pivot
	}
	return matrix{a, b, c, d}
}
