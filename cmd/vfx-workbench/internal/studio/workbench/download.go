package workbench

import (
	"maps"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// download is a manifest that was saved in a browser, and has yet to be copied
// over the atlas's own. Until then its values stay among the document's edits.
type download struct {
	manifest *atlasformat.Manifest
	edits    map[editKey]any // those in it that the atlas's file still lacks
	stale    bool            // the file has changed in another way, so it must be made again
}

func (d *Document) await(data []byte) {
	for key := range d.edits {
		if value := key.in(d.base); value != nil {
			d.editedFrom[key] = value
		} else {
			delete(d.edits, key) // its layer has left the file
		}
	}
	sent, _ := atlasformat.Parse(data) // Marshal has checked it
	d.download = &download{manifest: sent, edits: maps.Clone(d.edits)}
}

// noticeDownload compares the manifest that has appeared on disk with the last
// download. Edits that have reached the file are saved, and the rest stay.
func (d *Document) noticeDownload(onDisk *atlasformat.Manifest) {
	sent := d.download
	if sent == nil || onDisk == nil || sameManifest(d.base, onDisk) {
		return
	}
	if sameManifest(onDisk, d.editedOn) { // the download was made from it, before it had loaded here
		sent.edits = carryAll(sent.edits, d.base, onDisk)
		return
	}
	if sameManifest(onDisk, sent.manifest) {
		d.editedOn = onDisk
	}
	awaited, arrived := len(sent.edits) > 0, map[editKey]any{}
	for key, value := range sent.edits {
		if !sameValue(key.in(onDisk), key.in(sent.manifest)) {
			continue
		}
		if current, edited := d.edits[key]; sameValue(current, value) {
			delete(d.edits, key)
		} else if !edited && key.in(d.base) != nil { // it was undone since, and stays undone
			d.edits[key] = key.in(d.base)
		}
		delete(sent.edits, key)
		d.editedFrom[key], arrived[key] = key.in(onDisk), value
		d.markSaved()
	}
	d.base = applyEdits(d.base, arrived) // or later edits and undo would follow these as somebody else's changes
	sent.stale = true
	if len(sent.edits) == 0 {
		d.download = nil
	}
	switch {
	case awaited && d.download == nil:
		d.ws.Notice.say(d.Entry.Name + " now has the edits that you downloaded.")
	case awaited && d.Dirty():
		d.ws.Notice.say(d.Entry.Name + " has changed on disk, and lacks the edits that you downloaded. They are kept here: save again.")
	}
}
