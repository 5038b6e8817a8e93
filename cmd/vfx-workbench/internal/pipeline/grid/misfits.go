package grid

import (
	"bytes"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Drift returns a notice if the art in a file would slide when cut by g, and stand
// steadier in the grid that [FindGaps] found. Art may travel on purpose, so it is no error.
func Drift(m texel.Image, g Grid, found Finding, file string) []advice.Text {
	moves := func(other Grid) bool {
		x, y := g.axes(m)
		otherX, otherY := other.axes(m)
		return slides(x, otherX, g.Cols) || slides(y, otherY, g.Rows)
	}
	say := func(format string, other Grid) []advice.Text {
		return []advice.Text{advice.Textf(format, file, other.Settings())}
	}
	switch {
	case !g.Even():
		if found.Sure && moves(found.Grid) { // gaps that were given outweigh a guess
			return say("the art drifts as if %s had other gaps; if it should not, give %s", found.Grid)
		}
	case moves(found.Grid):
		return say("the art drifts as if %s had gaps; if it should not, give %s", found.Grid)
	case found.next.Cols > 0 && moves(found.next):
		return say("%s may have gaps between or around its cells; if the art drifts, try %s", found.next)
	}
	return nil
}

// Rounding returns a notice if the cells of g are not whole pixels.
func Rounding(m texel.Image, g Grid) []advice.Text {
	if g.Whole(m) {
		return nil
	}
	across, down := g.axes(m)
	width, height := float64(across.room())/float64(g.Cols), float64(down.room())/float64(g.Rows)
	return []advice.Text{advice.Textf("cells are %.5gx%.5g px, so their edges are rounded; if the art drifts, check %s, %s and %s",
		width, height, setting.Spacing, setting.Margin, setting.Cell)}
}

// LeftOut returns a notice if a file has art that no cell of g holds.
func LeftOut(m texel.Image, g Grid, file string) []advice.Text {
	if g.Even() {
		return nil
	}
	x, y := g.axes(m)
	k, nearestX, nearestY := newInk(m), x.nearest(), y.nearest()
	var lost image.Rectangle
	for row, fromY := range nearestY {
		for col, fromX := range nearestX {
			if fromX == col && fromY == row || k.level[row*m.Width+col] == 0 {
				continue
			}
			// Packers repeat a cell's rim in its gaps, which loses nothing.
			if min(fromX, fromY) < 0 || !bytes.Equal(m.Row(row, col, col+1), m.Row(fromY, fromX, fromX+1)) {
				lost = lost.Union(image.Rect(col, row, col+1, row+1))
			}
		}
	}
	if lost.Empty() {
		return nil
	}
	return []advice.Text{advice.Textf("%s has art outside the cells of %s, between %d,%d and %d,%d, which is left out; "+
		"give more columns or rows with %s, or check %s, %s and %s", file, g.Describe(),
		lost.Min.X, lost.Min.Y, lost.Max.X-1, lost.Max.Y-1, setting.Grid, setting.Cell, setting.Spacing, setting.Margin)}
}

// nearest returns for each line the nearest that lies in a cell, or -1 unless it is in the rim of a gap.
func (a axis) nearest() []int {
	const rim = 2
	lines := slices.Repeat([]int{-1}, a.size)
	for i := range a.count {
		from, to := a.bounds(i)
		before, after := a.spacing/2, (a.spacing+1)/2
		if i == 0 {
			before = a.margin
		}
		if i == a.count-1 {
			after = max(after, a.margin)
		}
		for at := from - min(before, rim); at < min(to+min(after, rim), a.size); at++ {
			lines[at] = min(max(at, from), to-1)
		}
	}
	return lines
}
