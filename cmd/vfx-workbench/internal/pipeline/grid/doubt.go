package grid

import (
	"math"
	"slices"
)

// doubt returns another reading of the sheet, if one is likely enough that people should be asked.
func (f *finder) doubt(g Grid) (other Grid, doubted bool) {
	for _, reading := range []func(Grid) (Grid, bool){f.finerByGutters, f.upward, f.withGapOnOneSide} {
		if other, doubted = reading(g); doubted {
			break
		}
	}
	return other, doubted
}

// finerByGutters finds cells that each hold several pictures. Frames need not be alike, as bolts of lightning show.
func (f *finder) finerByGutters(g Grid) (finer Grid, found bool) {
	const mostParts = 4
	filled, most := f.look(g).filled, 1
	for parts := range mostParts * mostParts {
		across, down := 1+parts%mostParts, 1+parts/mostParts
		split := g
		split.Cols, split.Rows = g.Cols*across, g.Rows*down
		x, y := split.axes(f.Image)
		if across*down <= most || !g.Even() || min(x.largest(), y.largest()) < leastCell || !x.whole() || !y.whole() {
			continue
		}
		if f.across.crossings(x)+f.down.crossings(y) > 0 || max(x.largest(), y.largest()) > 2*min(x.largest(), y.largest()) {
			continue
		}
		if l := f.look(split); 4*l.filled >= 3*across*down*filled && max(l.offX, l.offY) <= 0.15 {
			finer, found, most = split, true, across*down
		}
	}
	return finer, found
}

// upward finds a sheet whose first row is at the bottom.
func (f *finder) upward(g Grid) (Grid, bool) {
	up := g
	up.Order = RowsUp
	if f.known.HasOrder || g.Order != ByRows || min(g.Cols, g.Rows) < 2 {
		return up, false
	}
	down, turned := f.look(g), f.look(up)
	endsEarlier := turned.used < down.used && turned.used == turned.filled // the spare cells lie in the top row
	return up, turned.dense() && (endsEarlier && turned.change <= down.change || turned.change < 0.85*down.change || f.shadesBetter(up, g))
}

// withGapOnOneSide finds cells that each have a gap after them, or before. Cut evenly, their art would play
// steadily, but off its pivot.
func (f *finder) withGapOnOneSide(g Grid) (Grid, bool) {
	if !g.Even() || !g.Whole(f.Image) || f.known.HasSpacing || f.known.HasMargin || f.known.HasSize {
		return g, false
	}
	cell := g.CellSize(f.Image)
	across, down := f.tracks(g)
	x, y := g.axes(f.Image)
	offX, offY := across.offCentre(x), down.offCentre(y)
	for _, gap := range []int{1, 2, 4, 8, 3, 5, 6, 10, 16} {
		other := g
		other.Spacing, other.Size = Gap{gap, gap}, Size{cell.X - gap, cell.Y - gap}
		shift := -float64(gap) / 2
		if offX > 0 {
			other.Margin, shift = other.Spacing, -shift
		}
		fitsY := math.Abs(offY-shift) < 0.3
		if g.Rows == 1 && math.Abs(offY) < 0.3 { // a strip has gaps only along it
			other.Size.H, other.Margin.Y, fitsY = cell.Y, 0, true
		}
		round := 8
		if gap == 1 { // half a pixel says little, so the size has to say more
			round = 16
		}
		rounder := other.Size.W%round == 0 && other.Size.H%round == 0 && cell.X%8 != 0
		centred := gap > 1 && fitsY && math.Abs(offX-shift) < 0.3
		otherX, otherY := other.axes(f.Image)
		if (centred || rounder && math.Abs(offX-shift) < math.Abs(offX)) && 4*gap < min(cell.X, cell.Y) &&
			otherX.fits() && otherY.fits() && f.across.crossings(otherX)+f.down.crossings(otherY) == 0 {
			return other, true
		}
	}
	return g, false
}

// offCentre returns how far the middle of the art's bounds usually lies from that of its cell.
func (t *track) offCentre(a axis) float64 {
	var offsets []float64
	for i, cell := range t.cells {
		from, to := a.bounds(cell)
		offsets = append(offsets, t.places[i][1]-float64(from+to)/2)
	}
	slices.Sort(offsets)
	return offsets[len(offsets)/2]
}
