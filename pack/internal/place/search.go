package place

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"sync"
)

// The effort levels of [Search].
const (
	Fast = iota
	Normal
	Best
)

// budgets holds the steps that each effort level adds to the one before.
var budgets = [...]int{Fast: 3e6, Normal: 130e6, Best: 1200e6}

// Search looks for the fewest pages, and then the least area.
//
// An effort level first repeats the levels below it, and a search with
// rotation runs beside the one without, so neither can make the result worse.
func Search(ctx context.Context, p Problem, effort int) (Solution, error) {
	var turned Solution
	var beside sync.WaitGroup
	if p.Rotate {
		beside.Go(func() { turned = p.search(ctx, effort) })
	}
	plain := p
	plain.Rotate = false
	upright := plain.search(ctx, effort)
	beside.Wait()
	switch {
	case ctx.Err() != nil:
		return Solution{}, ctx.Err()
	case upright.Pages == nil || turned.Pages != nil && smaller(turned.Pages, upright.Pages):
		return turned, nil
	}
	return upright, nil
}

// search returns no pages if some cell cannot fit, or once ctx has ended.
func (p Problem) search(ctx context.Context, effort int) Solution {
	if slices.ContainsFunc(p.Cells, func(c image.Point) bool { return !p.Fits(c) }) {
		return Solution{}
	}
	s := &searcher{Problem: p, ctx: ctx, sky: newSkyline(p), rng: rand.New(rand.NewPCG(1, 2))}
	var pages [][]piece
	for _, budget := range budgets[:effort+1] {
		// A few cells have few arrangements.
		n := min(len(p.Cells)+2, 100)
		pages = s.improve(pages, budget/(100*100)*n*n)
	}
	if ctx.Err() != nil {
		return Solution{}
	}
	return p.solution(pages)
}

// smaller orders sets of pages by count, then area, then squareness.
func smaller(a, b []image.Point) bool {
	if len(a) != len(b) {
		return len(a) < len(b)
	}
	var areas, costs int64
	for i := range a {
		areas += area(a[i]) - area(b[i])
		costs += cost(a[i]) - cost(b[i])
	}
	return areas < 0 || areas == 0 && costs < 0
}

// cost is a page's area in thousandths, plus 0.2% for each time that the short
// side goes into the rest of the long one, up to 2%: near-equal areas go to the
// squarer. It is in integers, because floating point differs between processors.
func cost(page image.Point) int64 {
	long, short := int64(max(page.X, page.Y)), int64(min(page.X, page.Y))
	return 1000*long*short + 2*long*min(long-short, 10*short)
}

// A searcher holds what the steps of one search share.
type searcher struct {
	Problem
	ctx context.Context
	sky *skyline
	rng *rand.Rand
}

// until returns a test of whether any of this many steps are left.
func (s *searcher) until(budget int) func() bool {
	start := s.sky.work
	return func() bool { return s.sky.work-start < budget && s.ctx.Err() == nil }
}

// improve returns pages that are no worse than those given, which may be none.
func (s *searcher) improve(pages [][]piece, budget int) [][]piece {
	if len(pages) == 1 {
		return [][]piece{s.shrink(s.cellsOf(pages[0]), pages[0], budget)}
	}
	cells := s.order()
	if s.areaOf(cells) <= area(s.Room()) {
		if page := s.shrink(cells, nil, budget); page != nil {
			return [][]piece{page}
		}
	}
	found := s.spread(cells, budget)
	if s.ctx.Err() != nil {
		return nil
	}
	last := &found[len(found)-1]
	*last = s.shrink(s.cellsOf(*last), *last, budget/4)
	if pages == nil || smaller(s.solution(found).Pages, s.solution(pages).Pages) {
		return found
	}
	return pages
}

// cellsOf returns the cells that are among the pieces, in the problem's order.
func (p Problem) cellsOf(pieces []piece) []int {
	among, _ := p.split(p.order(), pieces)
	return among
}

// split parts cells into those among the pieces and the rest.
func (p Problem) split(cells []int, pieces []piece) (among, rest []int) {
	placed := make([]bool, len(p.Cells))
	for _, at := range pieces {
		placed[at.cell] = true
	}
	for _, cell := range cells {
		if placed[cell] {
			among = append(among, cell)
		} else {
			rest = append(rest, cell)
		}
	}
	return among, rest
}
