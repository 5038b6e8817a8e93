// Package shelf keeps what a renderer has uploaded for its sets of effects. Packages gpu and ebitenvfx
// differ only in how they upload and draw.
package shelf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Upload is an atlas on a renderer, or on its way there. C is that renderer's clip.
type Upload[C any] interface {
	// Step copies up to budget bytes, and never waits. Complete does all that is left.
	Step(budget int) (done bool, err error)
	Complete() error
	Clip(id string) (C, bool)
	Release()
}

// Shelf holds each atlas once, for as long as a set needs it.
type Shelf[C, R any] struct {
	Start func(*loader.Atlas) (Upload[C], error)
	Ramps[R]

	sets    []*heldSet
	atlases []*heldAtlas[C]
	clips   map[*effect.Style]C // that have been looked up since Begin
}

type heldSet struct {
	*effect.Set
	atlases  []*loader.Atlas
	released bool
}

type heldAtlas[C any] struct {
	*loader.Atlas
	Upload[C]
	done bool
}

func (s *Shelf[C, R]) find(set *effect.Set) *heldSet {
	if i := slices.IndexFunc(s.sets, func(h *heldSet) bool { return h.Set == set }); i >= 0 {
		return s.sets[i]
	}
	return nil
}

func (s *Shelf[C, R]) held(atlas *loader.Atlas) *heldAtlas[C] {
	if i := slices.IndexFunc(s.atlases, func(h *heldAtlas[C]) bool { return h.Atlas == atlas }); i >= 0 {
		return s.atlases[i]
	}
	return nil
}

// Step uploads up to budget bytes of a set, one atlas at a time. After an error the set is not held.
func (s *Shelf[C, R]) Step(set *effect.Set, budget int) (done bool, err error) {
	return s.upload(set, func(u Upload[C]) (bool, error) { return u.Step(budget) }, false)
}

// Upload uploads all of it.
func (s *Shelf[C, R]) Upload(set *effect.Set) error {
	_, err := s.upload(set, func(u Upload[C]) (bool, error) { return true, u.Complete() }, true)
	return err
}

func (s *Shelf[C, R]) upload(set *effect.Set, work func(Upload[C]) (bool, error), whole bool) (done bool, err error) {
	if set == nil {
		return false, errors.New("the Set is nil; check the error from effect.Load or effect.Watch")
	}
	h := s.find(set)
	if h == nil {
		h = &heldSet{Set: set}
		s.sets = append(s.sets, h)
	}
	h.atlases, h.released = set.Atlases(), false
	defer s.sweep()
	for _, atlas := range h.atlases {
		a := s.held(atlas)
		if a != nil && a.done {
			continue
		}
		if a == nil {
			a = &heldAtlas[C]{Atlas: atlas}
			if a.Upload, err = s.Start(atlas); err != nil {
				h.released = true
				return false, err
			}
			s.atlases = append(s.atlases, a)
		}
		if a.done, err = work(a.Upload); err != nil {
			a.Release()
			h.released, s.atlases = true, slices.DeleteFunc(s.atlases, func(other *heldAtlas[C]) bool { return other == a })
			return false, err
		}
		if !whole {
			return false, nil
		}
	}
	return true, nil
}

// Replace uploads a newer set, and gives its content to the one that the game holds.
func (s *Shelf[C, R]) Replace(set, newer *effect.Set) error {
	if s.find(set) == nil {
		return errors.New("the set to be replaced has not been uploaded; give the one that you play first, and the newer second")
	}
	if err := s.Upload(newer); err != nil || set == newer {
		return err
	}
	set.Replace(newer)
	s.find(set).atlases = set.Atlases()
	s.Release(newer)
	return nil
}

// Release lets go of a set, once its effects have finished.
func (s *Shelf[C, R]) Release(set *effect.Set) {
	if h := s.find(set); h != nil {
		h.released = true
		s.sweep()
	}
}

func (s *Shelf[C, R]) sweep() {
	s.sets = slices.DeleteFunc(s.sets, func(h *heldSet) bool { return h.released && !h.Playing() })
	s.atlases = slices.DeleteFunc(s.atlases, func(a *heldAtlas[C]) bool {
		needed := slices.ContainsFunc(s.sets, func(h *heldSet) bool { return slices.Contains(h.atlases, a.Atlas) })
		if !needed {
			a.Release()
		}
		return !needed
	})
	if len(s.sets) == 0 {
		s.trim(0)
	}
}

// Uploads visits those that are done.
func (s *Shelf[C, R]) Uploads(visit func(*loader.Atlas, Upload[C])) {
	for _, a := range s.atlases {
		if a.done {
			visit(a.Atlas, a.Upload)
		}
	}
}

// Named returns a clip of the atlas of that category, from the set that was uploaded last.
func (s *Shelf[C, R]) Named(category, id string) (clip C, ok bool) {
	for _, a := range slices.Backward(s.atlases) {
		if a.done && a.Category == category {
			return a.Upload.Clip(id)
		}
	}
	return clip, false
}

// Begin starts on a player; see [Ramps.Begin].
func (s *Shelf[C, R]) Begin(waiting bool) {
	if s.clips == nil {
		s.clips = map[*effect.Style]C{}
	}
	clear(s.clips)
	s.Ramps.Begin(waiting)
	if slices.ContainsFunc(s.sets, func(h *heldSet) bool { return h.released }) {
		s.sweep()
	}
}

// Clip returns the renderer's clip for a particle.
func (s *Shelf[C, R]) Clip(style *effect.Style) (C, error) {
	clip, ok := s.clips[style]
	if !ok {
		if a := s.held(style.Atlas); a != nil && a.done {
			clip, ok = a.Upload.Clip(style.Clip.ID)
		}
		if !ok {
			return clip, fmt.Errorf("an effect plays %s/%s, whose set has not been uploaded; call Effects.Upload first", style.Atlas.Category, style.Clip.ID)
		}
		s.clips[style] = clip
	}
	return clip, nil
}
