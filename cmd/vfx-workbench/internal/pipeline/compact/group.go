package compact

import (
	"cmp"
	"image"
	"slices"
	"sort"

	"github.com/vfxatlas/vfxatlas/pack"
)

// The cheapest arrangement scatters every clip over every page, so loader.Only
// would fetch them all. Here pages are filled clip by clip instead: the clips with
// the largest frames first, and the gaps with those that have the smallest.

// group takes the arrangement from which single clips fetch least, among those
// that cost at most that share more than the best so far.
func (s *search) group(pieces []*piece, spare float64) {
	fewest, size := len(s.best.Pages), s.slice(s.best)
	if fewest == 1 {
		return
	}
	g := grouping{search: s, pieces: pieces, order: s.inClipOrder(pieces)}
	most := int64(float64(s.cost(s.best)) * (1 + spare))
	for pages := fewest; pages <= fewest+2 && (pages == fewest || pages <= webGL2Slices); pages++ {
		for _, width := range slices.Compact([]int{size.X, s.room.X}) {
			page := image.Pt(width, int(min(most/int64(pages*width), int64(s.room.Y)))/s.step*s.step)
			// The more room a page may leave empty so as not to split a clip, the better.
			for _, waste := range []float64{1, 0.2, 0.1, 0.05, 0.02, 0} {
				if a := g.fill(page, pages, waste); a != nil {
					if g.fetched(a) < g.fetched(s.best) {
						s.best = a
					}
					break
				}
			}
		}
	}
}

// inClipOrder lists the cells clip by clip, from the clip with the largest to that with the smallest.
func (s *search) inClipOrder(pieces []*piece) []int {
	order, largest := make([]int, len(pieces)), map[int]int64{}
	for i, p := range pieces {
		order[i], largest[p.clip] = i, max(largest[p.clip], area(s.cells[i]))
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := pieces[i].clip, pieces[j].clip
		return cmp.Or(cmp.Compare(largest[b], largest[a]), a-b)
	})
	return order
}

type grouping struct {
	*search
	pieces []*piece
	order  []int
}

// fetched returns the area that loading each clip by itself would fetch, in all.
func (g grouping) fetched(a *pack.Arrangement) int64 {
	touched := map[[2]int]bool{}
	for i, at := range a.Positions {
		touched[[2]int{g.pieces[i].clip, at.Page}] = true
	}
	return int64(len(touched)) * area(g.slice(a))
}

// fill returns nil if the cells need more than that many pages.
func (g grouping) fill(page image.Point, pages int, waste float64) *pack.Arrangement {
	if page.X < g.largest.X || page.Y < g.largest.Y {
		return nil
	}
	all := &pack.Arrangement{Positions: make([]pack.Position, len(g.cells))}
	for left := slices.Clone(g.order); len(left) > 0; {
		if g.areaOf(left) > int64(pages-len(all.Pages))*area(page) {
			return nil
		}
		var taken []int
		for range 2 { // from the front, and then from the back
			n := g.countToAdd(taken, left, page, int64(waste*float64(area(page))))
			taken, left = append(taken, left[:n]...), left[n:]
			slices.Reverse(left)
		}
		one := g.onOnePage(taken, page)
		if one == nil {
			return nil
		}
		for n, at := range one.Positions {
			at.Page = len(all.Pages)
			all.Positions[taken[n]] = at
		}
		all.Pages = append(all.Pages, one.Pages[0])
	}
	return all
}

// countToAdd returns how many of next join a page. It stops at the end of a clip,
// unless that would waste more than the area given.
func (g grouping) countToAdd(taken, next []int, page image.Point, waste int64) int {
	most, free := 0, area(page)-g.areaOf(taken)
	for ; most < len(next) && area(g.cells[next[most]]) <= free; most++ {
		free -= area(g.cells[next[most]])
	}
	fits := func(n int) bool { return g.onOnePage(slices.Concat(taken, next[:n]), page) != nil }
	n := most
	if !fits(n) {
		n = sort.Search(most, func(i int) bool { return !fits(i + 1) })
	}
	whole := n
	for whole > 0 && whole < len(next) && g.pieces[next[whole-1]].clip == g.pieces[next[whole]].clip {
		whole--
	}
	if whole < n && len(taken)+whole > 0 && g.areaOf(next[whole:n]) <= waste && fits(whole) {
		return whole
	}
	return n
}

// onOnePage returns nil if the cells do not fit.
func (g grouping) onOnePage(cells []int, page image.Point) *pack.Arrangement {
	sizes := make([]image.Point, len(cells))
	for n, i := range cells {
		sizes[n] = g.cells[i]
	}
	options := packOptions(page, pack.EffortFast)
	options.MultiPage = false
	a, _ := pack.Arrange(g.ctx, sizes, options) // an overflow is the usual error
	g.err = g.ctx.Err()
	return a
}

func (g grouping) areaOf(cells []int) (total int64) {
	for _, i := range cells {
		total += area(g.cells[i])
	}
	return total
}
