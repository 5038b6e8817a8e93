package grid

import (
	"cmp"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Finding is what [Find] made of a sheet.
type Finding struct {
	Grid  Grid // 1x1 for one picture
	Sure  bool // if not, Grid is the best guess
	Named bool // the file's name settled what the pixels left open

	// EitherOrder says that the frames follow one another about as well by columns as by rows.
	EitherOrder bool

	next Grid // one with other gaps that comes close, if any
}

// Find finds how the sheet in a file is cut, keeping to what is known.
//
// A grid is a candidate if its cuts lie in empty gutters. It is taken if its cells
// also look like an animation: centred, each like the next, and not themselves made
// of several frames. The finest such grid says which ink is which frame. Then
// pitch.go settles the gaps, by how steadily the art moves.
func Find(m texel.Image, file string, known Known) Finding {
	f := newFinder(m, known)
	found, parted := f.byPixels()
	readings := f.readings(file)
	if parted {
		return found.unlessDisputed(readings) // a name says nothing of the gaps
	}
	if named, ok := oneOf(readings); ok && (named.Sure || found.Grid.Cols*found.Grid.Rows == 1) {
		return named
	}
	return found
}

// byPixels also reports whether it is clear which ink is which frame.
func (f *finder) byPixels() (found Finding, parted bool) {
	candidates := f.candidates()
	if len(candidates) == 0 {
		if f.bareCorners() && f.across.onePeak() && f.down.onePeak() {
			return Finding{Grid: Grid{Cols: 1, Rows: 1}, Sure: true}, true
		}
		return Finding{Grid: f.guess()}, false
	}
	best, parted := choose(candidates)
	if finer, several := f.splitFurther(best.Grid); several {
		return Finding{Grid: finer}, false
	}
	found, parted = f.settle(best), parted && !f.miscounts(best)
	found.Sure = found.Sure && parted
	if found.Sure {
		if other, doubted := f.doubt(found.Grid); doubted {
			return Finding{Grid: other}, false
		}
	}
	return found, parted
}

// FindGaps finds the spacing and the margin of a sheet whose columns and rows are known.
func FindGaps(m texel.Image, g Grid) Finding {
	f := newFinder(m, Known{Grid: g, HasOrder: true}).keptTo(g.Cols, g.Rows)
	if candidates := f.candidates(); len(candidates) > 0 {
		best, _ := choose(candidates)
		return f.settle(best)
	}
	return Finding{Grid: g}
}

type finder struct {
	ink
	known        Known
	order        Order
	across, down gutters
	xs, ys       [mostCells + 1][]axis // as [gutters.axes] gives them
}

func newFinder(m texel.Image, known Known) *finder {
	f := &finder{ink: newInk(m), known: known, order: known.Over(Grid{}).Order}
	across, down := f.projections(Grid{Cols: 1, Rows: 1})
	f.across, f.down = newGutters(across), newGutters(down)
	if gap := known.Spacing; known.HasSpacing {
		f.across.spacing, f.down.spacing = &gap.X, &gap.Y
	}
	if gap := known.Margin; known.HasMargin {
		f.across.edge, f.down.edge = &gap.X, &gap.Y
	}
	padded := !known.HasSize && isPowerOfTwo(m.Width) && isPowerOfTwo(m.Height)
	f.across.padded, f.down.padded = padded, padded
	f.xs, f.ys = f.across.axes(), f.down.axes()
	return f
}

// keptTo returns a finder that knows no way to cut with other counts.
func (f finder) keptTo(cols, rows int) *finder {
	for used := range f.xs {
		f.xs[used] = slices.DeleteFunc(slices.Clone(f.xs[used]), func(a axis) bool { return a.count != cols })
		f.ys[used] = slices.DeleteFunc(slices.Clone(f.ys[used]), func(a axis) bool { return a.count != rows })
	}
	return &f
}

// candidate is one way to part the ink into frames.
type candidate struct {
	Grid
	used     image.Point // the columns and rows that have ink
	score    float64
	alike    float64 // as in [look]
	touching bool    // some of its cuts go through art
}

// candidates returns the best grid for each number of columns and rows in use.
func (f *finder) candidates() (all []candidate) {
	add := func(c candidate) {
		if i := slices.IndexFunc(all, func(other candidate) bool { return other.used == c.used }); i < 0 {
			all = append(all, c)
		} else if c.score > all[i].score {
			all[i] = c
		}
	}
	ys := f.down.shortlist(&f.ys)
	for _, x := range f.across.shortlist(&f.xs) {
		for _, y := range ys {
			if c, ok := f.judge(x, y); ok {
				add(c)
			}
		}
	}
	for _, c := range f.touchingStrips() {
		add(c)
	}
	return all
}

// usuallyAlike is the least likeness that by itself speaks for an animation.
const usuallyAlike = 0.45

// judge reports whether the cells follow one another as frames do, and how well.
func (f *finder) judge(x, y axis) (c candidate, ok bool) {
	c = candidate{Grid: gridOf(x, y, f.order), used: image.Pt(f.across.used(x), f.down.used(y))}
	long, short := max(x.largest(), y.largest()), min(x.largest(), y.largest())
	whole, frames := x.whole() && y.whole(), c.used.X*c.used.Y
	if frames < 2 || long > 3*short || !whole && (x.count*y.count < 4 || short < 2*leastCell) {
		return c, false
	}
	l := f.bestLook(c.Grid)
	leastAlike, off := usuallyAlike, max(l.offX, l.offY)
	switch {
	case !c.Even() && !f.known.HasSpacing && !f.known.HasMargin:
		// Gaps can be made to fit the parts of any picture, so more is asked of them.
		c.score -= 0.08
		if l.filled < 3 {
			return c, false
		} else if l.filled < 6 {
			leastAlike = 0.6
		}
	case !whole:
		c.score -= 0.04
	case isStrip(x, y):
		// So many gutters are no chance. Small art changes much from frame to frame, and
		// need not lie midway between the strip's long sides.
		leastAlike, off = 0.2, l.offX
		if x.count == 1 {
			off = l.offY
		}
	}
	if f.across.padded && min(x.count, y.count) == 1 && frames < x.count*y.count {
		c.score -= 0.12 // a strip's spare cells are more likely padding, after cells of another size
	}
	if long == short {
		c.score += 0.05
	}
	c.score, c.alike = c.score+l.alike-off, l.alike
	return c, l.dense() && l.alike >= leastAlike && off <= 0.25
}

// bestLook takes the cells in whichever order suits them, unless that is known.
func (f *finder) bestLook(g Grid) look {
	l := f.look(g)
	const plainlyAlike = 0.9
	g.Order = ByColumns
	if !f.known.HasOrder && min(g.Cols, g.Rows) > 1 && (l.alike < plainlyAlike || !l.dense()) {
		if turned := f.look(g); turned.dense() && turned.alike > l.alike {
			return turned
		}
	}
	return l
}

// isStrip reports whether the cells are near to square, and lie in one long row or column.
func isStrip(x, y axis) bool {
	long, short := max(x.largest(), y.largest()), min(x.largest(), y.largest())
	return min(x.count, y.count) == 1 && x.count*y.count >= 4 && 2*long <= 3*short
}

// touchingStrips returns strips whose frames touch at a few cuts, as pixel art does
// that is drawn to the edge of its cell.
func (f *finder) touchingStrips() (strips []candidate) {
	for n := 4; n <= mostCells; n++ {
		x, y, along := axis{size: f.Width, count: n}, axis{size: f.Height, count: 1}, &f.across
		if f.Height > f.Width {
			x.count, y.count, along = 1, n, &f.down
		}
		a := axis{size: len(along.projection), count: n}
		if !a.whole() || a.largest() < leastCell || !isStrip(x, y) || !f.across.allows(x) || !f.down.allows(y) {
			continue
		}
		if crossed := along.crossings(a); crossed > 0 && (2*crossed < n || slices.Contains(along.humps(), n)) {
			if c, ok := f.judge(x, y); ok && f.bareCorners() {
				c.touching = true
				strips = append(strips, c)
			}
		}
	}
	return strips
}

// choose returns the best of the candidates that no other divides further, and
// whether it has a clear lead.
func choose(all []candidate) (best candidate, sure bool) {
	finest := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		return slices.ContainsFunc(all, func(finer candidate) bool { return finer.divides(c) && finer.score > c.score-0.2 })
	})
	slices.SortStableFunc(finest, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	best = finest[0]
	// Where an effect repeats, runs of its frames are more alike than the frames themselves.
	if i := slices.IndexFunc(finest, func(c candidate) bool { return c.divides(best) && !c.touching }); i >= 0 {
		return finest[i], false
	}
	return best, len(finest) == 1 || best.score-finest[1].score > 0.04
}

