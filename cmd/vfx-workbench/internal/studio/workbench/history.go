package workbench

import "slices"

// change is one step of undo.
type change struct {
	item          itemKey
	setting       *Setting
	before, after any
	// While saves is the document's count, undoing a first edit goes back to
	// what the file says, which may no longer be before.
	first bool
	saves int
}

type history struct{ done, undone []change }

func (h *history) forget(d *Document) {
	ofDocument := func(c change) bool { return c.item.document == d }
	h.done, h.undone = slices.DeleteFunc(h.done, ofDocument), slices.DeleteFunc(h.undone, ofDocument)
}

// each lets visit alter every step of a document.
func (h *history) each(d *Document, visit func(*change)) {
	for _, steps := range [][]change{h.done, h.undone} {
		for i := range steps {
			if steps[i].item.document == d {
				visit(&steps[i])
			}
		}
	}
}

// edit sets a value on the selected clip, as a step of undo.
func (w *Workbench) edit(s *Setting, value any) {
	item := w.Selected()
	if item.Layer == nil || s.get(item.Layer) == value {
		return
	}
	_, edited := item.Document.edits[editKey{item.ID, s}]
	c := change{item.key(), s, s.get(item.Layer), value, !edited, item.Document.saves}
	w.history = history{done: append(w.history.done, c)}
	w.put(c, c.after)
}

func (w *Workbench) put(c change, value any) {
	d, key := c.item.document, editKey{c.item.id, c.setting}
	base := layerByID(d.base, key.id)
	if base == nil {
		delete(d.edits, key) // the layer has left the manifest
		return
	}
	if !d.Dirty() {
		d.editedOn = d.loaded.Manifest
	}
	if _, edited := d.edits[key]; !edited {
		d.editedFrom[key] = c.setting.get(base)
	}
	if d.edits[key] = value; c.setting.get(base) == value {
		delete(d.edits, key)
	}
	if c.setting == Alpha {
		d.prepared = nil
	}
	w.rebuild(d)
	w.Select(Item{Document: d, ID: key.id})
}

func (w *Workbench) undo() {
	if h := &w.history; len(h.done) > 0 {
		c := h.done[len(h.done)-1]
		h.done, h.undone = h.done[:len(h.done)-1], append(h.undone, c)
		if d := c.item.document; c.first && c.saves == d.saves && layerByID(d.base, c.item.id) != nil {
			c.before = c.setting.get(layerByID(d.base, c.item.id))
		}
		w.put(c, c.before)
	}
}

func (w *Workbench) redo() {
	if h := &w.history; len(h.undone) > 0 {
		c := h.undone[len(h.undone)-1]
		h.undone, h.done = h.undone[:len(h.undone)-1], append(h.done, c)
		w.put(c, c.after)
	}
}

// revert gives the selected clip the file's values again, as steps of undo.
func (w *Workbench) revert() {
	item := w.Selected()
	for _, s := range []*Setting{rate, LoopMode, Direction, Blend, Filter, Alpha, pivot, anchors, dismissed} {
		if _, edited := item.Document.edits[editKey{item.ID, s}]; edited {
			w.edit(s, s.get(layerByID(item.Document.base, item.ID)))
			delete(item.Document.edits, editKey{item.ID, s}) // the file may have come to agree with it
		}
	}
}

// discard drops a document's edits, and their steps of undo.
func (w *Workbench) discard(d *Document) {
	w.history.forget(d)
	clear(d.edits)
	d.prepared, d.download = nil, nil
	w.rebuild(d)
}
