package place

import (
	"context"
	"image"
	"slices"
)

// maxRects tracks a page's free space as all of its maximal free rectangles,
// after Jukka Jylänki's "A Thousand Ways to Pack the Bin".
type maxRects struct {
	free, parts []image.Rectangle
	work        int // free rectangles looked at
}

func newMaxRects(room image.Point) *maxRects {
	return &maxRects{free: []image.Rectangle{{Max: room}}}
}

// A rule scores a cell in the corner of a free rectangle. The lowest first
// score wins, then the lowest second, then the smaller y, then x.
type rule func(free image.Rectangle, cell image.Point) (first, second int)

func leftover(free image.Rectangle, cell image.Point) (short, long int) {
	dx, dy := free.Dx()-cell.X, free.Dy()-cell.Y
	return min(dx, dy), max(dx, dy)
}

func bestShortSide(free image.Rectangle, cell image.Point) (int, int) { return leftover(free, cell) }

func bestLongSide(free image.Rectangle, cell image.Point) (int, int) {
	short, long := leftover(free, cell)
	return long, short
}

func bestArea(free image.Rectangle, cell image.Point) (int, int) {
	short, _ := leftover(free, cell)
	return free.Dx()*free.Dy() - cell.X*cell.Y, short
}

func topLeft(free image.Rectangle, cell image.Point) (int, int) {
	return free.Min.Y + cell.Y, free.Min.X
}

// find returns the best position for a cell, upright on a tie.
func (m *maxRects) find(p Problem, cell int, score rule) (best piece, ok bool) {
	m.work += len(m.free)
	var lowest [4]int
	size := p.Cells[cell]
	for _, rotated := range [2]bool{false, true} {
		for _, free := range m.free {
			if !within(size, free.Size()) {
				continue
			}
			first, second := score(free, size)
			if key := [4]int{first, second, free.Min.Y, free.Min.X}; !ok || slices.Compare(key[:], lowest[:]) < 0 {
				best, lowest, ok = piece{cell, free.Min.X, free.Min.Y, rotated}, key, true
			}
		}
		size = flip(size)
		if !p.Rotate {
			break
		}
	}
	return best, ok
}

// take removes a rectangle from the free space.
func (m *maxRects) take(used image.Rectangle) {
	whole, parts := m.free[:0], m.parts[:0]
	for _, f := range m.free {
		if f.Min.X >= used.Max.X || f.Max.X <= used.Min.X || f.Min.Y >= used.Max.Y || f.Max.Y <= used.Min.Y {
			whole = append(whole, f)
			continue
		}
		left, right, above, below := f, f, f, f
		left.Max.X, right.Min.X, above.Max.Y, below.Min.Y = used.Min.X, used.Max.X, used.Min.Y, used.Max.Y
		for _, part := range [4]image.Rectangle{left, right, above, below} {
			if !part.Empty() {
				parts = append(parts, part)
			}
		}
	}
	// A rectangle left whole was maximal and still is, so only parts can be redundant.
	for i, part := range parts {
		if !anyHolds(parts[i+1:], part) && !anyHolds(whole, part) {
			whole = append(whole, part)
		}
	}
	m.work += len(m.free) + len(parts)*len(whole)/2
	m.free, m.parts = whole, parts
}

func anyHolds(list []image.Rectangle, r image.Rectangle) bool {
	for _, f := range list {
		if f.Min.X <= r.Min.X && f.Min.Y <= r.Min.Y && f.Max.X >= r.Max.X && f.Max.Y >= r.Max.Y {
			return true
		}
	}
	return false
}

// fill places the cells in order, and returns those that found no room. With
// allOrNone it stops at the first such cell, as it does when ctx is done.
func (m *maxRects) fill(ctx context.Context, p Problem, cells []int, score rule, allOrNone bool) (placed []piece, rest []int) {
	for k, cell := range cells {
		at, ok := m.find(p, cell, score)
		switch {
		case !ok && allOrNone || k%64 == 0 && ctx.Err() != nil:
			return placed, append(rest, cells[k:]...)
		case ok:
			m.take(p.rect(at))
			placed = append(placed, at)
		default:
			rest = append(rest, cell)
		}
	}
	return placed, rest
}