// divides reports whether c cuts each frame of coarse into several.
func (c candidate) divides(coarse candidate) bool {
	multiple := c.Cols%coarse.Cols == 0 && c.Rows%coarse.Rows == 0 || c.used.X%coarse.used.X == 0 && c.used.Y%coarse.used.Y == 0
	return multiple && c.used.X*c.used.Y > coarse.used.X*coarse.used.Y
}

// miscounts reports whether c is a strip whose cells are little alike or cut through art, while its
// ink falls into another number of like pieces.
func (f *finder) miscounts(c candidate) bool {
	along, frames := f.across.projection, c.used.X
	if c.Cols == 1 {
		along, frames = f.down.projection, c.used.Y
	}
	pieces := along.pieces()
	if pieces == frames || pieces < 3 || pieces >= 2*frames {
		return false
	}
	humps := along.humps()
	return c.alike < usuallyAlike || c.touching && slices.Contains(humps, pieces) && !slices.Contains(humps, frames)
}

// splitFurther reports whether each cell of g looks like several frames that touch, and their grid.
func (f *finder) splitFurther(g Grid) (finer Grid, several bool) {
	across, down := f.projections(g)
	least := min(f.bestLook(g).alike-0.2, 0.55) // runs of frames can be all but the same
	for _, cols := range append(across.humps(), 1) {
		for _, rows := range append(down.humps(), 1) {
			split := g
			split.Cols, split.Rows, split.Size = g.Cols*cols, g.Rows*rows, Size{g.Size.W / cols, g.Size.H / rows}
			if x, y := split.axes(f.Image); cols*rows == 1 || !x.fits() || !y.fits() {
				continue
			}
			if l := f.bestLook(split); l.alike > least {
				finer, several, least = split, true, l.alike
			}
		}
	}
	return finer, several
}

