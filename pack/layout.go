package pack

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/pack/internal/place"
)

// A Layout is a packing that can be edited, with undo and redo.
//
// It starts automatic: every change packs it afresh. After a move, swap,
// rotation or removal it is manual: positions stay, and new sprites go into
// free space. Pages grow and shrink to hold their sprites.
//
// A call that fails changes nothing. An edit that would break the layout fails
// with [ErrRefused] and the reason. Aliases share a rectangle, so they move
// together. A Layout is not safe for concurrent use.
type Layout struct {
	now          *plan
	undos, redos []*plan
}

// maxUndos bounds the memory of a long session.
const maxUndos = 1000

// PageInfo describes one page of a [Layout].
type PageInfo struct {
	Width, Height int // in pixels
	// Fill is the share of the page under kept rectangles, from 0 to 1.
	Fill float64
}

// NewLayout returns an empty layout.
func NewLayout(opts Options) (*Layout, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	return &Layout{now: &plan{opts: opts}}, nil
}

// Options returns the options in force.
func (l *Layout) Options() Options { return l.now.opts }

// Manual reports whether positions are held.
func (l *Layout) Manual() bool { return l.now.manual }

// Placements returns every sprite's place, in list order.
func (l *Layout) Placements() []Placement { return l.now.placements() }

// Sprites returns the sprites as they were added, in list order.
func (l *Layout) Sprites() []Sprite { return spritesOf(l.now.frames) }

// Pages returns each page's size and fill.
func (l *Layout) Pages() []PageInfo {
	covered := make([]int, len(l.now.pages))
	for _, s := range l.Placements() {
		if s.AliasOf == "" {
			covered[s.Page] += s.Width * s.Height
		}
	}
	pages := make([]PageInfo, len(covered))
	for i, size := range l.now.pages {
		pages[i] = PageInfo{size.X, size.Y, float64(covered[i]) / float64(size.X*size.Y)}
	}
	return pages
}

// Render draws the pages. For an automatic layout it gives what [Pack] gives.
func (l *Layout) Render(ctx context.Context) (*Result, error) { return l.now.render(ctx) }

// RenderPage draws only one of the pages.
func (l *Layout) RenderPage(ctx context.Context, page int) (*image.NRGBA, error) {
	if page < 0 || page >= len(l.now.pages) {
		return nil, fail(ErrInvalidInput, "", "there is no page %d; the layout has %d, counted from 0", page, len(l.now.pages))
	}
	return l.now.renderPage(ctx, l.Placements(), page)
}

// Add appends sprites to the list, as one step. The layout keeps their images,
// which must not change afterwards.
func (l *Layout) Add(ctx context.Context, sprites ...Sprite) error {
	frames, err := addFrames(ctx, l.now.frames, sprites, l.now.opts)
	if err != nil {
		return err
	}
	return l.replan(ctx, frames, l.now.opts, l.now.manual)
}

// Reorder moves a sprite to an index in the list. That moves sprites on the
// pages only in an automatic layout under [Options.ListOrder].
func (l *Layout) Reorder(ctx context.Context, name string, index int) error {
	i, err := l.find(name)
	if err != nil {
		return err
	}
	if index < 0 || index >= len(l.now.frames) {
		return fail(ErrRefused, name, "the list has no place %d; use 0 to %d", index, len(l.now.frames)-1)
	}
	next := *l.now
	next.frames, next.spots = shifted(next.frames, i, index), shifted(next.spots, i, index)
	if next.opts.ListOrder && !next.manual {
		return l.replan(ctx, next.frames, next.opts, false)
	}
	l.commit(&next)
	return nil
}

func shifted[T any](list []T, from, to int) []T {
	return slices.Insert(slices.Delete(slices.Clone(list), from, from+1), to, list[from])
}

