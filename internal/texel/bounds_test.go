package texel

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestBoundsEqualANaiveScan(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		m := NewImage(1+random.IntN(40), 1+random.IntN(8))
		for range random.IntN(12) {
			m.Pix[random.IntN(len(m.Pix))] = 1 << random.IntN(8)
		}
		r := image.Rect(random.IntN(m.Width+1), random.IntN(m.Height+1), random.IntN(m.Width+1), random.IntN(m.Height+1))
		for channels, indices := range map[Channels][]int{Color: {0, 1, 2}, Alpha: {3}, Any: {0, 1, 2, 3}} {
			var want image.Rectangle
			for p := range points(r) {
				for _, c := range indices {
					if pixel(m, p)[c] != 0 {
						want = want.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
					}
				}
			}
			require.Equal(t, want, Bounds(m, r, channels), "%v of %dx%d", r, m.Width, m.Height)
		}
	}
}

func TestCornersAreTheLargestEmptyTriangles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, points := NewImage(70, 50), make([]image.Point, rapid.IntRange(1, 6).Draw(t, "points"))
		for i := range points {
			p := image.Pt(rapid.IntRange(0, 69).Draw(t, "x"), rapid.IntRange(0, 49).Draw(t, "y"))
			points[i], m.Row(p.Y, p.X, p.X+1)[0] = p, 1
		}
		box := Bounds(m, image.Rect(0, 0, 70, 50), Color)
		want := [4]int{99, 99, 99, 99}
		for _, p := range points {
			near, far := p.Sub(box.Min), box.Max.Sub(p).Sub(image.Pt(1, 1))
			for i, distance := range [4]int{near.X + near.Y, far.X + near.Y, far.X + far.Y, near.X + far.Y} {
				want[i] = min(want[i], distance)
			}
		}
		require.Equal(t, want, Corners(m, box, Color))
	})
}
