package art

import (
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

var pairInName = regexp.MustCompile(`(\d+) ?[xX×] ?(\d+)`)

// named returns the grid that a name such as fire_6x5.png states, as counts or as
// a cell's size. It is sure only if the pixels allow that grid, and one reading alone.
func (f *finder) named(file string) (found Finding, ok bool) {
	var readings []Finding
	for _, match := range pairInName.FindAllStringSubmatch(filepath.Base(file), -1) {
		a, _ := strconv.Atoi(match[1])
		b, _ := strconv.Atoi(match[2])
		pairs := []image.Point{{a, b}}
		if min(a, b) >= leastCell && f.Width%a == 0 && f.Height%b == 0 {
			pairs = slices.Compact(append(pairs, image.Pt(f.Width/a, f.Height/b)))
		}
		for _, n := range pairs {
			if min(n.X, n.Y) > 0 && max(n.X, n.Y) > 1 && n.X <= min(mostCells, f.Width/leastCell) && n.Y <= min(mostCells, f.Height/leastCell) {
				readings = append(readings, f.tryCounts(n.X, n.Y))
			}
		}
	}
	allowed := slices.DeleteFunc(slices.Clone(readings), func(r Finding) bool { return !r.Sure })
	if len(allowed) > 0 {
		return Finding{Grid: allowed[0].Grid, Sure: len(allowed) == 1, Named: true}, true
	}
	if len(readings) > 0 {
		return readings[len(readings)-1], true
	}
	return Finding{}, false
}

// tryCounts is sure of a grid of these counts if it cuts between frames, even where they touch.
func (f *finder) tryCounts(cols, rows int) Finding {
	only := *f
	for used := range only.xs {
		only.xs[used], only.ys[used] = slices.Clone(f.xs[used]), slices.Clone(f.ys[used])
	}
	only.keepTo(cols, rows)
	x, y := axis{size: f.Width, count: cols}, axis{size: f.Height, count: rows}
	candidates := slices.DeleteFunc(only.candidates(), func(c candidate) bool { return c.Cols != cols || c.Rows != rows })
	between := func(g *gutters, a axis) bool {
		return a.whole() && g.allows(a) && (g.crossings(a) == 0 || slices.Contains(g.humps(), a.count))
	}
	if c, ok := f.judge(x, y); len(candidates) == 0 && ok && between(&f.across, x) && between(&f.down, y) {
		c.touching = true
		candidates = append(candidates, c)
	}
	if len(candidates) == 0 {
		return Finding{Grid: gridOf(x, y, f.order)}
	}
	best, _ := choose(candidates)
	found := only.settle(best)
	_, several := f.splitFurther(best.Grid)
	found.Sure = found.Sure && !several
	return found
}
