package pack

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/pack/internal/pixels"
	"github.com/vfxatlas/vfxatlas/pack/internal/place"
)

// A plan is a complete, valid layout. A finished plan never changes, so undo
// only has to keep it. Frames with the same spot are aliases.
type plan struct {
	opts   Options
	frames []*frame     // in list order
	spots  []place.Spot // of each frame's cell
	pages  []image.Point
	manual bool
}

// nowhere is the spot of a frame that is still to be placed.
var nowhere = place.Spot{Page: -1}

// newPlan places the frames, holding those that it can where previous has them.
func newPlan(ctx context.Context, frames []*frame, previous []Placement, opts Options) (*plan, error) {
	p := &plan{opts: opts, frames: frames, spots: slices.Repeat([]place.Spot{nowhere}, len(frames))}
	if len(frames) == 0 {
		return p, nil
	}
	order := p.order()
	if err := p.hold(ctx, order, previous); err != nil {
		return nil, err
	}
	taken := p.taken()
	twins := p.twins(order)
	var fresh []int
	var cells []image.Point
	for _, i := range order {
		if p.spots[i] != nowhere || twins[i] != i {
			continue
		}
		size := frames[i].size(false)
		if err := opts.checkFit(size); err != nil {
			return nil, &Error{Code: ErrOverflow, Sprite: frames[i].Name, Err: err}
		}
		fresh, cells = append(fresh, i), append(cells, opts.cell(size))
	}

	spots, err := place.Insert(ctx, opts.problem(cells), taken)
	if err != nil {
		return nil, err
	}
	var rest []int
	cells = nil
	for k, i := range fresh {
		p.spots[i] = spots[k]
		if spots[k].Page < 0 {
			rest, cells = append(rest, i), append(cells, opts.cell(frames[i].size(false)))
		}
	}
	p.fitPages()

	// What finds no free space gets new pages: in a first pack, that is everything.
	if len(rest) > 0 {
		solution, err := opts.solve(ctx, cells)
		if err != nil {
			return nil, err
		}
		if len(solution.Pages) == 0 {
			return nil, opts.checkPages(nil)
		}
		for k, i := range rest {
			p.spots[i] = solution.Spots[k]
			p.spots[i].Page += len(p.pages)
		}
		p.pages = append(p.pages, solution.Pages...)
	}
	for i, twin := range twins {
		p.spots[i] = p.spots[twin]
	}
	if err := opts.checkPages(p.pages); err != nil {
		return nil, err
	}
	return p, nil
}

// order lists the frames in a way that owes nothing to the input's order,
// unless that is asked for.
func (p *plan) order() []int {
	order := make([]int, len(p.frames))
	for i := range order {
		order[i] = i
	}
	if !p.opts.ListOrder {
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(p.frames[a].Name, p.frames[b].Name) })
	}
	return order
}

// maxHeldPage keeps a wild page number from making that many empty pages.
const maxHeldPage = 1 << 16

