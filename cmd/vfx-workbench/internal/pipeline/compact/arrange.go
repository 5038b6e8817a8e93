package compact

import (
	"context"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/pack"
)

// Package pack wants few pages and a small last one. In a texture array every
// page costs as much as the largest, so more and smaller pages may be cheaper.

const (
	webGL2Slices = 256 // memory is not saved at the price of more pages than this
	extraPages   = 6   // how far past the fewest pages the search goes
	widthSteps   = 8
)

// arrange gives each piece its place, and returns the size and number of pages.
func arrange(ctx context.Context, pieces []*piece, o Options) (size image.Point, pages int, err error) {
	if len(pieces) == 0 {
		return size, 0, nil
	}
	s := search{ctx: ctx, room: o.MaxSize.Div(o.block())}
	for _, p := range pieces {
		cell := blocks(p.size(), o.block())
		s.cells, s.largest, s.area = append(s.cells, cell), maxPoint(s.largest, cell), s.area+area(cell)
	}
	if s.run(); s.err != nil {
		return size, 0, s.err
	}
	for i, at := range s.best.Positions {
		pieces[i].page, pieces[i].at = at.Page, image.Pt(at.X, at.Y).Mul(o.block())
	}
	size, pages = slice(s.best).Mul(o.block()), len(s.best.Pages)
	limits := atlasformat.Limits{}.WithDefaults()
	if pages > limits.Layers || 4*area(size)*int64(pages) > limits.TextureBytes {
		return size, 0, advice.Errorf("the frames need %d pages of %dx%d px, past the limit of %d pages or %s; raise %s, or split the atlas",
			pages, size.X, size.Y, limits.Layers, bytesize.Format(limits.TextureBytes), setting.MaxSize)
	}
	return size, pages, nil
}

// search looks for the cheapest array. Its sizes are in blocks.
type search struct {
	ctx           context.Context
	cells         []image.Point
	room, largest image.Point
	area          int64 // of all cells
	best          *pack.Arrangement
	err           error
}

func (s *search) run() {
	if s.try(s.room, pack.EffortNormal); s.err != nil {
		return
	}
	fewest := len(s.best.Pages)
	for pages := max(fewest, 2); pages <= min(fewest+extraPages, len(s.cells)); pages++ {
		for _, width := range s.widths() {
			s.lower(pages, width)
		}
	}
	// Frames of one size fill a page only as a grid.
	for rows := 1; rows <= 4; rows++ {
		for cols := 1; cols <= 4 && !s.done(); cols++ {
			s.try(image.Pt(cols*s.largest.X, rows*s.largest.Y), pack.EffortFast)
		}
	}
}

func (s *search) done() bool { return s.err != nil || !s.worthwhile(s.area) }

// worthwhile reports whether that cost saves enough to search on, or to add files.
func (s *search) worthwhile(other int64) bool { return 100*other < 98*cost(s.best) }

// widths spreads over the page widths there can be, and adds those of a grid.
func (s *search) widths() (widths []int) {
	for step := range widthSteps + 1 {
		width := s.largest.X + (s.room.X-s.largest.X)*step/widthSteps
		widths = append(widths, width, width-width%s.largest.X)
	}
	slices.Sort(widths)
	slices.Reverse(widths)
	return slices.Compact(widths)
}

// lower bisects the heights at which that many pages would be the best so far.
// It starts at the top, so that a hopeless shape costs one try.
func (s *search) lower(pages, width int) {
	row := int64(pages) * int64(width)
	low := max(int((s.area+row-1)/row), s.largest.Y)
	high := func() int { return int(min((cost(s.best)-1)/row, int64(s.room.Y))) }
	for height := high(); low <= height && height <= high() && !s.done(); height = (low + high()) / 2 {
		if first := height == high(); !s.try(image.Pt(width, height), pack.EffortFast) {
			if first {
				return
			}
			low = height + 1
		}
	}
}

// try packs onto pages of at most that size, and reports whether that is the best yet.
func (s *search) try(page image.Point, effort pack.Effort) bool {
	if page.X > s.room.X || page.Y > s.room.Y {
		return false
	}
	options := pack.Tight()
	options.Effort, options.MaxWidth, options.MaxHeight = effort, page.X, page.Y
	options.Extrude, options.Padding, options.Border, options.Rotate = 0, 0, 0, false
	var found *pack.Arrangement
	if found, s.err = pack.Arrange(s.ctx, s.cells, options); s.err != nil {
		return false
	}
	if s.best != nil && !s.better(found) {
		return false
	}
	s.best = found
	return true
}

func (s *search) better(a *pack.Arrangement) bool {
	if len(a.Pages) > len(s.best.Pages) {
		return len(a.Pages) <= webGL2Slices && s.worthwhile(cost(a))
	}
	return cost(a) < cost(s.best)
}

// slice returns the size that holds any page.
func slice(a *pack.Arrangement) (size image.Point) {
	for _, page := range a.Pages {
		size = maxPoint(size, page)
	}
	return size
}

func cost(a *pack.Arrangement) int64 { return area(slice(a)) * int64(len(a.Pages)) }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func maxPoint(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }
