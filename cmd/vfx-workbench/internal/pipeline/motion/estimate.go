package motion

import "github.com/vfxatlas/vfxatlas/internal/texel"

// Estimate returns the vectors with which a and b meet halfway, and how much they still differ
// there, as a share of how much they did.
func Estimate(a, b texel.Image) (Field, float64) {
	return method{
		priors:      priors{smooth: 1, edge: 2, agree: 1000, rest: 0.001, outlier: 0.2},
		coarseSteps: 10, fineSteps: 4,
		pose: func(planes []plane) (a, b plane, terms []term) {
			meet := newTerm([2]float32{1, -1}, [2]float32{-0.5, 0.5}, blankPlane(planes[0].size))
			return shapes(planes[0]), shapes(planes[1]), []term{meet}
		},
	}.solve([]texel.Image{a, b})
}

// shapes keeps what is a few pixels wide. Anything finer is grain, and anything wider is mostly
// the art growing brighter or dimmer, which would be taken for motion.
func shapes(p plane) plane {
	fine := p.blurred()
	wide := fine.blurred().blurred().blurred()
	for i, v := range wide.pixels {
		fine.pixels[i] = fine.pixels[i].minus(v)
	}
	return fine
}
