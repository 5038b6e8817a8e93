package place

import (
	"image"
	"math"
	"slices"
	"sort"
)

// A shrinker looks for the cheapest single page for a set of cells.
type shrinker struct {
	*searcher
	cells []int
	total int64 // the cells' area

	best    []piece
	cost    int64 // of best
	ceiling int64 // the area to begin with, which a squarer page must not exceed
}

// shrink returns the cells on a page no larger than that of best. If best is
// nil it returns any one page, or nil.
//
// It tries many widths, each with the greatest height that would be a gain,
// and then races those that came closest to holding everything.
func (s *searcher) shrink(cells []int, best []piece, budget int) []piece {
	k := &shrinker{searcher: s, cells: cells, total: s.areaOf(cells), cost: math.MaxInt64, ceiling: math.MaxInt64}
	if best != nil {
		k.offer(best)
		k.ceiling = area(s.PageFor(s.extent(best)))
	}
	if s.PowerOfTwo {
		return k.powerOfTwo(budget)
	}

	share := budget / 2
	if s.InOrder {
		share = budget // there is no order to climb on
	}
	d := &climberSource{Problem: s.Problem, cells: cells}
	var field []*climber
	start := s.sky.work
	for turn, left := 0, s.until(share); turn < 2 || left(); turn++ {
		c := d.next(turn)
		c.room = c.turned(image.Pt(k.width(c, turn), 0))
		if k.fitRoom(c) {
			field = append(field, c)
		}
	}
	if len(field) == 0 || s.InOrder {
		return k.best
	}
	runCost := (s.sky.work - start) / len(field)
	merit := func(c *climber) int64 { return c.worth << 32 / cost(s.PageFor(c.room)) }
	sortByMerit(field, merit)
	field = field[:min(len(field), 1+budget/runCost/128, 64)]
	s.race(field, budget-share, merit, func(c *climber) bool {
		if k.fitRoom(c) {
			k.offer(s.climb(c, cells, s.covered))
		}
		return false
	})
	return k.best
}

// offer keeps pieces that hold every cell on a cheaper page.
func (k *shrinker) offer(pieces []piece) bool {
	if len(pieces) < len(k.cells) {
		return false
	}
	page := k.PageFor(k.extent(pieces))
	if !k.gains(page) {
		return false
	}
	k.best, k.cost = slices.Clone(pieces), cost(page)
	return true
}

func (k *shrinker) gains(page image.Point) bool {
	return cost(page) < k.cost && area(page) <= k.ceiling
}

// fitRoom gives a climber the deepest room of its width that would be a gain, and
// runs it if that is a change. It reports whether the cells might fit there.
func (k *shrinker) fitRoom(c *climber) bool {
	k.sky.work += 50
	width := c.turned(c.room).X
	roomOf := func(depth int) image.Point { return c.turned(image.Pt(width, depth)) }
	room := roomOf(sort.Search(c.turned(k.Room()).Y, func(d int) bool { return !k.gains(k.PageFor(roomOf(d + 1))) }))
	if area(room) < k.total || min(room.X, room.Y)+k.Rim < 1 { // with a negative rim, the room may be nothing but padding
		c.worth = 0
		return false
	}
	if room != c.room {
		c.room = room
		placed := k.run(c, k.cells)
		c.worth = k.covered(placed)
		if k.offer(placed) {
			return k.fitRoom(c)
		}
	}
	return true
}

// width picks a climber's width: first the greatest, as the surest to fit,
// then random ones that cluster around the square's.
func (k *shrinker) width(c *climber, turn int) int {
	limit := c.turned(k.Room())
	if turn == 0 && k.best == nil {
		return limit.X
	}
	side := int(math.Sqrt(float64(k.total)))
	stretch := 1024 + k.rng.IntN(1+k.rng.IntN(4096))
	width := side * 1024 / stretch
	if k.rng.IntN(3) == 0 {
		width = side * stretch / 1024
	}
	if least := int((k.total-1)/int64(limit.Y)) + 1; width < least || width > limit.X {
		width = least + k.rng.IntN(max(1, limit.X-least+1))
	}
	// Sprites often share sizes, so a width that some of them add up to wastes less.
	if mode := k.rng.IntN(3); mode > 0 {
		sum, i := 0, k.rng.IntN(len(c.shapes))
		for sum < width {
			sum += int(c.shapes[i].w)
			if mode == 2 {
				i = k.rng.IntN(len(c.shapes))
			}
		}
		width = sum
	}
	if !k.Rotate {
		for _, shape := range c.shapes {
			width = max(width, int(shape.w))
		}
	}
	return min(width, limit.X)
}

// powerOfTwo tries the few pages that there are, from the smallest.
func (k *shrinker) powerOfTwo(budget int) []piece {
	for _, page := range k.powerOfTwoPages(k.total) {
		room := k.roomOn(page)
		fits := func(c image.Point) bool { return within(c, room) || k.Rotate && within(flip(c), room) }
		if k.gains(page) && !slices.ContainsFunc(k.cells, func(cell int) bool { return !fits(k.Cells[cell]) }) {
			k.offer(k.fillRoom(k.cells, room, k.covered, budget/4))
		}
	}
	return k.best
}
