package workbench

import (
	"fmt"
	"maps"
	"path"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// download is a manifest that was saved in a browser, and has yet to be copied
// over the atlas's own. Until then its values stay among the document's edits.
type download struct {
	manifest *atlasformat.Manifest
	edits    map[editKey]any // those in it that the atlas's file still lacks
	stale    bool            // the file has changed in another way, so it must be made again
}

// Awaited lists the manifests that were downloaded, and have not been seen to replace the atlas's own.
func (ds Documents) Awaited() string {
	return ds.Where(func(d *Document) bool { return d.download != nil && d.Unsaved() && !d.Dirty() }).Names()
}

// handOver downloads the document's manifest with its edits. That overwrites
// nothing, so only a value that both sides changed needs a question first.
func (d *Document) handOver(agreed bool) error {
	if conflict := d.conflictWith(d.base); !agreed && len(conflict.clashes) > 0 {
		return conflict
	}
	data, err := d.edited.Marshal()
	if err != nil {
		return err
	}
	d.ws.Platform.Download(d.Entry.Name, data)
	for key := range d.edits {
		if value := key.in(d.base); value != nil {
			d.editedFrom[key] = value
		} else {
			delete(d.edits, key) // its layer has left the file
		}
	}
	d.download = &download{manifest: d.edited, edits: maps.Clone(d.edits)}
	return nil
}

// noticeDownload compares the manifest that has appeared on disk with the last
// download. Edits that have reached the file are saved, and the rest stay.
func (d *Document) noticeDownload(onDisk *atlasformat.Manifest) {
	sent := d.download
	if sent == nil || onDisk == nil || sameManifest(d.base, onDisk) {
		return
	}
	awaited := len(sent.edits) > 0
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
		d.editedFrom[key] = key.in(onDisk)
		d.markSaved()
	}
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

// saySaved reports where these documents' edits went.
func (ws *workspace) saySaved(saved Documents) {
	if ws.Platform.hasDisk() {
		ws.Notice.say("Saved " + saved.Names())
		return
	}
	folder := "the atlas's folder"
	if ws.Location != "" && path.Ext(ws.Location) == "" {
		folder = fmt.Sprintf("the atlas's folder, %q", ws.Location)
	}
	ws.Notice.say(fmt.Sprintf("Downloaded %s. A page cannot change your atlas: copy the download over the file of that name in %s.",
		saved.Names(), folder))
}