// hold gives each frame its previous spot, if that is still a valid one.
func (p *plan) hold(ctx context.Context, order []int, previous []Placement) error {
	byName := make(map[string]Placement, len(previous))
	for _, was := range previous {
		byName[was.Name] = was
	}
	holder := map[place.Spot]*frame{}
	for _, i := range order {
		f := p.frames[i]
		was, ok := byName[f.Name]
		if !ok || f.size(was.Rotated) != image.Pt(was.Width, was.Height) || was.Page > maxHeldPage {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		spot := p.spotAt(was.Page, was.X, was.Y, was.Rotated)
		if g := holder[spot]; g == nil && p.checkSpot(i, spot) == nil || g != nil && p.opts.Dedupe && f.equal(g) {
			p.spots[i], holder[spot] = spot, f
		}
	}
	return nil
}

// twins returns, for each frame, the frame whose spot it is to share: itself,
// or an equal one, by preference one that is placed already.
func (p *plan) twins(order []int) []int {
	twins := make([]int, len(order))
	bySum := map[uint32][]int{}
	for _, placed := range []bool{true, false} {
		for _, i := range order {
			if (p.spots[i] != nowhere) != placed {
				continue
			}
			twins[i] = i
			if !p.opts.Dedupe {
				continue
			}
			f := p.frames[i]
			like := bySum[f.sum]
			if k := slices.IndexFunc(like, func(j int) bool { return f.equal(p.frames[j]) }); k < 0 {
				bySum[f.sum] = append(like, i)
			} else if !placed {
				twins[i] = like[k]
			}
		}
	}
	return twins
}

// spotAt returns the spot that puts a kept rectangle's corner at x, y.
func (p *plan) spotAt(page, x, y int, rotated bool) place.Spot {
	return place.Spot{Page: page, X: x - p.opts.inset(), Y: y - p.opts.inset(), Rotated: rotated}
}

// cellAt returns the cell that frame i would claim at a spot.
func (p *plan) cellAt(i int, s place.Spot) image.Rectangle {
	return image.Rectangle{Max: p.opts.cell(p.frames[i].size(s.Rotated))}.Add(image.Pt(s.X, s.Y))
}

// checkSpot says why frame i cannot lie at s.
func (p *plan) checkSpot(i int, s place.Spot) error {
	o, name := p.opts, p.frames[i].Name
	problem := o.problem(nil)
	cell, room, limit := p.cellAt(i, s), problem.Room(), problem.Limit()
	switch {
	case s.Page < 0:
		return fail(ErrRefused, name, "there is no page %d", s.Page)
	case s.Page > 0 && !o.MultiPage:
		return fail(ErrRefused, name, "these options allow only one page")
	case s.Rotated && o.Method == MethodKurot:
		return fail(ErrRefused, name, "the kurot method never rotates")
	case s.X < 0 || s.Y < 0:
		return fail(ErrRefused, name, "it would cross the top or left edge; x and y must be at least %d", o.inset())
	case s.X > room.X || s.Y > room.Y || cell.Max.X > room.X || cell.Max.Y > room.Y:
		return fail(ErrRefused, name, "it would leave the maximum page size of %dx%d", limit.X, limit.Y)
	}
	var tooClose error
	for j, other := range p.spots {
		if other.Page != s.Page {
			continue
		}
		shared, gap := cell.Intersect(p.cellAt(j, other)), o.cell(image.Point{})
		if shared.Dx() > gap.X && shared.Dy() > gap.Y {
			return fail(ErrRefused, name, "it would overlap %q", p.frames[j].Name)
		}
		if !shared.Empty() && tooClose == nil { // an overlap with a later one is the plainer reason
			tooClose = fail(ErrRefused, name, "it would come within %d px of %q, the gap for %s", gap.X, p.frames[j].Name, o.gapCause())
		}
	}
	return tooClose
}

// gapCause names the options that hold sprites apart.
func (o Options) gapCause() string {
	switch {
	case o.Extrude == 0:
		return "padding"
	case o.Padding == 0:
		return "the extrusion of both"
	}
	return "padding and the extrusion of both"
}

// taken returns each page's cells.
func (p *plan) taken() [][]image.Rectangle {
	var pages [][]image.Rectangle
	for _, i := range p.order() {
		s := p.spots[i]
		for len(pages) <= s.Page {
			pages = append(pages, nil)
		}
		if s.Page >= 0 {
			pages[s.Page] = append(pages[s.Page], p.cellAt(i, s))
		}
	}
	return pages
}

// fitPages sizes each page to its contents. Empty pages at the end go; others
// stay, at 1x1, so that no sprite changes its page.
func (p *plan) fitPages() {
	problem := p.opts.problem(nil)
	p.pages = nil
	for _, cells := range p.taken() {
		p.pages = append(p.pages, problem.PageFor(place.Extent(cells)))
	}
}

// placements returns one for each frame, in list order.
func (p *plan) placements() []Placement {
	out := make([]Placement, len(p.frames))
	owners := map[place.Spot]string{}
	for _, i := range p.order() {
		f, s := p.frames[i], p.spots[i]
		size := f.size(s.Rotated)
		out[i] = Placement{
			Name: f.Name, Page: s.Page, X: s.X + p.opts.inset(), Y: s.Y + p.opts.inset(),
			Width: size.X, Height: size.Y, Rotated: s.Rotated,
			OffsetX: f.offset.X, OffsetY: f.offset.Y,
			OriginalWidth: f.Image.Rect.Dx(), OriginalHeight: f.Image.Rect.Dy(),
			AliasOf: owners[s],
		}
		if owners[s] == "" {
			owners[s] = f.Name
		}
	}
	return out
}

func (p *plan) render(ctx context.Context) (*Result, error) {
	r := &Result{Sprites: p.placements(), Pages: make([]*image.NRGBA, len(p.pages))}
	for page := range r.Pages {
		var err error
		if r.Pages[page], err = p.renderPage(ctx, r.Sprites, page); err != nil {
			return nil, err
		}
	}
	if !p.opts.ListOrder {
		slices.SortFunc(r.Sprites, func(a, b Placement) int { return strings.Compare(a.Name, b.Name) })
	}
	return r, nil
}

func (p *plan) renderPage(ctx context.Context, placements []Placement, page int) (*image.NRGBA, error) {
	m := image.NewNRGBA(image.Rectangle{Max: p.pages[page]})
	for i, s := range placements {
		if s.Page != page || s.AliasOf != "" {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pixels.Draw(m, image.Pt(s.X, s.Y), p.frames[i].settled(), s.Rotated, p.opts.Extrude)
	}
	return m, nil
}
