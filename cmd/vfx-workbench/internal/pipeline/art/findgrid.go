package art

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
)

// FindGrid finds how a sheet is cut from its pixels alone. It gives 1x1 for
// what is plainly one picture, and false when it cannot be sure.
//
// A grid is a candidate if all its cuts lie in empty gutters. It is taken if its
// cells also look like an animation: centred, each like the next, and not
// themselves made of several frames. The finest such grid wins.
func FindGrid(m Image) (Grid, bool) {
	k := newInk(m)
	across, down := k.profiles(Grid{Cols: 1, Rows: 1})
	scores := map[Grid]float64{}
	for _, cols := range across.counts() {
		for _, rows := range down.counts() {
			if g := (Grid{Cols: cols, Rows: rows}); cols*rows > 1 && k.plausible(g) {
				if score, ok := k.animates(g); ok {
					scores[g] = score
				}
			}
		}
	}
	if len(scores) > 0 {
		best, sure := choose(scores)
		if x, y := k.profiles(best); !sure || x.repeats() || y.repeats() {
			return Grid{}, false
		}
		return best, true
	}
	if k.bareCorners() && across.onePeak() && down.onePeak() {
		return Grid{Cols: 1, Rows: 1}, true
	}
	return Grid{}, false
}

// choose returns the best of the grids that no other divides further, and
// whether it has a clear lead.
func choose(scores map[Grid]float64) (best Grid, sure bool) {
	all := slices.Collect(maps.Keys(scores))
	finest := slices.DeleteFunc(slices.Clone(all), func(g Grid) bool {
		return slices.ContainsFunc(all, func(finer Grid) bool {
			return finer != g && finer.Cols%g.Cols == 0 && finer.Rows%g.Rows == 0 && scores[finer] > scores[g]-0.2
		})
	})
	slices.SortFunc(finest, func(a, b Grid) int { return cmp.Compare(scores[b], scores[a]) })
	return finest[0], len(finest) == 1 || scores[finest[0]]-scores[finest[1]] > 0.04
}

const (
	leastCell = 8  // pixels a side
	mostCells = 64 // a side
)

// ink says how strongly each pixel shows.
type ink struct {
	Image // only its size
	level []byte
}

// newInk measures alpha or, in an opaque image, distance from the corner's colour.
func newInk(m Image) ink {
	k := ink{Image{Width: m.Width, Height: m.Height}, make([]byte, m.Width*m.Height)}
	opaque := true
	for i := range k.level {
		k.level[i] = m.Pix[4*i+3]
		opaque = opaque && k.level[i] == 255
	}
	for i := range k.level {
		if opaque {
			k.level[i] = 0
			for c, v := range m.Pix[4*i:][:3] {
				k.level[i] = max(k.level[i], max(v, m.Pix[c])-min(v, m.Pix[c]))
			}
		}
		if k.level[i] <= nearBlack {
			k.level[i] = 0
		}
	}
	return k
}

func (k ink) bareCorners() bool {
	last := len(k.level) - 1
	return k.level[0]|k.level[k.Width-1]|k.level[last-k.Width+1]|k.level[last] == 0
}

// profiles returns the ink of each column and each row of a cell, summed over all cells.
func (k ink) profiles(g Grid) (across, down profile) {
	across, down = make(profile, (k.Width+g.Cols-1)/g.Cols), make(profile, (k.Height+g.Rows-1)/g.Rows)
	for i := range g.Cols * g.Rows {
		r := g.Cell(k.Image, i)
		for y := range r.Dy() {
			for x, v := range k.level[(r.Min.Y+y)*k.Width+r.Min.X:][:r.Dx()] {
				across[x] += int64(v)
				down[y] += int64(v)
			}
		}
	}
	return across, down
}

