package workbench

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// editKey names one value that differs from the loaded manifest's. Edits are
// kept so, and not as a whole manifest, so that they outlive a reload.
type editKey struct {
	id      string
	setting *Setting
}

func applyEdits(base *atlasformat.Manifest, edits map[editKey]any) *atlasformat.Manifest {
	m := *base
	m.Layers = slices.Clone(base.Layers)
	for key, value := range edits {
		if l := layerByID(&m, key.id); l != nil {
			key.setting.set(l, value)
		}
	}
	for key := range edits {
		// A clip that time now moves needs a rate.
		if l := layerByID(&m, key.id); l != nil && l.LoopMode != atlasformat.Parameterized && l.FrameCount > 1 && Rate(l) == 0 {
			l.FPS = sheet.DefaultFPS
		}
	}
	return &m
}

func layerByID(m *atlasformat.Manifest, id string) *atlasformat.Layer {
	if m == nil {
		return nil
	}
	if i := slices.IndexFunc(m.Layers, func(l atlasformat.Layer) bool { return l.ComponentID == id }); i >= 0 {
		return &m.Layers[i]
	}
	return nil
}

// Edited reports whether an item has unsaved edits.
func (i Item) Edited() bool {
	if f := i.Effects; f != nil {
		return f.differs && !i.Effect().Same(f.loaded.Effect(i.ID))
	} else if i.Document == nil {
		return false
	}
	for key := range i.Document.edits {
		if key.id == i.ID {
			return i.Document.Unsaved()
		}
	}
	return false
}

// edit is a step of undo that gave a setting another value.
type edit struct {
	setting       *Setting
	before, after any
	// Until the next save, undoing a setting's first edit goes back to what the file says, which may no longer be before.
	first bool
}

func (e *edit) redo(item itemKey) { item.document.put(editKey{item.id, e.setting}, e.after) }

func (e *edit) undo(item itemKey) {
	key, value := editKey{item.id, e.setting}, e.before
	if e.first {
		value = key.in(item.document.base)
	}
	item.document.put(key, value)
}

// edit sets one of the clip's values, as a step of undo.
func (i Item) edit(s *Setting, value any) {
	if i.Layer != nil && !sameValue(s.get(i.Layer), value) {
		_, edited := i.Document.edits[editKey{i.ID, s}]
		i.Document.ws.history.do(&step{change: &edit{s, s.get(i.Layer), value, !edited}, item: i.key()})
	}
}

// revert gives the clip the file's values again, as steps of undo.
func (i Item) revert() {
	for _, s := range []*Setting{rate, LoopMode, Direction, Blend, Filter, Alpha, pivot, anchors, dismissed, ownShipping} {
		key := editKey{i.ID, s}
		if _, edited := i.Document.edits[key]; edited {
			i.edit(s, key.in(i.Document.base))
			delete(i.Document.edits, key) // the file may have come to agree with it
		}
	}
}

func (d *Document) put(key editKey, value any) {
	inFile := key.in(d.base)
	if inFile == nil {
		delete(d.edits, key) // the layer has left the manifest
		return
	}
	if !d.Dirty() {
		d.editedOn = d.loaded.Manifest
	}
	if _, edited := d.edits[key]; !edited {
		d.editedFrom[key] = inFile
	}
	d.edits[key] = value
	if sameValue(value, inFile) {
		delete(d.edits, key)
	}
	if key.setting == Alpha {
		d.prepared.reset()
	}
	d.rebuild()
}

// editSteps yields the document's edits that are in the history.
func (d *Document) editSteps(yield func(editKey, *edit) bool) {
	for _, s := range d.ws.history.steps {
		if e, isEdit := s.change.(*edit); isEdit && s.item.document == d && !yield(editKey{s.item.id, e.setting}, e) {
			return
		}
	}
}

// markSaved notes that the file no longer has the values that the first edits replaced.
func (d *Document) markSaved() {
	for _, e := range d.editSteps {
		e.first = false
	}
}

func (d *Document) forgetSteps() {
	d.ws.history.forget(func(s *step) bool { return s.item.document == d })
}

// discard drops the document's edits, and their steps of undo.
func (d *Document) discard() {
	d.forgetSteps()
	clear(d.edits)
	d.download = nil
	d.prepared.reset()
	d.rebuild()
}