// Rename gives a sprite another name. Names settle ties in packing, so an
// automatic layout is packed afresh.
func (l *Layout) Rename(ctx context.Context, name, to string) error {
	i, err := l.find(name)
	if err != nil || name == to {
		return err
	}
	if to == "" {
		return fail(ErrInvalidInput, name, "a name cannot be empty; give one")
	}
	next, renamed := *l.now, *l.now.frames[i]
	renamed.Name, next.frames = to, slices.Clone(next.frames)
	next.frames[i] = &renamed
	if err := checkSprites(spritesOf(next.frames), next.opts); err != nil {
		return err
	}
	if !next.manual {
		return l.replan(ctx, next.frames, next.opts, false)
	}
	l.commit(&next)
	return nil
}

// AutoPack drops the manual positions and packs afresh.
func (l *Layout) AutoPack(ctx context.Context) error {
	return l.replan(ctx, l.now.frames, l.now.opts, false)
}

// SetOptions changes the options. A change of padding, border, extrusion,
// trimming or rotation drops the manual positions. After any other, only a
// sprite that can no longer stay where it is moves.
func (l *Layout) SetOptions(ctx context.Context, opts Options) error {
	if opts == l.now.opts {
		return nil
	}
	if err := opts.Validate(); err != nil {
		return err
	}
	frames, fresh := l.now.frames, []Sprite(nil)
	if opts.framing() != l.now.opts.framing() {
		frames, fresh = nil, l.Sprites()
	}
	frames, err := addFrames(ctx, frames, fresh, opts)
	if err != nil {
		return err
	}
	return l.replan(ctx, frames, opts, l.now.manual && opts.spacing() == l.now.opts.spacing())
}

// Move puts the corner of a sprite's kept rectangle at x, y on a page. The
// page after the last is a new one.
func (l *Layout) Move(name string, page, x, y int) error {
	return l.commitEdit(l.moved(name, page, x, y))
}

// CheckMove returns what [Layout.Move] would, and changes nothing.
func (l *Layout) CheckMove(name string, page, x, y int) error {
	_, err := l.moved(name, page, x, y)
	return err
}

func (l *Layout) moved(name string, page, x, y int) (*plan, error) {
	i, err := l.findFor(name, page)
	if err != nil {
		return nil, err
	}
	return l.now.edited(map[int]place.Spot{i: l.now.spotAt(page, x, y, l.now.spots[i].Rotated)})
}

// MoveToPage puts a sprite into free space on another page. The page after the
// last is a new one.
func (l *Layout) MoveToPage(name string, page int) error {
	i, err := l.findFor(name, page)
	if err != nil || page == l.now.spots[i].Page {
		return err
	}
	p, from := l.now, l.now.spots[i]
	problem := p.opts.problem([]image.Point{p.cellAt(i, from).Size()})
	taken := append(p.taken(), nil)
	spots, err := place.Insert(context.Background(), problem, taken[page:page+1])
	if err != nil {
		return err
	}
	to := spots[0]
	if to.Page < 0 {
		return fail(ErrRefused, name, "page %d has no free space for it", page)
	}
	to.Page, to.Rotated = page, to.Rotated != from.Rotated
	return l.commitEdit(p.edited(map[int]place.Spot{i: to}))
}

// Swap exchanges the pages and corners of two sprites. Neither turns.
func (l *Layout) Swap(a, b string) error {
	i, err := l.find(a)
	if err != nil {
		return err
	}
	j, err := l.find(b)
	if err != nil {
		return err
	}
	toI, toJ := l.now.spots[j], l.now.spots[i]
	toI.Rotated, toJ.Rotated = toJ.Rotated, toI.Rotated
	err = l.commitEdit(l.now.edited(map[int]place.Spot{i: toI, j: toJ}))
	if e, ok := errors.AsType[*Error](err); ok {
		if e.Sprite == b {
			a, b = b, a
		}
		return fail(e.Code, a, "it cannot swap with %q: %w", b, e.Err)
	}
	return err
}

// Rotate turns a sprite clockwise, or back again, keeping its top left corner.
// [Options.Rotate] binds only the packer, so it need not be set.
func (l *Layout) Rotate(name string) error {
	i, err := l.find(name)
	if err != nil {
		return err
	}
	to := l.now.spots[i]
	to.Rotated = !to.Rotated
	return l.commitEdit(l.now.edited(map[int]place.Spot{i: to}))
}

