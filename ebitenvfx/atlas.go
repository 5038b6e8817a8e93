package ebitenvfx

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/loader"
)

// Atlas is a loaded atlas as Ebitengine's images. It keeps none of the loaded pixels.
// The zero value has no clips until [Atlas.Replace] gives it some.
//
// Do not call Replace or Deallocate while another goroutine uses the atlas or its clips.
type Atlas struct {
	sheets []*sheet
	byID   map[string]*Clip // every handle so far, since a game may hold one that is gone for now
	listed []*Clip
}

// NewAtlas copies what is visible of each frame into Ebitengine's images. Any goroutine may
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
	if a == nil {
		return errors.New("ebitenvfx: the Atlas is nil; check the error from NewAtlas")
	}
	clips, sheets, err := convert(loaded)
	if err != nil {
		return fmt.Errorf("ebitenvfx: %w", err)
	}
	a.Deallocate()
	a.sheets = sheets
	if a.byID == nil {
		a.byID = map[string]*Clip{}
	}
	for _, clip := range clips {
		id := clip.model.ID
		if a.byID[id] == nil {
			a.byID[id] = &Clip{}
		}
		if held := a.byID[id]; held.model == nil { // of two with one id the first wins, as in the loader
			*held = clip
			a.listed = append(a.listed, held)
		}
	}
	return nil
}

// Deallocate frees the atlas's images now, rather than when it is collected. Its clips then
// draw nothing and are done, until [Atlas.Replace] brings them back.
func (a *Atlas) Deallocate() {
	if a == nil {
		return
	}
	for _, clip := range a.listed {
		*clip = Clip{}
	}
	for _, s := range a.sheets {
		s.free()
	}
	a.sheets, a.listed = nil, nil
}

// convert makes an atlas's sheets, and the clips that draw from them.
func convert(loaded *loader.Atlas) (clips []Clip, sheets []*sheet, err error) {
	if _, err := shaders(); err != nil {
		return nil, nil, err
	}
	if loaded, err = prepare(loaded); err != nil {
		return nil, nil, err
	}
	cut, err := cutOut(loaded)
	if err != nil || len(cut.clips) == 0 {
		return nil, nil, err
	}
	table := newTable(cut.clips)
	pieces := slices.Concat(cut.pieces, []*piece{table.piece})
	if sheets, err = arrange(pieces); err != nil {
		return nil, nil, fmt.Errorf("atlas %q: %w", loaded.Category, err)
	}
	for _, clip := range cut.clips {
		clips = append(clips, newClip(clip, table))
	}
	upload(pieces, sheets)
	return clips, sheets, nil
}

// prepare returns the atlas with premultiplied sRGB pixels.
func prepare(loaded *loader.Atlas) (*loader.Atlas, error) {
	switch {
	case loaded == nil:
		return nil, errors.New("the loaded atlas is nil; check the error from loader.Load, or whether loader.Watch has ended")
	case loaded.Codec != "":
		return nil, fmt.Errorf("atlas %q was loaded in %s, and Ebitengine draws no compressed images; "+
			"load it without loader.Codecs, which takes its PNG pages", loaded.Category, loaded.Codec)
	case slices.ContainsFunc(loaded.Layers, func(l loader.Layer) bool { return l.Prepared != nil && l.Prepared.Linear }):
		return nil, fmt.Errorf("atlas %q was prepared with Linear, and Ebitengine blends in sRGB; "+
			"give loader.Prepare the zero Preparation", loaded.Category)
	}
	return loaded.Prepare(loader.Preparation{})
}
