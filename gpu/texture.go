package gpu

import (
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/loader"
)

// Texture is an atlas on the GPU. It keeps none of the atlas's pixels in memory.
type Texture struct {
	renderer *Renderer // nil once released
	array    *TextureArray
	clips    map[string]*clipState
	listed   []Clip    // in the atlas's order
	pending  *Transfer // the replacement under way, if any
}

// Upload copies an atlas to the GPU. Pixels that were not prepared on loading
// are prepared now, on a copy. For an atlas that was loaded with
// [loader.PageByPage] it waits for each image, so in a browser's callback use
// StartUpload instead.
func (r *Renderer) Upload(atlas *loader.Atlas) (*Texture, error) {
	transfer, err := r.StartUpload(atlas)
	if err != nil {
		return nil, err
	}
	err = transfer.complete()
	return transfer.Texture(), err
}

// StartUpload is like Upload, but only allocates. The copying is left to the
// [Transfer], to be spread over frames.
func (r *Renderer) StartUpload(atlas *loader.Atlas) (*Transfer, error) {
	if r.released() {
		return nil, errRendererReleased
	}
	return r.start(atlas, &Texture{clips: map[string]*clipState{}})
}

// Clip returns a handle to the clip with that id.
func (t *Texture) Clip(id string) (Clip, bool) {
	if t != nil {
		if state := t.clips[id]; state != nil && state.model != nil {
			return Clip{state}, true
		}
	}
	return Clip{}, false
}

// Clips returns a handle to each clip, in the atlas's order. [Clip.Model] has its id.
func (t *Texture) Clips() []Clip {
	if t == nil {
		return nil
	}
	return slices.Clone(t.listed)
}

// Bytes returns the memory that the texture takes on the GPU, mipmaps and motion vectors included.
func (t *Texture) Bytes() (total int64) {
	if t.ID() != 0 {
		for level, a := 0, t.array; level < a.levels; level++ {
			total += a.format.Bytes(a.width>>level, a.height>>level, a.slices)
		}
		if v := t.array.vectors; v != nil {
			total += v.format.Bytes(v.width, v.height, v.slices)
		}
	}
	return total
}

// ID returns the GL name of its GL_TEXTURE_2D_ARRAY, for shaders of your own, or 0 if it
// has none. The texels are premultiplied. Replace makes a new array, so ask each frame.
func (t *Texture) ID() uint32 {
	if t == nil || t.array == nil {
		return 0
	}
	return t.array.id
}

// Replace swaps in another atlas while effects play. If it fails, the old atlas
// stays. Both are on the GPU until it returns.
func (t *Texture) Replace(atlas *loader.Atlas) error {
	transfer, err := t.StartReplace(atlas)
	if err == nil {
		err = transfer.complete()
	}
	return err
}

// StartReplace is like Replace, spread over frames: the old atlas plays until
// the [Transfer] is done. An earlier one that is not is cancelled first, to
// make room, even if this one then fails.
func (t *Texture) StartReplace(atlas *loader.Atlas) (*Transfer, error) {
	if t == nil || t.renderer == nil {
		return nil, fmt.Errorf("gpu: the Texture was %w, or did not come from Upload", ErrReleased)
	}
	t.pending.Cancel()
	return t.renderer.start(atlas, t)
}

// NeedsReplace reports that the texture's pixels went with a lost WebGL context,
// and that the context is back. Its clips draw nothing until it is given an
// atlas again, so ask in each frame:
//
//	if texture.NeedsReplace() {
//		err = texture.Replace(atlas)
//	}
//
// It is false while a [Transfer] is under way, and always on the desktop.
func (t *Texture) NeedsReplace() bool {
	return t != nil && t.renderer != nil && t.pending == nil && t.array.lost() && t.renderer.gl.Epoch() != 0
}

// adopt makes the texture show a filled array.
func (t *Texture) adopt(r *Renderer, array *TextureArray, clips []drawable) {
	t.empty()
	t.renderer, t.array = r, array
	r.textures[t] = struct{}{}
	for _, clip := range clips {
		id := clip.model.ID
		if t.clips[id] == nil {
			t.clips[id] = &clipState{texture: t, id: id}
		}
		if t.clips[id].model == nil { // of two with one id the first wins, as in Atlas.Clip
			t.clips[id].drawable = clip
			t.listed = append(t.listed, Clip{t.clips[id]})
		}
	}
}

// empty drops the array and the clips, but keeps their handles.
func (t *Texture) empty() {
	for _, state := range t.clips {
		state.drawable = drawable{}
	}
	if t.array != nil {
		t.renderer.retire(t.array.Release)
	}
	t.array, t.listed = nil, nil
}

// Release frees the texture. Drawing its clips is then an error. Calling it
// again does nothing.
func (t *Texture) Release() {
	if t == nil || t.renderer == nil {
		return
	}
	t.pending.stop(ErrReleased)
	t.empty()
	delete(t.renderer.textures, t)
	t.renderer, t.clips = nil, nil
}
