package loader

import (
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Only loads just the clips with those ids. It fetches only the images that they
// lie on, and numbers those slices from 0, so the array has no room for the rest.
// An id that the atlas lacks is an error. With no ids at all, the atlas is empty.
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
	var clips []atlasformat.Clip
	var frames, fields []*atlasformat.Frame
	for _, clip := range a.Clips {
		if !missing[clip.ID] {
			continue
		}
		delete(missing, clip.ID)
		clip.Frames = slices.Clone(clip.Frames)
		for i := range clip.Frames {
			frames = append(frames, &clip.Frames[i])
		}
		if m := clip.Motion; m != nil {
			clip.Motion = &atlasformat.Motion{Range: m.Range, Fields: slices.Clone(m.Fields)}
			for i := range m.Fields {
				fields = append(fields, &clip.Motion.Fields[i].Frame)
			}
		}
		clips = append(clips, clip)
	}
	if i := slices.IndexFunc(ids, func(id string) bool { return missing[id] }); i >= 0 {
		return nil, fmt.Errorf("%s has no clip %q for loader.Only; choose from %s", a.File, ids[i], a.someClipIDs())
	}
	part := a.keepLayersOf(frames)
	part.Clips, part.Motion = clips, nil
	if fields != nil {
		part.Motion = a.Motion.keepLayersOf(fields)
	}
	return part, nil
}

// keepLayersOf returns a with only the layers that those frames lie on, and moves the frames to their new slices.
func (a *Atlas) keepLayersOf(frames []*atlasformat.Frame) *Atlas {
	part, used := *a, map[int]int{} // from an old slice to its new one
	part.Layers, part.listedAt = nil, []int{}
	for _, frame := range frames {
		used[frame.Layer] = 0
	}
	for i, l := range a.Layers {
		if _, ok := used[l.Index]; ok {
			used[l.Index] = len(part.Layers)
			l.Index = len(part.Layers)
			part.Layers, part.listedAt = append(part.Layers, l), append(part.listedAt, a.positionOf(i))
		}
	}
	for _, frame := range frames {
		frame.Layer = used[frame.Layer]
	}
	return &part
}

// positionOf returns where the file lists layer i.
func (a *Atlas) positionOf(i int) int {
	if a.listedAt != nil {
		return a.listedAt[i]
	}
	return i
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
