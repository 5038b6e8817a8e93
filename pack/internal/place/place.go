package place

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// A Problem is a set of cells and the rules for their pages.
type Problem struct {
	Cells []image.Point // sizes; each must satisfy Fits
	Max   image.Point   // of a page
	Rim   int           // a page's side less the extent of its cells; may be negative

	PowerOfTwo bool
	Rotate     bool
	InOrder    bool // place the cells in the order given
}

// A Spot is where a cell's corner lies.
type Spot struct {
	Page, X, Y int
	Rotated    bool
}

// A Solution has the pages' sizes, and a spot for each cell.
type Solution struct {
	Pages []image.Point
	Spots []Spot
}

// A piece is a cell, by index, at a position on some page.
type piece struct {
	cell    int
	x, y    int
	rotated bool
}

// Limit returns the largest page.
func (p Problem) Limit() image.Point {
	if p.PowerOfTwo {
		return image.Pt(ceilPow2(p.Max.X+1)/2, ceilPow2(p.Max.Y+1)/2)
	}
	return p.Max
}

// Room returns the space for cells on the largest page.
func (p Problem) Room() image.Point { return p.roomOn(p.Limit()) }

func (p Problem) roomOn(page image.Point) image.Point { return page.Sub(image.Pt(p.Rim, p.Rim)) }

// Fits reports whether a cell fits an empty page.
func (p Problem) Fits(cell image.Point) bool {
	return within(cell, p.Room()) || p.Rotate && within(flip(cell), p.Room())
}

// PageFor returns the smallest page for cells that reach as far as extent.
func (p Problem) PageFor(extent image.Point) image.Point {
	if extent == (image.Point{}) {
		return image.Pt(1, 1)
	}
	page := extent.Add(image.Pt(p.Rim, p.Rim))
	if p.PowerOfTwo {
		return image.Pt(ceilPow2(page.X), ceilPow2(page.Y))
	}
	return page
}

// Extent returns how far the cells reach from the corner.
func Extent(cells []image.Rectangle) (extent image.Point) {
	for _, c := range cells {
		extent = reach(extent, c.Max)
	}
	return extent
}

func (p Problem) rect(at piece) image.Rectangle {
	size := p.Cells[at.cell]
	if at.rotated {
		size = flip(size)
	}
	return image.Rectangle{Max: size}.Add(image.Pt(at.x, at.y))
}

func (p Problem) extent(pieces []piece) (extent image.Point) {
	for _, at := range pieces {
		extent = reach(extent, p.rect(at).Max)
	}
	return extent
}

func (p Problem) areaOf(cells []int) (total int64) {
	for _, i := range cells {
		total += area(p.Cells[i])
	}
	return total
}

// solution turns the pieces of each page into spots, on the smallest pages.
func (p Problem) solution(pages [][]piece) Solution {
	s := Solution{Spots: make([]Spot, len(p.Cells))}
	for page, pieces := range pages {
		s.Pages = append(s.Pages, p.PageFor(p.extent(pieces)))
		for _, at := range pieces {
			s.Spots[at.cell] = Spot{page, at.x, at.y, at.rotated}
		}
	}
	return s
}

// order returns the cells by area, then by longer side, both falling, unless
// their order is given.
func (p Problem) order() []int {
	order := make([]int, len(p.Cells))
	for i := range order {
		order[i] = i
	}
	if !p.InOrder {
		slices.SortFunc(order, func(i, j int) int {
			a, b := p.Cells[i], p.Cells[j]
			return cmp.Or(cmp.Compare(area(b), area(a)), max(b.X, b.Y)-max(a.X, a.Y), i-j)
		})
	}
	return order
}

// powerOfTwoPages lists the pages with room for this much area: by area, then
// by the difference of their sides, then by width.
func (p Problem) powerOfTwoPages(least int64) (pages []image.Point) {
	for w := 1; w <= p.Max.X; w *= 2 {
		for h := 1; h <= p.Max.Y; h *= 2 {
			if room := p.roomOn(image.Pt(w, h)); room.X > 0 && room.Y > 0 && area(room) >= least {
				pages = append(pages, image.Pt(w, h))
			}
		}
	}
	slices.SortFunc(pages, func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(area(a), area(b)), abs(a.X-a.Y)-abs(b.X-b.Y), a.X-b.X)
	})
	return pages
}

func area(size image.Point) int64        { return int64(size.X) * int64(size.Y) }
func flip(size image.Point) image.Point  { return image.Pt(size.Y, size.X) }
func reach(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
func within(size, room image.Point) bool { return size.X <= room.X && size.Y <= room.Y }
func abs(n int) int                      { return max(n, -n) }
func ceilPow2(n int) int                 { return 1 << bits.Len(uint(n-1)) }