// plausible reports whether anyone would export cells of that shape.
func (k ink) plausible(g Grid) bool {
	w, h := float64(k.Width)/float64(g.Cols), float64(k.Height)/float64(g.Rows)
	whole := k.Width%g.Cols == 0 && k.Height%g.Rows == 0
	return max(w, h) <= 3*min(w, h) && (whole || g.Cols*g.Rows >= 4 && min(w, h) >= 2*leastCell)
}

const thumbSide = 8

// thumb is a cell's ink, much reduced.
type thumb [thumbSide * thumbSide]float64

func (k ink) thumb(r image.Rectangle) (t thumb) {
	const mostSamples = 64 // a side
	for y := 0; y < r.Dy(); y += 1 + r.Dy()/mostSamples {
		row, sums := k.level[(r.Min.Y+y)*k.Width+r.Min.X:], t[y*thumbSide/r.Dy()*thumbSide:]
		for x := 0; x < r.Dx(); x += 1 + r.Dx()/mostSamples {
			sums[x*thumbSide/r.Dx()] += float64(row[x])
		}
	}
	return t
}

// likeness is the cosine between two thumbs: 1 for the same shape, 0 for no overlap.
func (t *thumb) likeness(other *thumb) float64 {
	var both, first, second float64
	for i, v := range t {
		both, first, second = both+v*other[i], first+v*v, second+other[i]*other[i]
	}
	return both / math.Sqrt(first*second)
}

// animates reports whether the cells follow one another as frames do, and how well.
func (k ink) animates(g Grid) (score float64, ok bool) {
	var previous thumb
	var filled, used int
	var alike, x, y, total float64
	for i := range g.Cols * g.Rows {
		t := k.thumb(g.Cell(k.Image, i))
		if t == (thumb{}) {
			continue
		}
		if filled > 0 {
			alike += t.likeness(&previous)
		}
		for j, v := range t {
			x, y, total = x+v*float64(j%thumbSide), y+v*float64(j/thumbSide), total+v
		}
		previous, filled, used = t, filled+1, i+1
	}
	if filled < 2 {
		return 0, false
	}
	offCentre := func(moment float64) float64 { return math.Abs((moment/total+0.5)/thumbSide - 0.5) }
	alike /= float64(filled - 1)
	off := max(offCentre(x), offCentre(y))
	return alike - off, 4*filled >= 3*used-1 && alike >= 0.45 && off <= 0.25
}

// profile is the ink of each column, or of each row.
type profile []int64

// counts returns each number of cells whose cuts all lie in gutters.
func (p profile) counts() []int {
	faint := slices.Max(p) / 50 // a spark may stray to the edge of its cell
	counts := []int{1}
	for n := 2; n <= min(mostCells, len(p)/leastCell); n++ {
		if p.strongestCut(n) <= faint {
			counts = append(counts, n)
		}
	}
	return counts
}

// strongestCut returns the most ink that one of the cuts into n cells goes through.
func (p profile) strongestCut(n int) (most int64) {
	for i := 1; i < n; i++ {
		at := cut(i, n, len(p))
		most = max(most, min(p[at-1], p[at]))
	}
	return most
}

// repeats reports whether p is several like humps, as it is when frames touch.
func (p profile) repeats() bool {
	for n := 2; n <= min(mostCells, len(p)/leastCell); n++ {
		weakest := int64(math.MaxInt64)
		for i := range n {
			weakest = min(weakest, slices.Max(p[cut(i, n, len(p)):cut(i+1, n, len(p))]))
		}
		if 2*p.strongestCut(n) < weakest {
			return true
		}
	}
	return false
}

// onePeak reports whether p has no deep valley.
func (p profile) onePeak() bool {
	top := slices.Index(p, slices.Max(p))
	falling := slices.Clone(p[top:])
	slices.Reverse(falling)
	for _, slope := range []profile{p[:top], falling} {
		var reached int64
		for _, v := range slope {
			if reached = max(reached, v); 4*(reached-v) > p[top] || v == 0 && reached > 0 {
				return false
			}
		}
	}
	return true
}
