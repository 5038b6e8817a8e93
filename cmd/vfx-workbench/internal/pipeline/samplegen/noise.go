package main

import "math"

// hash scrambles n so that neighbouring inputs give unrelated outputs.
func hash(n uint32) uint32 {
	const golden = 0x9e3779b1 // 2^32 over the golden ratio, made odd
	n = (n ^ n>>16) * golden
	n = (n ^ n>>13) * golden
	return n ^ n>>16
}

// dice is a repeatable stream of random numbers.
type dice uint32

// newDice returns the stream of one particle, cell or branch of an effect.
func newDice(seed, index int) dice { return dice(hash(hash(uint32(seed)) + uint32(index))) }

func (d *dice) between(lo, hi float64) float64 {
	*d++
	return lerp(lo, hi, float64(hash(uint32(*d)))/(1<<32))
}

// noise is gradient noise with features about one unit wide. It repeats along
// any axis that is given a period: scrolling by one period closes a loop in
// time, and mapping an angle to one period closes a ring.
type noise struct {
	seed             uint32
	periodX, periodY int
}

// at is smooth, and mostly within ±0.7.
func (n noise) at(x, y, z float64) float64 {
	x0, x1, fx := lattice(x, n.periodX)
	y0, y1, fy := lattice(y, n.periodY)
	z0, z1, fz := lattice(z, 0)
	u, v, w := ease(fx), ease(fy), ease(fz)
	edge := func(y, z uint32, dy, dz float64) float64 {
		row := n.seed<<24 + z<<16 + y<<8
		return lerp(slope(row+x0, fx, dy, dz), slope(row+x1, fx-1, dy, dz), u)
	}
	near := lerp(edge(y0, z0, fy, fz), edge(y1, z0, fy-1, fz), v)
	far := lerp(edge(y0, z1, fy, fz-1), edge(y1, z1, fy-1, fz-1), v)
	return lerp(near, far, w)
}

// fbm sums octaves, each twice as fine and half as strong. It keeps n's periods.
func (n noise) fbm(x, y, z float64, octaves int) float64 {
	sum, strength := 0.0, 1.0
	for range octaves {
		sum += strength * n.at(x, y, z)
		// The shift keeps the octaves' lattices, where all are zero, from lining up.
		x, y, z = 2*x+0.37, 2*y+0.61, 2*z+0.29
		n = noise{n.seed + 1, 2 * n.periodX, 2 * n.periodY}
		strength /= 2
	}
	return sum
}

// lattice returns the lattice lines either side of x and the way from the first to x.
func lattice(x float64, period int) (below, above uint32, fraction float64) {
	floor := math.Floor(x)
	i := int(floor)
	if period == 0 {
		return uint32(i), uint32(i + 1), x - floor
	}
	i = (i%period + period) % period
	return uint32(i), uint32((i + 1) % period), x - floor
}

// slope is the height, at an offset from a lattice point, of that point's random plane.
func slope(point uint32, dx, dy, dz float64) float64 {
	h := hash(point)
	return (float64(int8(h))*dx + float64(int8(h>>8))*dy + float64(int8(h>>16))*dz) / 96
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }
