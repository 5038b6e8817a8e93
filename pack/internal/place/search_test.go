package place

import (
	"context"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func randomProblem(seed uint64, cells, side int) Problem {
	rng := rand.New(rand.NewPCG(seed, 0))
	p := Problem{Max: image.Pt(side, side)}
	for range cells {
		p.Cells = append(p.Cells, image.Pt(4+rng.IntN(61), 4+rng.IntN(61)))
	}
	return p
}

// search returns the number of pages and their area, having checked them.
func search(t *testing.T, p Problem, effort int) (pages int, total int64) {
	t.Helper()
	s, err := Search(context.Background(), p, effort)
	require.NoError(t, err)
	taken := make([][]image.Rectangle, len(s.Pages))
	for i, at := range s.Spots {
		r := p.rect(piece{i, at.X, at.Y, at.Rotated})
		require.True(t, r.In(image.Rectangle{Max: s.Pages[at.Page]}) && within(s.Pages[at.Page], p.Max))
		for _, other := range taken[at.Page] {
			if r.Overlaps(other) {
				require.Fail(t, "overlap", "%v and %v", r, other)
			}
		}
		taken[at.Page] = append(taken[at.Page], r)
	}
	for _, page := range s.Pages {
		total += area(page)
	}
	return len(s.Pages), total
}

func TestDensity(t *testing.T) {
	corpus.Long(t)
	for _, c := range []struct {
		cells, effort int
		least         float64
	}{{4096, Fast, 0.99}, {4096, Normal, 0.998}, {200, Normal, 0.985}} {
		p := randomProblem(1, c.cells, 4096)
		_, total := search(t, p, c.effort)
		assert.GreaterOrEqual(t, float64(p.areaOf(p.order()))/float64(total), c.least, "%+v", c)
	}
}

func TestNoMorePagesThanTheAreaNeeds(t *testing.T) {
	p := randomProblem(2, 200, 1)
	for area(p.Max)*4*97 < p.areaOf(p.order())*100 {
		p.Max = p.Max.Add(image.Pt(1, 1))
	}
	pages, _ := search(t, p, Normal)
	assert.Equal(t, 4, pages, "each at 97%")
}

func TestMoreEffortOrRotationIsNeverWorse(t *testing.T) {
	corpus.Long(t)
	gains := 0
	for seed := range 12 {
		p := randomProblem(uint64(seed), 3+seed/2, []int{4096, 80}[seed%2])
		p.PowerOfTwo, p.InOrder = seed%3 == 2, seed%5 == 4
		var results [Best + 1][2]int64
		for effort := range results {
			for r := range 2 {
				p.Rotate = r == 1
				pages, total := search(t, p, effort)
				results[effort][r] = int64(pages)<<32 + total
				assert.LessOrEqual(t, results[effort][r], min(results[effort][0], results[max(0, effort-1)][r]), "seed %d", seed)
			}
		}
		if results[Best][1] < results[Fast][0] {
			gains++
		}
	}
	assert.Greater(t, gains, 5)
}

func TestCancellationAtAnyMoment(t *testing.T) {
	methods := []func(context.Context, Problem) (Solution, error){
		Grow,
		func(ctx context.Context, p Problem) (Solution, error) { return Kurot(ctx, p, true) },
		func(ctx context.Context, p Problem) (Solution, error) { return Search(ctx, p, Normal) },
	}
	for variant := range 12 {
		p := randomProblem(3, 8, []int{64, 256}[variant%2])
		p.InOrder = variant%4 > 1
		for left := 0; ; left += 1 + left/8 {
			ctx := fixture.CancelAfter(context.Background(), left)
			s, err := methods[variant%3](ctx, p)
			if !ctx.Fired() {
				require.NoError(t, err)
				break
			}
			require.ErrorIs(t, err, context.Canceled)
			require.Zero(t, s)
		}
	}
}

// BenchmarkSearch is for profiling; bench/pack compares with other packers.
func BenchmarkSearch(b *testing.B) {
	p := randomProblem(1, 300, 4096)
	for b.Loop() {
		_, err := Search(b.Context(), p, Normal)
		require.NoError(b, err)
	}
}
