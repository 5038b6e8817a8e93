package texel

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEdges(t *testing.T) {
	assert.Equal(t, Top|Left, (Left | Bottom).Turn(1))
	assert.Equal(t, Bottom|Right, (Left | Bottom).Turn(-1))
	assert.Equal(t, Left, Left.Turn(0))

	canvas := image.Pt(8, 6)
	assert.Zero(t, Trimmed(image.Rect(0, 0, 8, 6), canvas))
	assert.Equal(t, Left|Bottom, Trimmed(image.Rect(1, 0, 8, 5), canvas))
	assert.Equal(t, Top|Right, Trimmed(image.Rect(0, 1, 7, 6), canvas))
}

func TestAFrameOwnsTheTexelsWhoseCentresItHolds(t *testing.T) {
	random, slice := rand.New(rand.NewPCG(5, 6)), image.Pt(37, 22)
	for range 500 {
		r := image.Rect(random.IntN(38), random.IntN(23), random.IntN(38), random.IntN(23))
		top := 0
		for level := 1; level < 7; level++ {
			var want image.Rectangle
			for p := range points(image.Rect(0, 0, slice.X>>level, slice.Y>>level)) {
				if p.Mul(2).Add(image.Pt(1, 1)).Mul(1 << level).In(image.Rectangle{r.Min.Mul(2), r.Max.Mul(2)}) {
					want = want.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
				}
			}
			require.Equal(t, want, Owned(r, level, slice), "%v at level %d", r, level)
			if top == level-1 && !want.Empty() {
				top = level
			}
		}
		require.Equal(t, top, TopLevel(r, slice), "%v", r)
	}
}

func TestNoLevelHoldsANeighboursColor(t *testing.T) {
	color := func(i int) []byte { return []byte{byte(20 * i), byte(240 - 20*i), byte(i % 2 * 250), 250} }
	for _, tile := range []int{1, 2, 3, 5, 7, 8, 13, 31, 45} {
		m := NewImage(4*tile, 3*tile)
		var regions []Region
		for p := range points(image.Rect(0, 0, 4, 3)) {
			r := image.Rect(0, 0, tile, tile).Add(p.Mul(tile))
			fill(m, r, color(len(regions))...)
			regions = append(regions, Region{Rect: r})
		}
		for linear, slice := range map[bool]image.Point{false: {m.Width, m.Height}, true: {m.Width + 9, 200}} {
			levels := Mipmaps(m, regions, slice, linear)
			require.GreaterOrEqual(t, 2<<len(levels), tile, "too few levels")
			for i, region := range regions {
				for level := 1; level <= TopLevel(region.Rect, slice); level++ {
					for p := range points(Owned(region.Rect, level, slice)) {
						require.Equal(t, color(i), pixel(levels[level-1], p), "tile %d, frame %d, level %d", tile, i, level)
					}
				}
			}
		}
	}
}

func TestTrimmedSidesFadeAndCanvasSidesDoNot(t *testing.T) {
	m, frame := NewImage(8, 8), image.Rect(1, 1, 7, 7)
	fill(m, image.Rect(0, 0, 8, 8), 255, 0, 0, 255)
	fill(m, frame, 0, 200, 0, 200)
	for trimmed, want := range map[Edges][]byte{
		0:          {200, 200, 200, 200, 200, 200, 200, 200, 200},
		Left:       {100, 200, 200, 100, 200, 200, 100, 200, 200},
		Left | Top: {50, 100, 100, 100, 200, 200, 100, 200, 200},
	} {
		level := Mipmaps(m, []Region{{frame, trimmed}}, image.Pt(8, 8), false)[0]
		for p := range points(image.Rect(0, 0, 3, 3)) {
			v := want[p.Y*3+p.X]
			assert.Equal(t, []byte{0, v, 0, v}, pixel(level, p), "sides %04b at %v", trimmed, p)
		}
	}
	for trimmed, v := range map[Edges]byte{0: 200, Right: 150, Bottom: 150, Right | Bottom: 113} {
		level := Mipmaps(m, []Region{{frame, trimmed}}, image.Pt(8, 8), false)[1]
		assert.Equal(t, []byte{0, v, 0, v}, pixel(level, image.Pt(1, 1)), "sides %04b", trimmed)
	}
}

func TestATexelIsTheMeanOfFour(t *testing.T) {
	random, m := rand.New(rand.NewPCG(7, 8)), NewImage(32, 32)
	for i := range m.Pix {
		m.Pix[i] = byte(random.Uint32())
	}
	for _, linear := range []bool{false, true} {
		levels := Mipmaps(m, []Region{{Rect: image.Rect(0, 0, 32, 32)}}, image.Pt(32, 32), linear)
		require.Len(t, levels, 5)
		above := m
		for _, level := range levels {
			require.Equal(t, above.Width/2, level.Width)
			for p := range points(image.Rect(0, 0, level.Width, level.Height)) {
				for c, got := range pixel(level, p) {
					want, light := 0.0, 0.0
					for q := range points(image.Rect(0, 0, 2, 2).Add(p.Mul(2))) {
						want, light = want+float64(pixel(above, q)[c])/4, light+toLight(pixel(above, q)[c])/4
					}
					if linear && c < 3 {
						want = toCode(light)
					}
					require.InDelta(t, want, got, 0.55) // light is held in 16 bits
				}
			}
			above = level
		}
	}
}
