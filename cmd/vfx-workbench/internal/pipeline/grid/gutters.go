package grid

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// What the finder tries, in pixels but for mostCells.
const (
	leastCell = 8
	mostCells = 64 // a side
	widestGap = 32
)

// gutters says where a sheet can be cut in one direction.
type gutters struct {
	projection
	faint         int64   // a spark may stray to the edge of its cell
	mass, moment  []int64 // of the ink before each line
	end           int     // of the ink
	spacing, edge *int    // the spacing and the margin, if they are known
	padded        bool    // whether the sheet may go on past its cells
}

func newGutters(p projection) gutters {
	g := gutters{projection: p, faint: slices.Max(p) / 50, mass: make([]int64, len(p)+1), moment: make([]int64, len(p)+1)}
	for i, v := range p {
		g.mass[i+1], g.moment[i+1] = g.mass[i]+v, g.moment[i]+v*int64(i)
		if v > 0 {
			g.end = i + 1
		}
	}
	return g
}

func (g *gutters) empty(from, to int) bool { return g.mass[from] == g.mass[to] }

// crossings counts the cuts of a that go through art. Art outside the cells counts as all of them.
func (g *gutters) crossings(a axis) (n int) {
	_, last := a.bounds(a.count - 1)
	if !g.empty(0, a.margin) || last < g.end {
		return a.count
	}
	faint := g.faint
	if a.cell > 0 {
		faint = 0 // any size can be tried, so one would pass that shaves the art
	}
	for i := 1; i < a.count; i++ {
		_, to := a.bounds(i - 1)
		if !g.empty(to, to+a.spacing) {
			return a.count
		}
		if a.spacing == 0 && min(g.projection[to-1], g.projection[to]) > faint {
			n++
		}
	}
	return n
}

// used returns how many cells of a reach up to the last ink.
func (g *gutters) used(a axis) int {
	for n := a.count; n > 1; n-- {
		if from, _ := a.bounds(n - 1); from < g.end {
			return n
		}
	}
	return 1
}

// allows reports whether a agrees with what is known.
func (g *gutters) allows(a axis) bool {
	return (g.spacing == nil || a.count == 1 || a.spacing == *g.spacing) && (g.edge == nil || a.margin == *g.edge)
}

// axes returns every way to cut that goes through no art, at the index of how many of its cells are used.
func (g *gutters) axes() (byUsed [mostCells + 1][]axis) {
	size := len(g.projection)
	try := func(a axis) {
		roomy := a.count == 1 && a.margin == 0 || a.room() >= leastCell*a.count
		if roomy && g.allows(a) && a.fits() && g.crossings(a) == 0 {
			// In a padded sheet, a last cell with a sliver of art has cut it from the one before.
			used := g.used(a)
			if last, _ := a.bounds(a.count - 1); a.cell == 0 || used == a.count && 4*(g.end-last) > a.cell {
				byUsed[used] = append(byUsed[used], a)
			}
		}
	}
	var anyGap []int
	for gap := range widestGap + 1 {
		anyGap = append(anyGap, gap)
	}
	for n := 1; n <= max(min(mostCells, size/leastCell), 1); n++ {
		for _, spacing := range knownOr(g.spacing, anyGap...) {
			for _, margin := range knownOr(g.edge, anyGap...) {
				a := axis{size: size, count: n, spacing: spacing, margin: margin}
				narrow := (g.spacing != nil || spacing <= a.largest()) && (g.edge != nil || 4*margin <= 3*a.largest())
				if spacing+margin == 0 || a.whole() && narrow && (n > 1 || spacing == 0 || g.spacing != nil) {
					try(a)
				}
			}
		}
		for cell := leastCell; g.padded && cell*n < size; cell++ {
			for _, spacing := range knownOr(g.spacing, 0, 1, 2, 4, 8) {
				for _, margin := range knownOr(g.edge, slices.Compact([]int{0, spacing})...) {
					try(axis{size, n, spacing, margin, cell})
				}
			}
		}
	}
	return byUsed
}

func knownOr(known *int, others ...int) []int {
	if known != nil {
		return []int{*known}
	}
	return others
}

// shortlist returns the likeliest ways to cut, for all numbers of cells. Specks leave
// gutters for almost any number, and every pair is judged, so only the best centred are kept.
func (g *gutters) shortlist(byUsed *[mostCells + 1][]axis) (few []axis) {
	const most = 16
	for _, axes := range byUsed {
		few = append(few, g.likeliest(axes)...)
	}
	if len(few) <= most {
		return few
	}
	slices.SortStableFunc(few, func(a, b axis) int { return cmp.Compare(g.misfit(a), g.misfit(b)) })
	return few[:most]
}

// misfit is low for an axis with usual gaps that centres the ink.
func (g *gutters) misfit(a axis) float64 { return 40*g.offCentre(a) + gapCost(a.spacing, a.margin)/4 }

// likeliest returns those of axes to judge the frames by, which is slow: each even
// one, and any other that centres the ink in its cells better than all the rest.
func (g *gutters) likeliest(axes []axis) (few []axis) {
	var best axis
	least := math.Inf(1)
	for _, a := range axes {
		if !g.mostlyFilled(a) {
			continue
		}
		if a.even() {
			few = append(few, a)
		}
		if cost := g.misfit(a); cost < least && a.whole() {
			best, least = a, cost
		}
	}
	if !best.even() {
		few = append(few, best)
	}
	return few
}

// mostlyFilled reports whether few of the cells before the last ink are empty.
func (g *gutters) mostlyFilled(a axis) bool {
	used, filled := g.used(a), 0
	for i := range used {
		if !g.empty(a.bounds(i)) {
			filled++
		}
	}
	return 4*filled >= 3*used-2
}

// offCentre returns how far the ink lies from the middle of its cells, as a share of one.
func (g *gutters) offCentre(a axis) (off float64) {
	for i := range a.count {
		from, to := a.bounds(i)
		off += math.Abs(float64(g.moment[to]-g.moment[from]) - float64(g.mass[to]-g.mass[from])*float64(from+to-1)/2)
	}
	return off / float64(max(g.mass[len(g.projection)], 1)) / float64(a.largest())
}

func (a axis) even() bool { return a.spacing == 0 && a.margin == 0 && a.cell == 0 }

func isPowerOfTwo(n int) bool { return bits.OnesCount(uint(n)) == 1 }
