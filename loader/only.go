package loader

import (
	"fmt"
	"slices"
)

// Only loads just the clips with those ids. It fetches only the images that they
// lie on, and numbers those slices from 0, so the array has no room for the rest.
// An id that the atlas lacks is an error.
//
// [Atlas.Manifest] and [Atlas.Sheet] still describe the whole file.
func Only(ids ...string) Option {
	ids = append([]string{}, ids...)
	return func(o *options) { o.only = ids }
}

// only returns the part of a described atlas that those clips need, and leaves a
// unchanged. No list at all means every clip.
func (a *Atlas) only(ids []string) (*Atlas, error) {
	if ids == nil {
		return a, nil
	}
	missing := make(map[string]bool, len(ids))
	for _, id := range ids {
		missing[id] = true
	}
	part, used := *a, map[int]int{} // from an old slice to its new one
	part.Clips, part.Layers, part.listedAt = nil, nil, []int{}
	for _, clip := range a.Clips {
		if missing[clip.ID] {
			delete(missing, clip.ID)
			clip.Frames = slices.Clone(clip.Frames)
			part.Clips = append(part.Clips, clip)
			for _, frame := range clip.Frames {
				used[frame.Layer] = 0
			}
		}
	}
	if i := slices.IndexFunc(ids, func(id string) bool { return missing[id] }); i >= 0 {
		return nil, fmt.Errorf("%s has no clip %q for loader.Only; choose from %s", a.File, ids[i], a.someClipIDs())
	}
	for i, l := range a.Layers {
		if _, ok := used[l.Index]; ok {
			used[l.Index] = len(part.Layers)
			l.Index = len(part.Layers)
			part.Layers, part.listedAt = append(part.Layers, l), append(part.listedAt, i)
		}
	}
	for _, clip := range part.Clips {
		for i := range clip.Frames {
			clip.Frames[i].Layer = used[clip.Frames[i].Layer]
		}
	}
	return &part, nil
}

// lists reports whether the image at that position of the file is one of the layers.
func (a *Atlas) lists(position int) bool {
	_, found := slices.BinarySearch(a.listedAt, position)
	return found || a.listedAt == nil
}

func (a *Atlas) someClipIDs() string {
	const most = 10
	var ids []string
	for _, clip := range a.Clips[:min(len(a.Clips), most)] {
		ids = append(ids, clip.ID)
	}
	if rest := len(a.Clips) - most; rest > 0 {
		return fmt.Sprintf("%.80q and %d more", ids, rest)
	}
	return fmt.Sprintf("%.80q", ids)
}
