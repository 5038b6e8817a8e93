package gpu

import (
	"cmp"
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
	moves := atlas.Motion != nil && len(atlas.Motion.Layers) > 0 && slices > 0
	r.expect(t.target, moves)
	atlas, err := atlas.Prepare(r.options.Preparation())
	if err != nil {
		return err
	}
	levels := 1
	if r.options.Mipmaps {
		levels = atlas.Levels()
	}
	err = atlas.Allocate(t.array, levels)
	if err == nil && moves {
		err = t.addVectors(atlas.Motion)
	}
	if err != nil && r.gl.Epoch() != 0 { // in a lost context the clips keep time, and the texture will need replacing
		return fmt.Errorf("atlas %q: %w", atlas.Category, err)
	}
	t.clips = newDrawables(atlas, levels, r.options.Linear)
	for i := range atlas.Layers {
		if layer := &atlas.Layers[i]; layer.Loaded() {
			t.add(layer)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.arriving, t.stopFetching = atlas.Fetch(ctx), cancel
	return nil
}

// expect has the driver start on the shaders that are needed once a texture shows its new atlas.
func (r *Renderer) expect(target *Texture, moves bool) {
	atlases := len(r.textures)
	for t := range r.transfers {
		if t.target.renderer == nil {
			atlases++
		}
	}
	if target.renderer == nil {
		atlases++
	}
	r.demand.units = max(r.demand.units, unitsFor(atlases))
	if moves {
		r.demand.sampling = movingSampling
	}
	r.link()
}

func (t *Transfer) add(layer *loader.Layer) {
	t.clips.add(layer)
	if !t.array.lost() {
		t.bands = append(t.bands, bandsOf(layer, t.array.levels)...)
	}
}

// Step copies up to budget bytes, and at least one row of pixels or of blocks. In WebGL it copies at least one
// level of an image in blocks. It reports done once the texture shows the atlas. It never waits, for the driver to
// compile a shader or for the next image of an atlas loaded with [loader.PageByPage]. After an error, the
// transfer is over and has freed what it took.
func (t *Transfer) Step(budget int) (done bool, err error) {
	if t == nil || t.target == nil {
		return false, errors.New("gpu: the Transfer did not come from StartUpload or StartReplace; check their error")
	}
	if t.renderer != nil && t.copy(budget) && !t.renderer.linking() {
		t.show()
	}
	return t.renderer == nil && t.err == nil, t.err
}

// complete does all that is left, and waits for it if need be.
func (t *Transfer) complete() error {
	for t.renderer != nil {
		if t.copy(math.MaxInt) {
			t.show()
		} else if t.renderer != nil {
			t.receive(<-t.arriving)
		}
	}
	return t.err
}

// copy takes the layers that have come, and writes up to that many bytes. It reports whether all is written.
func (t *Transfer) copy(budget int) bool {
	for first := true; t.renderer != nil; {
		switch {
		case len(t.bands) > 0 && !first:
			return false
		case len(t.bands) > 0:
			glapi.Unpacking(t.renderer.gl, func() { budget = t.copyBands(max(budget, 0)) })
			first = len(t.bands) == 0 && budget > 0
		case t.arriving == nil:
			return true
		default:
			select {
			case fetched := <-t.arriving:
				t.receive(fetched)
			default:
				return false
			}
		}
	}
	return false
}

// show hands the array to the texture. Only here is GL asked for errors, since a browser has to wait for
// the answer. Any other than a lack of memory is the host's: each band was checked before it was written.
func (t *Transfer) show() {
	r := t.renderer
	if glapi.RanOutOfMemory(r.gl) {
		t.stop(glapi.ErrOutOfMemory)
	} else if err := cmp.Or(r.ensureObjects(), r.finishShaders()); err != nil {
		t.stop(err)
	} else {
		t.target.adopt(r, t.array, t.clips.whole())
		t.finish()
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

// copyBands writes the least part of a band, and then as much more as the budget holds. It returns what is left of that.
func (t *Transfer) copyBands(budget int) int {
	for first := true; len(t.bands) > 0; first = false {
		next, array := &t.bands[0], t.arrayOf(t.bands[0])
		least := array.format.RowBytes(next.width)
		if next.compressed && !t.renderer.gl.Desktop() {
			least = len(next.pixels) // on Direct3D, a browser reads a slice back to change a part of it
		}
		if !first && budget < least {
			break
		}
		part := next.take(array.format, max(budget, least))
		budget -= len(part.pixels)
		if next.height == 0 {
			*next = band{} // so that its page can be freed
			t.bands = t.bands[1:]
		}
		switch err := array.check(part); {
		case err == nil:
			array.send(part)
		case array.lost():
			t.bands = nil
		default:
			t.stop(fmt.Errorf("layer %d: %w", part.slice, err))
		}
	}
	return budget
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