// Remove takes a sprite out. Its aliases stay. A layout left empty is automatic.
func (l *Layout) Remove(name string) error {
	i, err := l.find(name)
	if err != nil {
		return err
	}
	next := *l.now
	next.frames = slices.Delete(slices.Clone(next.frames), i, i+1)
	next.spots = slices.Delete(slices.Clone(next.spots), i, i+1)
	next.manual = len(next.frames) > 0
	next.fitPages()
	l.commit(&next)
	return nil
}

// CanUndo reports whether there is a step to undo.
func (l *Layout) CanUndo() bool { return len(l.undos) > 0 }

// CanRedo reports whether there is a step to redo.
func (l *Layout) CanRedo() bool { return len(l.redos) > 0 }

// Undo takes back the last of up to 1,000 steps, and reports whether there was one.
func (l *Layout) Undo() bool { return l.step(&l.undos, &l.redos) }

// Redo repeats the last step undone, and reports whether there was one.
func (l *Layout) Redo() bool { return l.step(&l.redos, &l.undos) }

// ForgetSteps drops every step of undo and redo, and with them the images of sprites that were removed.
func (l *Layout) ForgetSteps() { l.undos, l.redos = nil, nil }

func (l *Layout) step(from, to *[]*plan) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, l.now)
	l.now, *from = (*from)[last], (*from)[:last]
	return true
}

// commit makes next the layout. What changes nothing is not a step.
func (l *Layout) commit(next *plan) {
	if now := l.now; next.opts == now.opts && next.manual == now.manual &&
		slices.Equal(next.frames, now.frames) && slices.Equal(next.spots, now.spots) {
		return
	}
	if len(l.undos) == maxUndos {
		l.undos = slices.Delete(l.undos, 0, 1)
	}
	l.now, l.undos, l.redos = next, append(l.undos, l.now), nil
}

func (l *Layout) commitEdit(next *plan, err error) error {
	if err == nil && !slices.Equal(next.spots, l.now.spots) {
		l.commit(next)
	}
	return err
}

func (l *Layout) replan(ctx context.Context, frames []*frame, opts Options, manual bool) error {
	var held []Placement
	if manual {
		held = l.Placements()
	}
	next, err := newPlan(ctx, frames, held, opts)
	if err != nil {
		return err
	}
	next.manual = manual
	l.commit(next)
	return nil
}

func (l *Layout) find(name string) (int, error) {
	i := slices.IndexFunc(l.now.frames, func(f *frame) bool { return f.Name == name })
	if i < 0 {
		return 0, fail(ErrInvalidInput, name, "the layout has no sprite of this name")
	}
	return i, nil
}

// findFor finds a sprite that is bound for a page.
func (l *Layout) findFor(name string, page int) (int, error) {
	i, err := l.find(name)
	if last := len(l.now.pages); err == nil && (page < 0 || page > last) {
		err = fail(ErrRefused, name, "there is no page %d; use 0 to %d, the last being a new one", page, last)
	}
	return i, err
}

// edited returns the plan with some frames, and their aliases, at new spots.
func (p *plan) edited(moves map[int]place.Spot) (*plan, error) {
	next := *p
	next.spots, next.manual = slices.Clone(p.spots), true
	setGroup := func(i int, to place.Spot) {
		for j, s := range p.spots {
			if s == p.spots[i] {
				next.spots[j] = to
			}
		}
	}
	// Lift them all before any lands, as each may land where another was.
	for i := range moves {
		setGroup(i, nowhere)
	}
	for i := range p.frames {
		to, moving := moves[i]
		if !moving || next.spots[i] != nowhere {
			continue
		}
		if err := next.checkSpot(i, to); err != nil {
			return nil, err
		}
		setGroup(i, to)
	}
	next.fitPages()
	if err := p.opts.checkPages(next.pages); err != nil {
		return nil, fail(ErrRefused, "", "%w", err)
	}
	return &next, nil
}
