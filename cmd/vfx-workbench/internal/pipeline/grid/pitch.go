package grid

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Many grids part the same frames. They differ in their gaps, and so in their
// pitch, and with the wrong pitch the art slides along each row and jumps back.
// This file weighs them. Each has a cost, which is the negative logarithm of how
// likely it is: from how often people lay a sheet out so, and from how steadily
// the art then moves. Only differences between costs mean anything.

// clearLead is by how much a grid must be cheaper than any that plays differently.
const clearLead = 3.5

// The lead must be longer by so much where people's habits, more than the art, have given it.
const (
	oddLead    = 4
	marginLead = 1.5
)

// place is where a frame's ink lies in one direction, in sheet pixels: its
// centre of mass, the middle of its bounds, and its two ends.
type place [4]float64

// track is the frames that have ink, in playing order.
type track struct {
	cells  []int // the column or the row of each
	places []place
}

// tracks follows the ink through the cells of g.
func (k ink) tracks(g Grid) (across, down track) {
	var masses []int64
	for i := range g.Cols * g.Rows {
		var mass, x, y int64
		var box image.Rectangle
		r := g.Cell(k.Image, i)
		for row := r.Min.Y; row < r.Max.Y; row++ {
			first, last := r.Max.X, 0
			for j, v := range k.level[row*k.Width:][r.Min.X:r.Max.X] {
				if v > 0 {
					first, last = min(first, r.Min.X+j), r.Min.X+j
					mass, x, y = mass+int64(v), x+int64(v)*int64(last), y+int64(v)*int64(row)
				}
			}
			if first <= last {
				box = box.Union(image.Rect(first, row, last+1, row+1))
			}
		}
		if mass > 0 {
			masses = append(masses, mass)
			col, row := g.place(i)
			across.add(col, float64(x)/float64(mass), box.Min.X, box.Max.X)
			down.add(row, float64(y)/float64(mass), box.Min.Y, box.Max.Y)
		}
	}
	// The last spark of an effect can lie anywhere, and says nothing of the pitch.
	usual := slices.Sorted(slices.Values(masses))[len(masses)/2]
	for i, mass := range slices.Backward(masses) {
		if 10*mass < usual && len(across.cells) > 2 {
			across.drop(i)
			down.drop(i)
		}
	}
	return across, down
}

func (t *track) drop(i int) {
	t.cells, t.places = slices.Delete(t.cells, i, i+1), slices.Delete(t.places, i, i+1)
}

func (t *track) add(cell int, centre float64, from, to int) {
	t.cells = append(t.cells, cell)
	t.places = append(t.places, place{centre + 0.5, float64(from+to) / 2, float64(from), float64(to)})
}

// cost returns that of the art's place and movement when it is cut by a. Where cells are not whole
// pixels, the frames were either pasted at rounded places, or rendered or resized at the exact ones.
func (t *track) cost(a axis) float64 {
	cost := t.costFrom(a, func(from, _ int) float64 { return float64(from) })
	if pitch := float64(a.size-2*a.margin+a.spacing) / float64(a.count); !a.whole() {
		cost = min(cost, t.costFrom(a, func(_, cell int) float64 { return float64(a.margin) + float64(pitch*float64(cell)) }))
	}
	return cost
}

func (t *track) costFrom(a axis, start func(rounded, cell int) float64) float64 {
	const (
		travels  = 3.5 // most art stays where it is
		anchored = 1.5 // and it grows from its middle more often than from one end
		touches  = 0.4 // sheets are often cut as tight as their art allows
		spread   = 0.1 // of art about the middle of its cell, as a share of the cell
	)
	least, off := math.Inf(1), 0.0
	var touchesStart, touchesEnd float64
	path := make([]float64, len(t.cells))
	for feature, rarity := range (place{0, 0, anchored, anchored}) {
		for i, cell := range t.cells {
			from, to := a.bounds(min(cell, a.count-1))
			path[i] = t.places[i][feature] - start(from, min(cell, a.count-1))
			switch {
			case feature < 2:
				off += (path[i]/float64(to-from) - 0.5) / float64(2*len(path))
			case feature == 2 && path[i] == 0:
				touchesStart = touches
			case feature == 3 && path[i] == float64(to-from):
				touchesEnd = touches
			}
		}
		steps := differences(path)
		usual := slices.Sorted(slices.Values(steps))[len(steps)/2]
		jitter := func(values []float64, about float64) float64 {
			const rounding, trust = 0.25, 0.75 // steps are not independent, so each counts for less than one
			sum := 0.0
			for _, v := range values {
				sum += math.Abs(v - about)
			}
			return rarity + trust*float64(len(steps))*math.Log(rounding+sum/float64(len(values)))
		}
		least = min(least, jitter(steps, 0), travels+jitter(steps, usual))
		if len(steps) > 3 {
			least = min(least, travels+jitter(differences(steps), 0))
		}
	}
	return least + 2*math.Log1p(off*off/(4*spread*spread)) - touchesStart - touchesEnd
}

