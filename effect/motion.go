package effect

import (
	"math"
	"sync"
)

// Under dv/dt = gravity - drag v, a particle of age t has moved by v0 t glide(x) + gravity t² fall(x), with x = drag t and
//
//	glide(x) = (1 - e^-x) / x        fall(x) = (1 - glide(x)) / x
//
// Those tend to 1 and 1/2 at a drag of 0, where the formulas lose every digit. A table has no such trouble, and is faster.
type dragTable [dragSteps * dragRange]struct{ glide, fall, glideSlope, fallSlope float32 }

const (
	dragSteps = 64 // for each unit of x, which is good to a part in 100,000
	dragRange = 16 // beyond that, e^-x is lost in a float32
)

var drags struct {
	sync.Once
	dragTable
}

func theDragTable() *dragTable {
	drags.Do(func() {
		glide, fall := 1.0, 0.5
		for i := range drags.dragTable {
			x := float64(i+1) / dragSteps
			nextGlide := -math.Expm1(-x) / x
			nextFall := (1 - nextGlide) / x
			row := &drags.dragTable[i]
			row.glide, row.glideSlope, row.fall, row.fallSlope = float32(glide), float32(nextGlide-glide), float32(fall), float32(nextFall-fall)
			glide, fall = nextGlide, nextFall
		}
	})
	return &drags.dragTable
}

// at returns what the first velocity and gravity are multiplied by, to give the way so far.
func (table *dragTable) at(t, drag float32) (glide, fall float32) {
	steps := t * drag * dragSteps
	if steps >= float32(len(table)) {
		return 1 / drag, (t - 1/drag) / drag
	}
	i := int(steps)
	row, part := &table[i&(len(table)-1)], steps-float32(i)
	return t * (row.glide + row.glideSlope*part), t * t * (row.fall + row.fallSlope*part)
}
