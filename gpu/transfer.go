package gpu

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Transfer is an atlas on its way to the GPU.
type Transfer struct {
	renderer *Renderer // nil once done or stopped
	target   *Texture
	category string
	array    *TextureArray
	clips    *drawables
	bands    []band // still to copy
	err      error

	arriving     <-chan loader.Fetched // the layers that come page by page; nil after the last
	stopFetching context.CancelFunc
}

func (r *Renderer) start(atlas *loader.Atlas, target *Texture) (*Transfer, error) {
	if atlas == nil {
		return nil, errors.New("gpu: the Atlas is nil; check the error from loader.Load")
	}
	if err := r.ensureObjects(); err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	t := &Transfer{renderer: r, target: target, category: atlas.Category, array: NewTextureArray(Context{gl: r.gl})}
	if err := t.plan(atlas); err != nil {
		t.array.Release()
		return nil, fmt.Errorf("gpu: %w", err)
	}
	r.transfers[t], target.pending = struct{}{}, t
	return t, nil
}

// plan allocates the array and lists what is to be copied into it.
func (t *Transfer) plan(atlas *loader.Atlas) error {
	r := t.renderer
	width, height, slices := atlas.Size()
	if err := glapi.CheckTextureSize(r.gl, width, height, slices); err != nil && r.gl.Epoch() != 0 {
		return fmt.Errorf("atlas %q: %w", atlas.Category, err)
	}
	for i := range atlas.Clips {
		if c := &atlas.Clips[i]; max(c.Width, c.Height, c.Texels().X, c.Texels().Y) > maxCoordinate {
			return fmt.Errorf("atlas %q: clip %q has a canvas of %dx%d, past the limit of %d px a side; make it smaller", atlas.Category, c.ID, c.Width, c.Height, maxCoordinate)
		}
	}
	atlas, err := atlas.Prepare(r.options.Preparation())
	if err != nil {
		return err
	}
	levels := 1
	if r.options.Mipmaps {
		levels = atlas.Levels()
	}
	moves := atlas.Motion != nil && len(atlas.Motion.Layers) > 0 && slices > 0
	if moves {
		r.sampling = movingSampling
	}
	if err = r.compile(1); err == nil {
		err = atlas.Allocate(t.array, levels)
	}
	if err == nil && moves {
		err = t.addVectors(atlas.Motion)
	}
	if err != nil && r.gl.Epoch() != 0 { // in a lost context the clips keep time, and the texture will need replacing
		return fmt.Errorf("atlas %q: %w", atlas.Category, err)
	}
	t.clips = newDrawables(atlas, levels)
	for i := range atlas.Layers {
		if layer := &atlas.Layers[i]; layer.Loaded() {
			t.add(layer)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.arriving, t.stopFetching = atlas.Fetch(ctx), cancel
	return nil
}

func (t *Transfer) add(layer *loader.Layer) {
	t.clips.add(layer)
	if !t.array.lost() {
		t.bands = append(t.bands, bandsOf(layer, t.array.levels)...)
	}
}

// Step copies up to budget bytes, and at least one row of pixels or of blocks. It
// reports done once the texture shows the atlas. It never waits: if the next image
// of an atlas loaded with [loader.PageByPage] has yet to come, it copies less or
// nothing. After an error, the transfer is over and has freed what it took.
func (t *Transfer) Step(budget int) (done bool, err error) {
	if t == nil || t.target == nil {
		return false, errors.New("gpu: the Transfer did not come from StartUpload or StartReplace; check their error")
	}
	for first := true; t.renderer != nil; {
		switch {
		case len(t.bands) > 0 && !first && budget < t.arrayOf(t.bands[0]).format.RowBytes(t.bands[0].width):
			return false, nil
		case len(t.bands) > 0:
			budget, first = max(budget, 0)-t.copyRows(budget), false
		case t.arriving == nil:
			t.target.adopt(t.renderer, t.array, t.clips.whole())
			t.finish()
		default:
			select {
			case fetched := <-t.arriving:
				t.receive(fetched)
			default:
				return false, nil
			}
		}
	}
	return t.err == nil, t.err
}

// complete does all that is left, and waits for it if need be.
func (t *Transfer) complete() error {
	for {
		if done, err := t.Step(math.MaxInt); done || err != nil {
			return err
		}
		t.receive(<-t.arriving)
	}
}

func (t *Transfer) receive(fetched loader.Fetched) {
	switch {
	case fetched.Err != nil:
		t.stop(fetched.Err)
	case fetched.Layer != nil:
		t.add(fetched.Layer)
	default: // the channel has closed
		t.arriving = nil
	}
}

func (t *Transfer) arrayOf(b band) *TextureArray {
	if b.vectors {
		return t.array.vectors
	}
	return t.array
}

// copyRows writes the start of the first band, and returns its length.
func (t *Transfer) copyRows(budget int) int {
	array := t.arrayOf(t.bands[0])
	part := t.bands[0].take(array.format, budget)
	if t.bands[0].height == 0 {
		t.bands[0] = band{} // so that its page can be freed
		t.bands = t.bands[1:]
	}
	if err := array.write(part); err != nil && array.lost() {
		t.bands = nil
	} else if err != nil {
		t.stop(fmt.Errorf("layer %d: %w", part.slice, err))
	}
	return len(part.pixels)
}

// Texture returns the texture once Step has reported done, and nil until then.
func (t *Transfer) Texture() *Texture {
	if t == nil || t.renderer != nil || t.err != nil {
		return nil
	}
	return t.target
}

// Cancel gives up a transfer that is not done, and frees what it took. Step then
// gives an error that is [context.Canceled].
func (t *Transfer) Cancel() { t.stop(fmt.Errorf("the transfer was given up: %w", context.Canceled)) }

func (t *Transfer) stop(reason error) {
	if t != nil && t.renderer != nil {
		t.err = fmt.Errorf("gpu: atlas %q: %w", t.category, reason)
		t.array.Release()
		t.finish()
	}
}

func (t *Transfer) finish() {
	t.stopFetching()
	delete(t.renderer.transfers, t)
	t.renderer, t.target.pending, t.array, t.clips, t.bands = nil, nil, nil, nil, nil
}