func differences(values []float64) []float64 {
	steps := make([]float64, len(values)-1)
	for i := range steps {
		steps[i] = values[i+1] - values[i]
	}
	return steps
}

// gapCost is that of a sheet's having these gaps.
func gapCost(spacing, margin int) float64 {
	rarity := func(gap int) float64 {
		switch gap {
		case 0:
			return 0
		case 1, 2, 4:
			return 0.5
		case 3, 5, 8, 10, 16:
			return 1.5
		}
		return 3
	}
	switch {
	case spacing == 0 && margin == 0:
		return 0
	case margin == 0 || margin == spacing:
		return 3 + rarity(spacing)
	}
	return 4 + rarity(spacing) + rarity(margin)
}

// layoutCost is that of a sheet's being laid out so, whatever its art.
func layoutCost(x, y axis) (cost float64) {
	// One cell has no spacing to tell.
	if x.count == 1 {
		x.spacing = y.spacing
	} else if y.count == 1 {
		y.spacing = x.spacing
	}
	cost = gapCost(x.spacing, x.margin)
	if x.spacing != y.spacing || x.margin != y.margin {
		cost = max(cost, gapCost(y.spacing, y.margin)) + 3
	}
	if x.cell > 0 || y.cell > 0 {
		if !x.whole() || !y.whole() {
			return math.Inf(1)
		}
		cost += 3.5
		if x.spacing != y.spacing || x.margin != y.margin {
			cost += 3
		}
		if x.size-x.room() < x.count && y.size-y.room() < y.count {
			cost += 2 // so little padding is more often the rounding of cells that fill the sheet
		}
	} else if cost > 0 && isPowerOfTwo(x.size) && isPowerOfTwo(y.size) {
		cost += 4 // gaps seldom add up to such a size
	}
	if x.room()*y.count == y.room()*x.count {
		cost -= 2.5 // square
		if min(x.count, y.count) == 1 && x.margin > 0 {
			cost++ // though in a strip, some margin will often make them so
		}
	}
	// Cells are not whole when a sheet was rendered or resized to a round size.
	if !x.whole() || !y.whole() {
		if round := func(a axis) bool { return a.whole() || a.size%64 == 0 || a.size%50 == 0 }; !round(x) || !round(y) {
			return cost + 8
		}
		return cost + 1
	}
	for _, a := range []axis{x, y} {
		if cell := a.largest(); isPowerOfTwo(cell) {
			cost -= 0.9
		} else if cell%8 == 0 || cell%50 == 0 {
			cost -= 0.6
		}
	}
	return cost
}

// slides reports whether art that stands still when cut by a moves when cut by b, over so many cells.
func slides(a, b axis, cells int) bool {
	low, high := math.MaxInt, math.MinInt
	for i := range cells {
		from, _ := a.bounds(i)
		other, _ := b.bounds(i)
		low, high = min(low, from-other), max(high, from-other)
	}
	return 100*(high-low) > a.largest()
}

// weighed is an axis with the cost of the art's movement along it.
type weighed struct {
	axis
	cost float64
}

// weigh returns the cheapest of axes, cheapest first.
func (t *track) weigh(axes []axis) (all []weighed) {
	const most = 400
	for _, a := range axes {
		all = append(all, weighed{a, t.cost(a)})
	}
	alone := func(w weighed) float64 { return w.cost + layoutCost(w.axis, w.axis) }
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Compare(alone(a), alone(b)) })
	return all[:min(len(all), most)]
}

