package gpu

import (
	"context"
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Transfer is an atlas on its way to the GPU.
type Transfer struct {
	renderer *Renderer // nil once done or stopped
	target   *Texture
	category string
	array    *TextureArray
	clips    []drawable
	bands    []band // still to copy
	err      error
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
		if c := &atlas.Clips[i]; max(c.Width, c.Height) > maxCoordinate {
			return fmt.Errorf("atlas %q: clip %q has a canvas of %dx%d, past the limit of %d px a side; make it smaller", atlas.Category, c.ID, c.Width, c.Height, maxCoordinate)
		}
	}
	atlas, err := atlas.Prepare(r.options.Preparation())
	if err != nil {
		return err
	}
	t.array.format = formatFor(r.options.Linear)
	if r.options.Mipmaps {
		if err := t.planMipmaps(atlas); err != nil {
			return err
		}
	}
	t.clips = drawables(atlas, t.array.levels)
	// A scene may also show the arrays that this and other transfers replace.
	if err = r.programs.compile(r.gl, len(r.textures)+len(r.transfers)+len(r.retired)+1, r.options.Mipmaps); err == nil {
		err = loader.Upload(deferred{t.array, &t.bands}, atlas)
	}
	if r.gl.Epoch() == 0 { // the clips keep time, and the texture will need replacing
		t.bands = nil
		return nil
	}
	return err
}

// planMipmaps lists levels 1 and up. One that left part of its layer out would
// have sprites read undefined storage.
func (t *Transfer) planMipmaps(atlas *loader.Atlas) error {
	for n, layer := range atlas.Layers {
		width, height := layer.Size()
		for i, level := range layer.Mipmaps {
			if level == nil || level.Rect.Empty() || level.Rect.Dx() < width>>(i+1) || level.Rect.Dy() < height>>(i+1) ||
				int64(len(level.Pix)) != t.array.format.Bytes(level.Rect.Dx(), level.Rect.Dy(), 1) {
				return fmt.Errorf("atlas %q: Layers[%d].Mipmaps[%d] is not half the level before it, in tight rows; leave mipmaps to Atlas.Prepare", atlas.Category, n, i)
			}
			t.array.levels = max(t.array.levels, i+2)
			t.bands = append(t.bands, band{level: i + 1, slice: layer.Index, width: level.Rect.Dx(), height: level.Rect.Dy(), pixels: level.Pix})
		}
	}
	return nil
}

// deferred is a Batch that allocates now and leaves the copying for later.
type deferred struct {
	*TextureArray
	bands *[]band
}

func (d deferred) UploadLayer(layerIndex, tileSize, gridCols, gridRows int, pixels []byte) error {
	*d.bands = append(*d.bands, band{slice: layerIndex, width: tileSize * gridCols, height: tileSize * gridRows, pixels: pixels})
	return nil
}

// Step copies up to budget bytes, and at least one row. It reports done once
// the texture shows the atlas. After an error, the transfer is over and has
// freed what it took.
func (t *Transfer) Step(budget int) (done bool, err error) {
	if t == nil || t.target == nil {
		return false, errors.New("gpu: the Transfer did not come from StartUpload or StartReplace; check their error")
	}
	budget = max(budget, 0)
	for first := true; t.renderer != nil; first = false {
		if len(t.bands) == 0 {
			t.target.adopt(t.renderer, t.array, t.clips)
			t.finish()
			break
		}
		rest := &t.bands[0]
		part, rowBytes := *rest, t.array.format.RowBytes(rest.width)
		if part.height = min(rest.height, budget/rowBytes); part.height < 1 && !first {
			return false, nil
		}
		part.height = max(part.height, 1)
		part.pixels = part.pixels[:min(part.height*rowBytes, len(part.pixels))]
		budget -= len(part.pixels)
		rest.y, rest.height, rest.pixels = rest.y+part.height, rest.height-part.height, rest.pixels[len(part.pixels):]
		if rest.height == 0 {
			t.bands = t.bands[1:]
		}
		if err := t.array.write(part); err != nil && t.array.lost() {
			t.bands = nil
		} else if err != nil {
			t.stop(fmt.Errorf("layer %d: %w", part.slice, err))
		}
	}
	return t.err == nil, t.err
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
	delete(t.renderer.transfers, t)
	t.renderer, t.target.pending, t.array, t.clips, t.bands = nil, nil, nil, nil, nil
}
