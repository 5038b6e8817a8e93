package pack

import (
	"context"
	"fmt"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack/internal/place"
)

// A Position is where a rectangle's top left corner lies.
type Position struct {
	Page, X, Y int  // pages count from 0, and pixels from the top left
	Rotated    bool // turned 90 degrees, so its sides are swapped
}

// An Arrangement is a placement of bare rectangles.
type Arrangement struct {
	Pages     []image.Point // sizes
	Positions []Position    // one for each rectangle, in the order given
}

// Arrange places rectangles of the given sizes, without pixels. It follows the
// options for method, pages and spacing; those for pixels and names play no
// part. At [EffortFast] it is cheap enough to call for many page sizes.
//
// A cell is a rectangle plus Padding and twice Extrude. If the sides of all
// cells are multiples of n, so is every position less Border and Extrude.
func Arrange(ctx context.Context, sizes []image.Point, opts Options) (*Arrangement, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(sizes) == 0 {
		return nil, fail(ErrInvalidInput, "", "there are no rectangles; give at least one")
	}
	cells := make([]image.Point, len(sizes))
	for i, size := range sizes {
		if size.X < 1 || size.Y < 1 {
			return nil, fail(ErrInvalidInput, "", "rectangle %d is %dx%d; it must be at least 1x1", i, size.X, size.Y)
		}
		if err := opts.checkFit(size); err != nil {
			return nil, &Error{Code: ErrOverflow, Err: advice.Errorf("rectangle %d: %w", i, err)}
		}
		cells[i] = opts.cell(size)
	}
	solution, err := opts.solve(ctx, cells)
	if err != nil {
		return nil, err
	}
	if err := opts.checkPages(solution.Pages); err != nil {
		return nil, err
	}
	a := &Arrangement{Pages: solution.Pages, Positions: make([]Position, len(sizes))}
	for i, s := range solution.Spots {
		a.Positions[i] = Position{s.Page, s.X + opts.inset(), s.Y + opts.inset(), s.Rotated}
	}
	return a, nil
}

// solve places cells, each of which fits a page.
func (o Options) solve(ctx context.Context, cells []image.Point) (place.Solution, error) {
	switch p := o.problem(cells); o.Method {
	case MethodKurot:
		return place.Kurot(ctx, p, o.MultiPage)
	case MethodMaxRects:
		return place.Grow(ctx, p)
	default:
		return place.Search(ctx, p, effortLevels[o.Effort])
	}
}

// checkFit says why a kept rectangle cannot have a page even to itself.
func (o Options) checkFit(kept image.Point) error {
	p := o.problem(nil)
	if kept.X <= maxSide && kept.Y <= maxSide && p.Fits(o.cell(kept)) {
		return nil
	}
	return advice.Errorf("%dx%d, with %d px added to its width and height by %s, does not fit a page of %s; raise %s or scale it down",
		kept.X, kept.Y, o.cell(image.Point{}).X+p.Rim, advice.Spacing, o.largestPage(), advice.MaxPageSize)
}

// largestPage gives the size for a message, and says why if it is less than was asked for.
func (o Options) largestPage() string {
	limit, reason := o.problem(nil).Limit(), ""
	if o.PowerOfTwo && limit != image.Pt(o.MaxWidth, o.MaxHeight) {
		reason = ", the largest in powers of two"
	}
	return fmt.Sprintf("%dx%d%s", limit.X, limit.Y, reason)
}

// checkPages holds a finished placement to the limits on pages. No pages at
// all is how a method gives up.
func (o Options) checkPages(pages []image.Point) error {
	if len(pages) == 0 || len(pages) > 1 && !o.MultiPage {
		return fail(ErrOverflow, "", "the sprites do not fit one page of %s; raise %s or %s", o.largestPage(), advice.MaxPageSize, advice.AllowPages)
	}
	var total int64
	for _, page := range pages {
		total += int64(page.X) * int64(page.Y)
	}
	if total > int64(o.MaxPixels) {
		return failOption(ErrOverflow, "MaxPixels", "the pages need %d pixels, and the limit is %d; raise it or pack fewer sprites", total, o.MaxPixels)
	}
	return nil
}
