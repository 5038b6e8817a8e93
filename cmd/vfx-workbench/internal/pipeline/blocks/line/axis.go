package line

import "math/bits"

// Covariance is a symmetric matrix over the channels, with entries below 2^24.
type Covariance [4][4]int64

// Axis is a direction in colour space. Its longest component has axisBits bits, unless all are 0.
type Axis [4]int16

const axisBits = 10

// Principal returns the direction of the greatest variance, by power iteration.
// It points from dark to light.
func (m *Covariance) Principal() Axis {
	widest := 0
	for c := 1; c < 4; c++ {
		if m[c][c] > m[widest][widest] {
			widest = c
		}
	}
	row := &m[widest]
	r, g, b, a := shorten(m.times(row[0], row[1], row[2], row[3]))
	r, g, b, a = shorten(m.times(r, g, b, a))
	if r+g+b+a < 0 {
		r, g, b, a = -r, -g, -b, -a
	}
	return Axis{int16(r), int16(g), int16(b), int16(a)}
}

// Remove takes away the variance along the principal axis v, so that the next one becomes principal.
func (m *Covariance) Remove(v Axis) {
	r, g, b, a := int64(v[0]), int64(v[1]), int64(v[2]), int64(v[3])
	mr, mg, mb, ma := m.times(r, g, b, a)
	square := max(v.SquaredLength(), 1)
	variance := (mr*r + mg*g + mb*b + ma*a) / square
	scale := variance << 16 / square
	for i := range m {
		for j := range m {
			m[i][j] -= scale * int64(v[i]) * int64(v[j]) >> 16
		}
	}
}

// SquaredLength returns the axis's product with itself.
func (v Axis) SquaredLength() (sum int64) {
	for _, x := range v {
		sum += int64(x) * int64(x)
	}
	return sum
}

func (m *Covariance) times(r, g, b, a int64) (_, _, _, _ int64) {
	return m[0][0]*r + m[0][1]*g + m[0][2]*b + m[0][3]*a,
		m[1][0]*r + m[1][1]*g + m[1][2]*b + m[1][3]*a,
		m[2][0]*r + m[2][1]*g + m[2][2]*b + m[2][3]*a,
		m[3][0]*r + m[3][1]*g + m[3][2]*b + m[3][3]*a
}

// shorten scales a vector by a power of two to the length of an [Axis].
func shorten(r, g, b, a int64) (_, _, _, _ int64) {
	up := (bits.LeadingZeros64(uint64(max(r, -r)|max(g, -g)|max(b, -b)|max(a, -a))) - 1) & 63
	const down = 63 - axisBits
	return r << up >> down, g << up >> down, b << up >> down, a << up >> down
}
