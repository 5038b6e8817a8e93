package ebitenvfx

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/loader"
)

// Atlas is a loaded atlas as Ebitengine's images. It keeps none of the loaded pixels.
// The zero value has no clips until [Atlas.Replace] gives it some.
//
// Do not call Replace or Deallocate while another goroutine uses the atlas or its clips.
type Atlas struct {
	held    *holding
	pending *Transfer
	byID    map[string]*Clip // every handle so far, since a game may hold one that is gone for now
	listed  []*Clip
}

// NewAtlas copies what is visible of each frame, with its mipmaps, into Ebitengine's images. Any goroutine may
// call it, before the game starts too.
//
// Pixels that were not prepared on loading are prepared now, on a copy. Under
// [loader.PageByPage] it waits for each image. An atlas that was loaded in a codec, or
// holds pixels prepared for a linear host, is an error: Ebitengine draws neither. So is a frame
// whose visible part, with a texel around it, is over 4096 texels a side.
func NewAtlas(loaded *loader.Atlas) (*Atlas, error) {
	a := &Atlas{}
	if err := a.Replace(loaded); err != nil {
		return nil, err
	}
	return a, nil
}

// Clip returns the clip with that id, or nil and false. A nil clip draws nothing, and stays
// nil if a later [Atlas.Replace] brings the id.
func (a *Atlas) Clip(id string) (*Clip, bool) {
	if a == nil || a.byID[id].Model() == nil {
		return nil, false
	}
	return a.byID[id], true
}

// Clips returns the clips in the atlas's order, in a slice of the caller's own. [Clip.Model] has
// each one's id.
func (a *Atlas) Clips() []*Clip {
	if a == nil {
		return nil
	}
	return slices.Clone(a.listed)
}

// Replace swaps in another atlas while effects play, and frees the old images. Clips that
// the game holds follow their ids. It fails as [NewAtlas] does, and the old atlas then stays.
func (a *Atlas) Replace(loaded *loader.Atlas) error {
	transfer, err := a.StartReplace(loaded)
	if err != nil {
		return err
	}
	return transfer.complete()
}

func (a *Atlas) adopt(clips []Clip, held *holding) {
	a.empty()
	a.held = held
	if a.byID == nil {
		a.byID = map[string]*Clip{}
	}
	for _, clip := range clips {
		id := clip.model.ID
		if a.byID[id] == nil {
			a.byID[id] = &Clip{}
		}
		if handle := a.byID[id]; handle.model == nil { // of two with one id the first wins, as in the loader
			*handle = clip
			handle.settle(held)
			a.listed = append(a.listed, handle)
		}
	}
}

// Bytes returns the memory that the atlas takes on the GPU, with its mipmaps and motion vectors. Atlases
// share images whose sides are powers of two, so those may be larger than the sum.
func (a *Atlas) Bytes() (total int64) {
	if a != nil && a.held != nil {
		for _, b := range a.held.blocks {
			total += 4 * int64(b.Dx()) * int64(b.Dy())
		}
	}
	return total
}

// Deallocate frees the atlas's images now, rather than when it is collected. Its clips then
// draw nothing and are done, until [Atlas.Replace] brings them back.
func (a *Atlas) Deallocate() {
	if a != nil {
		a.pending.Cancel()
		a.empty()
	}
}

func (a *Atlas) empty() {
	for _, clip := range a.listed {
		*clip = Clip{}
	}
	a.held.free()
	a.held, a.listed = nil, nil
}
