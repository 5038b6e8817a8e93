package ebitenvfx

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
)

// Transfer is an atlas on its way into Ebitengine's images.
type Transfer struct {
	target  *Atlas // nil once it is done or stopped
	cancel  context.CancelFunc
	planned chan plan // nil once that has come
	plan
	held *holding
}

// plan is an atlas that has been cut up and packed, in main memory.
type plan struct {
	clips  []Clip
	arts   []*art
	blocks []waiting
	onto   []int // the block of each art
	err    error
}

// waiting is a block whose last rows are still to be written.
type waiting struct {
	block
	size   image.Point
	pixels []byte
}

// StartReplace is like Replace, spread over frames: the old atlas plays until the [Transfer] is done. The atlas is
// cut up on another goroutine, so leave it as it is until then. An earlier transfer that is not done is cancelled.
func (a *Atlas) StartReplace(loaded *loader.Atlas) (*Transfer, error) {
	if a == nil {
		return nil, errors.New("ebitenvfx: the Atlas is nil; check the error from NewAtlas")
	}
	a.pending.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	planned := make(chan plan, 1)
	go func() { planned <- makePlan(ctx, loaded) }()
	a.pending = &Transfer{target: a, cancel: cancel, planned: planned}
	return a.pending, nil
}

// blockSide is small enough that blocks fill a sheet well.
const blockSide = 1024

func makePlan(ctx context.Context, loaded *loader.Atlas) plan {
	if _, err := shaders(); err != nil {
		return plan{err: err}
	}
	cut, err := cutOut(ctx, loaded)
	if err != nil || len(cut.clips) == 0 {
		return plan{err: err}
	}
	p, sizes := plan{clips: cut.clips, arts: cut.arts}, make([]image.Point, len(cut.arts))
	options := pack.Tight()
	options.Effort, options.Extrude, options.MaxSprites, options.MaxWidth, options.MaxHeight = pack.EffortFast, 0, len(sizes), blockSide, blockSide
	for i, a := range cut.arts {
		sizes[i], options.MaxWidth, options.MaxHeight = a.size, max(options.MaxWidth, a.size.X), max(options.MaxHeight, a.size.Y)
	}
	arranged, err := pack.Arrange(ctx, sizes, options)
	if err != nil {
		return plan{err: fmt.Errorf("atlas %q: %w", loaded.Category, err)}
	}
	for _, size := range arranged.Pages {
		p.blocks = append(p.blocks, waiting{size: size, pixels: make([]byte, 4*size.X*size.Y)})
	}
	for i, place := range arranged.Positions {
		a, b := p.arts[i], &p.blocks[place.Page]
		a.at, p.onto = image.Pt(place.X, place.Y), append(p.onto, place.Page)
		texel.Image{Pix: b.pixels, Width: b.size.X, Height: b.size.Y}.Copy(
			image.Rectangle{Max: a.size}.Add(a.at), texel.Image{Pix: a.pixels, Width: a.size.X, Height: a.size.Y}, image.Point{})
		a.pixels = nil
	}
	return p
}

// accept gives a plan its places on the sheets.
func (t *Transfer) accept(p plan) {
	t.plan, t.planned = p, nil
	if len(p.clips) == 0 {
		return
	}
	size := layOutRecords(t.clips)
	shared.Lock()
	defer shared.Unlock()
	table, ok := indexSheet().reserve(size)
	if !ok {
		t.err = errors.New("the atlases that are loaded have too many frames for one image to list; deallocate some")
		return
	}
	blocks := []block{table}
	for i := range t.blocks {
		t.blocks[i].block = reserve(t.blocks[i].size)
		blocks = append(blocks, t.blocks[i].block)
	}
	for i, a := range t.arts {
		b := &t.blocks[t.onto[i]]
		a.sheet, a.at = b.sheet, a.at.Add(b.Min)
	}
	t.held, t.blocks = hold(blocks), append(t.blocks, waiting{table, size, writeRecords(t.clips, table.Rectangle)})
}

// Step copies up to budget bytes, and at least one row of pixels. It reports done once the atlas has its new
// clips. It never waits. After an error the transfer is over, and the old atlas stays.
func (t *Transfer) Step(budget int) (done bool, err error) {
	if t == nil || t.cancel == nil {
		return false, errors.New("ebitenvfx: the Transfer did not come from StartReplace; check its error")
	}
	if t.target != nil && t.planned != nil {
		select {
		case p := <-t.planned:
			t.accept(p)
		default:
			return false, nil
		}
	}
	if t.target != nil {
		t.copy(budget)
	}
	if t.err != nil {
		t.stop()
		return false, fmt.Errorf("ebitenvfx: %w", t.err)
	}
	return t.target == nil, nil
}

func (t *Transfer) copy(budget int) {
	for first := true; t.err == nil && len(t.blocks) > 0; first = false {
		b := &t.blocks[0]
		row := 4 * b.size.X
		if !first && budget < row {
			return
		}
		length := min(max(budget/row, 1)*row, len(b.pixels))
		b.write(b.size.Y-len(b.pixels)/row, b.pixels[:length])
		b.pixels, budget = b.pixels[length:], max(budget, 0)-length
		if len(b.pixels) == 0 {
			b.pixels, t.blocks = nil, t.blocks[1:]
		}
	}
	if t.err == nil {
		t.target.adopt(t.clips, t.held)
		t.held = nil
		t.stop()
	}
}

// complete does all that is left, and waits for it if need be.
func (t *Transfer) complete() error {
	if t.target != nil && t.planned != nil {
		t.accept(<-t.planned)
	}
	_, err := t.Step(math.MaxInt)
	return err
}

// Cancel gives up a transfer that is not done, and frees what it took. Step then gives an error that is [context.Canceled].
func (t *Transfer) Cancel() {
	if t != nil && t.target != nil {
		t.err = fmt.Errorf("the transfer was given up: %w", context.Canceled)
		t.stop()
	}
}

func (t *Transfer) stop() {
	if t.target != nil {
		t.cancel()
		t.held.free()
		t.target.pending, t.target, t.plan = nil, nil, plan{err: t.err}
	}
}
