package workbench

import (
	"fmt"
	"maps"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// carried returns what a value of one manifest comes to in a later one. A bake may have resized or
// cropped the art, and a pivot or an anchor must stay on its spot, as the saved ones do.
func (key editKey) carried(value any, was, is *atlasformat.Manifest) any {
	if key.setting != pivot && key.setting != anchors {
		return value
	}
	from, known := canvasOf(was, key.id)
	to, stillKnown := canvasOf(is, key.id)
	if !known || !stillKnown || from == to {
		return value
	}
	var l atlasformat.Layer
	key.setting.set(&l, value)
	bake.MovePlaces(&l, from, to)
	return key.setting.get(&l)
}

// canvasOf returns where a source frame lies in a layer's tile, if that is recorded.
func canvasOf(m *atlasformat.Manifest, id string) (box provenance.Box, known bool) {
	if m == nil || layerByID(m, id) == nil {
		return box, false
	}
	record, err := provenance.Of(layerByID(m, id))
	return record.Canvas, err == nil && record.Canvas[2] > 0 && record.Canvas[3] > 0
}

func carryAll(values map[editKey]any, was, is *atlasformat.Manifest) map[editKey]any {
	all := make(map[editKey]any, len(values))
	for key, value := range values {
		all[key] = key.carried(value, was, is)
	}
	return all
}

// carryEdits fits a document's edits, and its steps of undo, to the manifest that is about to replace its own.
func (w *Workbench) carryEdits(d *Document, is *atlasformat.Manifest) {
	was := d.base
	if was == nil || is == nil {
		return
	}
	d.edits, d.editedFrom = carryAll(d.edits, was, is), carryAll(d.editedFrom, was, is)
	w.history.each(d, func(c *change) {
		key := editKey{c.item.id, c.setting}
		c.before, c.after = key.carried(c.before, was, is), key.carried(c.after, was, is)
	})
	for key, value := range d.edits {
		old, now := layerByID(was, key.id), layerByID(is, key.id)
		if t, timed := value.(timing); timed && t.durations != "" && old != nil && now != nil && old.FrameCount != now.FrameCount {
			w.Complain(fmt.Errorf("%s has %d frames now, so the holds that were set on its %d are gone; hold them again",
				key.id, now.FrameCount, old.FrameCount))
		}
	}
}

// followRename keeps a clip's edits and steps of undo with it under its new id.
func (w *Workbench) followRename(item Item, id string) {
	d := item.Document
	w.history.each(d, func(c *change) {
		if c.item.id == item.ID {
			c.item.id = id
		}
	})
	for _, values := range []map[editKey]any{d.edits, d.editedFrom} {
		for key, value := range maps.Clone(values) {
			if key.id == item.ID {
				values[editKey{id, key.setting}] = value
			}
		}
	}
	w.forget(item)
}

// forget drops what is kept about a clip that has left its atlas, so that none of it falls to the next of that id.
func (w *Workbench) forget(item Item) {
	d, h := item.Document, &w.history
	ofClip := func(c change) bool { return c.item == item.key() }
	h.done, h.undone = slices.DeleteFunc(h.done, ofClip), slices.DeleteFunc(h.undone, ofClip)
	maps.DeleteFunc(d.edits, func(key editKey, _ any) bool { return key.id == item.ID })
	delete(d.previous, item.ID)
	delete(w.forms, item.key())
}