// settle finds the gaps and the order of a candidate.
func (f *finder) settle(c candidate) Finding {
	xs, ys := f.xs[c.used.X], f.ys[c.used.Y]
	if x, y := c.axes(f.Image); c.touching {
		xs, ys = append(slices.Clip(xs), x), append(slices.Clip(ys), y)
	}
	g, next, sure := f.settlePitch(c.Grid, xs, ys, c.used, f.known)
	if size := g.CellSize(f.Image); min(g.Cols, g.Rows) == 1 && c.used.X*c.used.Y < g.Cols*g.Rows {
		// With cells to spare and of any shape, some strip always fits. And where padding
		// would have been the cheaper reading, even cuts graze the art.
		sure = sure && size.X == size.Y && (!f.across.padded || !g.Even())
	}
	if g.Order != ByColumns && c.used.X < g.Cols && c.used.Y > 1 {
		sure = false // every row would end in a blank frame
	}
	found := Finding{Grid: g, Sure: sure, next: next}
	if turned := g; !f.known.HasOrder && min(c.used.X, c.used.Y) > 1 && c.used.X*c.used.Y > 4 {
		turned.Order = ByColumns
		rows, columns := f.look(g), f.look(turned)
		endsEarlier := columns.used < rows.used && columns.used-columns.filled <= 1 // the spare cells lie in the last column
		// Rows may be separate animations, so columns are only ever a guess.
		if columns.dense() && (endsEarlier || columns.change < rows.change || f.shadesBetter(turned, g)) {
			return Finding{Grid: turned}
		}
		found.EitherOrder = columns.used <= rows.used && columns.change < 1.5*rows.change
	}
	return found
}

// guess returns a grid for a sheet that has no gutters: one that cuts where the
// ink is thin, or else the squares of a strip.
func (f *finder) guess() Grid {
	best, most := Grid{Cols: 1, Rows: 1, Order: f.order}, 0.0
	if long, short := max(f.Width, f.Height), min(f.Width, f.Height); long%short == 0 && long/short <= mostCells {
		best.Cols, best.Rows = f.Width/short, f.Height/short
	}
	for _, cols := range append(f.across.humps(), 1) {
		for _, rows := range append(f.down.humps(), 1) {
			if c, _ := f.judge(axis{size: f.Width, count: cols}, axis{size: f.Height, count: rows}); c.score > max(most, 0.2) {
				best, most = c.Grid, c.score
			}
		}
	}
	return best
}
