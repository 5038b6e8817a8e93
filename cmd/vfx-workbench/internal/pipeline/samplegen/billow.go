package main

import (
	"math"
	"sync"
)

const (
	billowPeriod  = 4  // cells before the pattern repeats, on every axis
	billowSamples = 64 // table entries across one period; a power of two
)

// billows is cellular noise: round domes, one per unit cell, that meet in sharp
// creases like the cauliflower surface of thick smoke. It is a table because a
// volume asks for millions of values a frame.
type billows [billowSamples][billowSamples][billowSamples]float32

var sharedBillows = sync.OnceValue(func() *billows {
	b := new(billows)
	for z := range b {
		for y := range b[z] {
			for x := range b[z][y] {
				p := vec3{float64(x), float64(y), float64(z)}.scale(1.0 * billowPeriod / billowSamples)
				b[z][y][x] = float32(0.6 - 2*square(nearestDome(p)))
			}
		}
	}
	return b
})

// nearestDome is the distance from p to the nearest dome's centre.
func nearestDome(p vec3) float64 {
	wrap := func(i int) int { return (i + billowPeriod) % billowPeriod }
	nearest := math.Inf(1)
	for neighbour := range 27 {
		x, y, z := int(p.x)+neighbour%3-1, int(p.y)+neighbour/3%3-1, int(p.z)+neighbour/9-1
		d := newDice(1, (wrap(z)*billowPeriod+wrap(y))*billowPeriod+wrap(x))
		jitter := vec3{d.between(0.1, 0.9), d.between(0.1, 0.9), d.between(0.1, 0.9)}
		nearest = min(nearest, vec3{float64(x), float64(y), float64(z)}.add(jitter).sub(p).length())
	}
	return nearest
}

// at is 0.6 in the middle of a dome, about 0 on average, and near -1 in a deep crease.
func (b *billows) at(p vec3) float64 {
	x0, x1, fx := billowIndex(p.x)
	y0, y1, fy := billowIndex(p.y)
	z0, z1, fz := billowIndex(p.z)
	edge := func(y, z int) float64 { return lerp(float64(b[z][y][x0]), float64(b[z][y][x1]), fx) }
	return lerp(lerp(edge(y0, z0), edge(y1, z0), fy), lerp(edge(y0, z1), edge(y1, z1), fy), fz)
}

// detail is the two finer octaves that ride on the domes of at. It has the same period.
func (b *billows) detail(p vec3) float64 {
	shift := vec3{1.3, 2.1, 0.7}
	return 0.7*b.at(p.scale(2).add(shift)) + 0.3*b.at(p.scale(5).sub(shift))
}

func billowIndex(x float64) (below, above int, fraction float64) {
	x *= billowSamples / billowPeriod
	floor := math.Floor(x)
	return int(floor) & (billowSamples - 1), int(floor+1) & (billowSamples - 1), x - floor
}
