package benchart

import (
	"fmt"
	"image"
	"slices"
)

// Alike reports two pictures of a scene whose colours differ by that share of their light, or more.
func Alike(scene string, a, b *image.RGBA, share float64) error {
	var light, apart int
	for i, v := range a.Pix {
		if i%4 != 3 {
			light, apart = light+int(v), apart+int(max(v, b.Pix[i])-min(v, b.Pix[i]))
		}
	}
	if float64(apart) >= share*float64(light) {
		return fmt.Errorf("%s: the two pictures differ by %d in a total of %d", scene, apart, light)
	}
	return nil
}

// MedianRatio returns that of two sides' times, round by round.
func MedianRatio(a, b []float64) float64 {
	ratios := make([]float64, len(a))
	for i := range a {
		ratios[i] = a[i] / b[i]
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}
