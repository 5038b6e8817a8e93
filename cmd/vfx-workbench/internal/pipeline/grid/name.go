package grid

import (
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

var pairInName = regexp.MustCompile(`(\d+) ?[xX×] ?(\d+)`)

// reading is one way to take a name such as fire_6x5.png.
type reading struct {
	Finding
	allowed bool // its cuts part frames, whatever doubt there is of its gaps or its order
}

// readings returns the grids that a file's name states, as counts or as a cell's size.
func (f *finder) readings(file string) (readings []reading) {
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
	return readings
}

// oneOf is sure only if the pixels allow one of the readings alone.
func oneOf(readings []reading) (found Finding, ok bool) {
	sure := slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return !r.Sure })
	if len(sure) > 0 {
		found = sure[0].Finding
		found.Sure, found.Named = len(sure) == 1, true
		return found, true
	}
	if len(readings) > 0 {
		return readings[len(readings)-1].Finding, true
	}
	return Finding{}, false
}

// unlessDisputed gives way to doubt if the name states another grid that the pixels allow.
func (found Finding) unlessDisputed(readings []reading) Finding {
	agrees := func(r reading) bool { return r.Grid.Cols == found.Grid.Cols && r.Grid.Rows == found.Grid.Rows }
	if i := slices.IndexFunc(readings, func(r reading) bool { return r.allowed }); i >= 0 && !slices.ContainsFunc(readings, agrees) {
		return Finding{Grid: readings[i].Grid}
	}
	return found
}

// tryCounts is sure of a grid of these counts if it cuts between frames, even where they touch.
func (f *finder) tryCounts(cols, rows int) reading {
	only := f.keptTo(cols, rows)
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
		return reading{Finding: Finding{Grid: gridOf(x, y, f.order)}}
	}
	best, _ := choose(candidates)
	found := only.settle(best)
	_, several := f.splitFurther(best.Grid)
	found.Sure = found.Sure && !several
	return reading{found, !several}
}
