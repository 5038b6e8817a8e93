package place

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// A climber is one way to fill a room, which it improves by hill climbing on
// the order in which the skyline prefers its shapes.
type climber struct {
	shapes   []shape
	shared   bool // shapes belongs to a climberSource, and must be copied before a change
	sideways bool // fills from the left, not from the top; its shapes are flipped
	level    bool

	room  image.Point
	worth int64 // of the cells that it places in room
}

// preferences rank shapes, higher first; width and then height break ties.
var preferences = [...]func(w, h int32) int32{
	func(_, h int32) int32 { return h },
	func(w, _ int32) int32 { return w },
	func(w, h int32) int32 { return w * h },
	func(w, h int32) int32 { return w + h },
}

// kinds counts the first climbers: each preference, both ways, level or not.
const kinds = 4 * len(preferences)

// A climberSource makes climbers for a set of cells, sorting once for each order.
type climberSource struct {
	Problem
	cells  []int
	sorted [kinds / 2][]shape
}

func (d *climberSource) next(turn int) *climber {
	order := turn % len(d.sorted)
	c := &climber{shared: true, sideways: order%2 == 1 && !d.InOrder, level: turn%kinds < kinds/2}
	if d.sorted[order] == nil {
		d.sorted[order] = d.shapes(c.sideways, preferences[order/2])
	}
	c.shapes = d.sorted[order]
	return c
}

func (d *climberSource) shapes(sideways bool, rank func(w, h int32) int32) []shape {
	shapes := make([]shape, 0, len(d.cells))
	for _, cell := range d.cells {
		w, h := int32(d.Cells[cell].X), int32(d.Cells[cell].Y)
		if sideways {
			w, h = h, w
		}
		shapes = append(shapes, shape{w, h, int32(cell), false})
		if d.Rotate && w != h {
			shapes = append(shapes, shape{h, w, int32(cell), true})
		}
	}
	slices.SortFunc(shapes, func(a, b shape) int {
		return int(cmp.Or(rank(b.w, b.h)-rank(a.w, a.h), b.w-a.w, b.h-a.h, a.cell-b.cell))
	})
	return shapes
}

// turned swaps a size between the page's axes and the climber's.
func (c *climber) turned(size image.Point) image.Point {
	if c.sideways {
		return flip(size)
	}
	return size
}

// run fills the climber's room. The result is good until the next run.
func (s *searcher) run(c *climber, cells []int) []piece {
	if s.InOrder {
		space := newMaxRects(c.room)
		placed, _ := space.fill(s.ctx, s.Problem, cells, topLeft, true)
		s.sky.work += space.work
		return placed
	}
	placed := s.sky.fill(c.shapes, c.turned(c.room), c.level)
	if c.sideways {
		for i, at := range placed {
			placed[i].x, placed[i].y = at.y, at.x
		}
	}
	return placed
}

// climb swaps two shapes, and swaps them back if that places less worth. It
// returns the pieces of a swap that it keeps.
func (s *searcher) climb(c *climber, cells []int, worth func([]piece) int64) []piece {
	if c.shared {
		c.shapes, c.shared = slices.Clone(c.shapes), false
	}
	n := len(c.shapes)
	i, j := s.rng.IntN(n), s.rng.IntN(n)
	if s.rng.IntN(2) == 0 {
		j = min(n-1, i+1+s.rng.IntN(1+n/8))
	}
	c.shapes[i], c.shapes[j] = c.shapes[j], c.shapes[i]
	placed := s.run(c, cells)
	if w := worth(placed); w >= c.worth {
		c.worth = w
		return placed
	}
	c.shapes[i], c.shapes[j] = c.shapes[j], c.shapes[i]
	return nil
}

// race shares a budget among climbers in rounds, dropping the worse half after
// each. It ends early when step, which advances one, returns true.
func (s *searcher) race(field []*climber, budget int, merit func(*climber) int64, step func(*climber) bool) {
	rounds := bits.Len(uint(len(field)))
	for ; len(field) > 0; field = field[:len(field)/2] {
		for left := s.until(budget / rounds); left(); {
			if slices.ContainsFunc(field, step) {
				return
			}
		}
		sortByMerit(field, merit)
	}
}

func sortByMerit(field []*climber, merit func(*climber) int64) {
	slices.SortStableFunc(field, func(a, b *climber) int { return cmp.Compare(merit(b), merit(a)) })
}

// fillRoom fills one room with as much worth as it can find.
func (s *searcher) fillRoom(cells []int, room image.Point, worth func([]piece) int64, budget int) (best []piece) {
	most := int64(-1)
	keep := func(c *climber, placed []piece) (done bool) {
		if placed != nil && c.worth > most {
			best, most = append(best[:0], placed...), c.worth
		}
		return len(best) == len(cells)
	}
	d := &climberSource{Problem: s.Problem, cells: cells}
	var field []*climber
	start := s.sky.work
	for left := s.until(budget); len(field) == 0 || len(field) < kinds && left(); {
		c := d.next(len(field))
		c.room = room
		placed := s.run(c, cells)
		c.worth = worth(placed)
		if keep(c, placed) || s.InOrder {
			return best
		}
		field = append(field, c)
	}
	budget -= s.sky.work - start
	if budget > 0 {
		s.race(field, budget, func(c *climber) int64 { return c.worth }, func(c *climber) bool { return keep(c, s.climb(c, cells, worth)) })
	}
	return best
}

// covered is the plain worth of pieces: their area.
func (p Problem) covered(pieces []piece) (total int64) {
	for _, at := range pieces {
		total += area(p.Cells[at.cell])
	}
	return total
}
