package place

// spread puts the cells on the fewest pages that it can find, with the least
// left for the last.
//
// Filling each page to the brim spends the small cells early and leaves the
// awkward ones. So it goes round several times, and each time values more
// highly the cells that were left for last.
func (s *searcher) spread(cells []int, budget int) (best [][]piece) {
	offer := func(pages [][]piece) {
		if best == nil || len(pages) < len(best) ||
			len(pages) == len(best) && s.covered(pages[len(pages)-1]) < s.covered(best[len(best)-1]) {
			best = pages
		}
	}
	// paginate calls fill for page after page.
	paginate := func(fill func(cells []int) []piece) (pages [][]piece) {
		for rest := cells; len(rest) > 0 && s.ctx.Err() == nil; {
			pages = append(pages, fill(rest))
			_, rest = s.split(rest, pages[len(pages)-1])
		}
		return pages
	}
	plain := func(score rule) [][]piece {
		return paginate(func(cells []int) []piece {
			space := newMaxRects(s.Room())
			placed, _ := space.fill(s.ctx, s.Problem, cells, score, false)
			s.sky.work += space.work
			return placed
		})
	}
	if s.InOrder {
		return plain(topLeft)
	}

	values := make([]int64, len(s.Cells))
	for _, cell := range cells {
		a := area(s.Cells[cell])
		values[cell] = 64*a + 64*a*a/area(s.Room())
	}
	worth := func(pieces []piece) (total int64) {
		for _, at := range pieces {
			total += values[at.cell]
		}
		return total
	}
	const rounds = 4
	perPage := budget / rounds / int(1+s.areaOf(cells)/area(s.Room()))
	for round, left := 0, s.until(budget); round == 0 || round < rounds && left(); round++ {
		pages := paginate(func(cells []int) []piece { return s.fillRoom(cells, s.Room(), worth, perPage) })
		if s.ctx.Err() != nil {
			return nil
		}
		offer(pages)
		for _, at := range pages[len(pages)-1] {
			values[at.cell] += values[at.cell] / 16
		}
	}
	// MaxRects, unlike a skyline, can reach under an overhang. It is quadratic.
	if n := int64(len(cells)); n*n <= int64(budget) {
		for _, score := range []rule{bestShortSide, bestArea, topLeft} {
			pages := plain(score)
			if s.ctx.Err() == nil {
				offer(pages)
			}
		}
	}
	return best
}
