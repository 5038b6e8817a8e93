package motion

import "github.com/vfxatlas/vfxatlas/internal/texel"

// Moment is how the effect looked at mix T between two frames.
type Moment struct {
	T       float32
	Picture texel.Image
}

// Fit returns the vectors with which the blend from a to b looks most like the moments between
// them, and its squared error as a share of a cross-fade's.
func Fit(a, b texel.Image, between []Moment) (Field, float64) {
	pictures := append([]texel.Image{a, b}, mapped(between, func(m Moment) texel.Image { return m.Picture })...)
	// Over a long gap no straight path fits, and the closest picture is one with creases in it.
	fold := 0.015 * float32(max(len(between)-3, 0))
	return method{
		// Less smoothing fits these moments better still, but those between them worse.
		priors:      priors{smooth: 0.07, edge: 2, fold: fold, agree: 0.003, rest: 0.0003},
		coarseSteps: 7, fineSteps: 12,
		pose: func(planes []plane) (a, b plane, terms []term) {
			for i, m := range between {
				terms = append(terms, newTerm([2]float32{1 - m.T, m.T}, [2]float32{-m.T, 1 - m.T}, planes[2+i]))
			}
			return planes[0], planes[1], terms
		},
	}.solve(pictures)
}
