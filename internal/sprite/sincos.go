package sprite

import "math"

const angleSteps = 128 // in a whole turn

var stepAngles = func() (table [angleSteps]struct{ sin, cos float64 }) {
	for i := range table {
		table[i].sin, table[i].cos = math.Sincos(2 * math.Pi / angleSteps * float64(i))
	}
	return table
}()

// Sincos is math.Sincos to the precision of a float32. That one branches on the
// octant, and the misses were a third of the cost of a sprite.
func Sincos(radians float32) (sin, cos float32) {
	angle := float64(radians)
	if !(math.Abs(angle) < 1e6) {
		s, c := math.Sincos(angle)
		return float32(s), float32(c)
	}
	// The table turns most of the way, and a short series does the rest.
	step := int(angle * (angleSteps / (2 * math.Pi)))
	most, rest := &stepAngles[step&(angleSteps-1)], angle-float64(step)*(2*math.Pi/angleSteps)
	square := rest * rest
	s, c := rest*(1-square*(1.0/6)), 1-square*(0.5-square*(1.0/24))
	return float32(most.sin*c + most.cos*s), float32(most.cos*c - most.sin*s)
}
