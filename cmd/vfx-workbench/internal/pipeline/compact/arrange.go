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
	webGL2Slices      = 256 // memory is not saved at the price of more pages than this
	extraPages        = 6   // how far past the fewest pages the search goes
	widthSteps        = 8
	mostSteppedWidths = 32
)

// arrange gives each piece its place, and returns the size and number of pages.
// To keep each clip on few pages, it may take that share more memory than it has to.
func arrange(ctx context.Context, pieces []*piece, spare float64, o Options) (size image.Point, pages int, err error) {
	if len(pieces) == 0 {
		return size, 0, nil
	}
	s := search{ctx: ctx, room: o.room().Div(o.block()), step: o.pageStep() / o.block()}
	for _, p := range pieces {
		cell := roundUp(p.size(), o.block()).Div(o.block())
		s.cells, s.largest, s.area = append(s.cells, cell), maxPoint(s.largest, cell), s.area+area(cell)
	}
	s.run()
	if s.err == nil && o.lossy() && spare != ungrouped {
		s.group(pieces, spare)
	}
	if s.err != nil {
		return size, 0, s.err
	}
	for i, at := range s.best.Positions {
		pieces[i].page, pieces[i].at = at.Page, image.Pt(at.X, at.Y).Mul(o.block())
	}
	size, pages = s.slice(s.best).Mul(o.block()), len(s.best.Pages)
	limits := atlasformat.Limits{}.WithDefaults()
	if pages > limits.Layers || 4*area(size)*int64(pages) > limits.TextureBytes {
		return size, 0, noRoom("the frames need %d pages of %dx%d px, past the limit of %d pages or %s; raise %s, or split the atlas",
			pages, size.X, size.Y, limits.Layers, bytesize.Format(limits.TextureBytes), setting.MaxSize)
	}
	return size, pages, nil
}

// search looks for the cheapest array. Its sizes are in blocks.
type search struct {
	ctx           context.Context
	cells         []image.Point
	room, largest image.Point
	step          int   // what a page's sides are multiples of
	area          int64 // of all cells
	best          *pack.Arrangement
	err           error
}

func (s *search) run() {
	if s.step > 1 { // a single page gains little from a long search, which knows nothing of steps
		s.try(s.room, pack.EffortFast)
	}
	if s.best == nil || len(s.best.Pages) > 1 {
		s.best = nil
		s.try(s.room, pack.EffortNormal)
	}
	if s.err != nil {
		return
	}
	fewest := len(s.best.Pages)
	first := max(fewest, 2)
	if s.step > 1 {
		first = fewest // the packer's own choice of one page knows nothing of steps
	}
	for pages := first; pages <= min(fewest+extraPages, len(s.cells)); pages++ {
		for _, width := range s.widths() {
			s.lower(pages, width)
		}
	}
	// Frames of one size fill a page only as a grid.
	for rows := 1; rows <= 4; rows++ {
		for cols := 1; cols <= 4 && !s.done(); cols++ {
			s.try(roundUp(image.Pt(cols*s.largest.X, rows*s.largest.Y), s.step), pack.EffortFast)
		}
	}
}

func (s *search) done() bool { return s.err != nil || !s.worthwhile(s.area) }

// worthwhile reports whether that cost saves enough to search on, or to add files.
func (s *search) worthwhile(other int64) bool { return 100*other < 98*s.cost(s.best) }

// widths spreads over the page widths there can be, and adds those of a grid.
func (s *search) widths() (widths []int) {
	if s.step > 1 {
		stride := s.step * max(s.room.X/s.step/mostSteppedWidths, 1)
		for width := s.room.X; width >= s.largest.X; width -= stride {
			widths = append(widths, width)
		}
		return widths
	}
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
	row := int64(pages) * int64(width) * int64(s.step) // heights are in steps here
	low := max(int((s.area+row-1)/row), roundUp(s.largest, s.step).Y/s.step)
	high := func() int { return int(min((s.cost(s.best)-1)/row, int64(s.room.Y/s.step))) }
	for height := high(); low <= height && height <= high() && !s.done(); height = (low + high()) / 2 {
		if first := height == high(); !s.try(image.Pt(width, height*s.step), pack.EffortFast) {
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
	var found *pack.Arrangement
	if found, s.err = pack.Arrange(s.ctx, s.cells, packOptions(page, effort)); s.err != nil {
		return false
	}
	if s.best != nil && !s.better(found) {
		return false
	}
	s.best = found
	return true
}

func packOptions(page image.Point, effort pack.Effort) pack.Options {
	options := pack.Tight()
	options.Effort, options.MaxWidth, options.MaxHeight = effort, page.X, page.Y
	options.Extrude, options.Padding, options.Border, options.Rotate = 0, 0, 0, false
	return options
}

func (s *search) better(a *pack.Arrangement) bool {
	if len(a.Pages) > len(s.best.Pages) {
		return len(a.Pages) <= webGL2Slices && s.worthwhile(s.cost(a))
	}
	return s.cost(a) < s.cost(s.best)
}

// slice returns the size that holds any page.
func (s *search) slice(a *pack.Arrangement) (size image.Point) {
	for _, page := range a.Pages {
		size = maxPoint(size, page)
	}
	return roundUp(size, s.step)
}

func (s *search) cost(a *pack.Arrangement) int64 { return area(s.slice(a)) * int64(len(a.Pages)) }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func maxPoint(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

// noRoomError is the error for frames that the pages cannot hold.
type noRoomError struct{ error }

func (e noRoomError) Unwrap() error { return e.error }

func noRoom(format string, args ...any) error { return noRoomError{advice.Errorf(format, args...)} }