// settlePitch returns the cheapest grid that parts the frames as g does, any that
// comes close to it, and whether it is sure. Of those in xs and ys, so many cells are used.
func (k ink) settlePitch(g Grid, xs, ys []axis, used image.Point, known Known) (best, next Grid, sure bool) {
	across, down := k.tracks(g)
	wxs, wys := across.weigh(xs), down.weigh(ys)
	cheapest := func(among func(x, y axis) bool) (bestX, bestY axis, least float64) {
		least = math.Inf(1)
		for _, x := range wxs {
			for _, y := range wys {
				cost := x.cost + y.cost + layoutCost(x.axis, y.axis)
				if g.Order != ByColumns && used.X < x.count && used.Y > 1 || g.Order == ByColumns && used.Y < y.count && used.X > 1 {
					cost += 8 // a blank frame at the end of every row
				}
				if used.X < x.count && y.count == 1 || used.Y < y.count && x.count == 1 {
					cost += 4.5 // a strip has no cells to spare
				}
				if cost < least && among(x.axis, y.axis) {
					bestX, bestY, least = x.axis, y.axis, cost
				}
			}
		}
		return bestX, bestY, least
	}
	x, y, least := cheapest(func(_, _ axis) bool { return true })
	differs := func(otherX, otherY axis) bool {
		return slides(x, otherX, used.X) || slides(y, otherY, used.Y) || used.Y > 1 && otherX.count != x.count
	}
	rival := math.Inf(1)
	contend := func(credit float64, among func(x, y axis) bool) {
		otherX, otherY, cost := cheapest(func(x, y axis) bool { return among(x, y) && differs(x, y) })
		if cost-credit < rival {
			rival, next = cost-credit, gridOf(otherX, otherY, g.Order)
		}
	}
	contend(0, func(_, _ axis) bool { return true })
	// Art that wanders can favour any pitch, so oblong cells of an odd size need a longer lead over usual ones.
	if x.largest() != y.largest() && !usualCells(x, y) {
		contend(oddLead, usualCells)
	}
	// A margin moves the frames of a strip so little that their own motion can hide it.
	if widest := max(x.margin, y.margin); min(x.count, y.count) == 1 {
		contend(marginLead, func(x, y axis) bool { return x.margin == y.margin && x.margin > widest })
	}
	if rival-least >= clearLead {
		next = Grid{}
	}
	best = gridOf(x, y, g.Order)
	// Nothing but the art bounds the cells of a padded sheet, and only the ends of rows show their height.
	switch square := best.Size.W == best.Size.H; {
	case !square && min(used.X, used.Y) > 1:
		return best, next, false
	case !square:
		rival -= 4
	case best.Size != Size{}:
		rival -= 1.5
	}
	return best, next, rival-least >= clearLead && best.usual(known)
}

// usualCells reports whether the cells have a size that people choose.
func usualCells(x, y axis) bool {
	return x.whole() && y.whole() && x.largest()%8 == 0 && y.largest()%8 == 0
}

// usual reports whether the gaps that were found are as tools leave them: the same
// across and down, and of one width. Odd gaps can be fitted to art that wanders.
func (g Grid) usual(known Known) bool {
	spacing, margin := known.HasSpacing || g.Spacing.X == g.Spacing.Y, known.HasMargin || g.Margin.X == g.Margin.Y
	return spacing && margin && (known.HasSpacing || known.HasMargin || min(g.Spacing.X, g.Margin.X) == 0 || g.Spacing == g.Margin)
}

func gridOf(x, y axis, order Order) Grid {
	// One cell has no spacing to tell, and one number is easier to type.
	if x.count == 1 {
		x.spacing = y.spacing
	} else if y.count == 1 {
		y.spacing = x.spacing
	}
	g := Grid{Cols: x.count, Rows: y.count, Spacing: Gap{x.spacing, y.spacing}, Margin: Gap{x.margin, y.margin}, Order: order}
	if x.cell > 0 || y.cell > 0 {
		g.Size = Size{x.room() / x.count, y.room() / y.count}
	}
	return g
}
