package workbench

import (
	"fmt"
	"maps"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// carried returns what an edit of one manifest comes to in a later one. The parts of it that were not edited follow the file.
func (key editKey) carried(value any, was, is *atlasformat.Manifest) any {
	value = key.moved(value, was, is)
	if base, theirs := key.in(was), key.in(is); key.setting.merge != nil && base != nil && theirs != nil {
		value, _ = key.setting.merge(key.moved(base, was, is), value, theirs)
	}
	return value
}

// moved keeps a pivot or an anchor on its spot, as the saved ones stay, when a bake has resized or cropped the art.
func (key editKey) moved(value any, was, is *atlasformat.Manifest) any {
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
	if layerByID(m, id) == nil {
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

// carryEdits fits the document's edits, and its steps of undo, to the manifest that is about to replace its own.
func (d *Document) carryEdits(is *atlasformat.Manifest) {
	was := d.base
	if was == nil || is == nil {
		return
	}
	d.edits = carryAll(d.edits, was, is)
	for key, value := range d.editedFrom {
		d.editedFrom[key] = key.moved(value, was, is)
	}
	for key, e := range d.editSteps {
		e.before, e.after = key.carried(e.before, was, is), key.carried(e.after, was, is)
	}
	for key, value := range d.edits {
		old, now := layerByID(was, key.id), layerByID(is, key.id)
		if t, timed := value.(timing); timed && t.durations != nil && old != nil && now != nil && old.FrameCount != now.FrameCount {
			d.ws.Notice.Complain(fmt.Errorf("%s has %d frames now, so the holds that were set on its %d are gone; hold them again",
				key.id, now.FrameCount, old.FrameCount))
		}
	}
}

// copyEdits gives a clip's edits and steps of undo to its new id.
func (d *Document) copyEdits(from, to string) {
	for _, s := range d.ws.history.steps {
		if s.item == (itemKey{document: d, id: from}) {
			s.item.id = to
		}
	}
	for _, values := range []map[editKey]any{d.edits, d.editedFrom} {
		for key, value := range maps.Clone(values) {
			if key.id == from {
				values[editKey{to, key.setting}] = value
			}
		}
	}
}

// forget drops what is kept about a clip that has left its atlas, so that none of it falls to the next of that id.
// It returns the clip's edits.
func (w *Workbench) forget(item Item) (edits map[editKey]any) {
	d := item.Document
	w.history.forget(func(s *step) bool { return s.item == item.key() })
	edits = maps.Clone(d.edits)
	maps.DeleteFunc(edits, func(key editKey, _ any) bool { return key.id != item.ID })
	maps.DeleteFunc(d.edits, func(key editKey, _ any) bool { return key.id == item.ID })
	delete(d.previous, item.ID)
	w.baker.forget(item.key())
	return edits
}
