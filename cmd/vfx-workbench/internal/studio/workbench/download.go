package workbench

import (
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// download is a manifest that was saved in a browser, and has yet to be copied
// over the atlas's own. Until then its values stay among the document's edits.
type download struct {
	manifest *atlasformat.Manifest
	edits    map[editKey]any // those in it that the atlas's file still lacks
	stale    bool            // the file has changed in another way, so it must be made again
}

// Awaited returns the names of the manifests that were downloaded, and have not
// been seen to replace the atlas's own.
func (w *Workbench) Awaited() (names []string) {
	for _, d := range w.Documents {
		if d.download != nil && d.Unsaved() && !d.Dirty() {
			names = append(names, d.Entry.Name)
		}
	}
	return names
}

// download hands over a document's manifest with its edits. That overwrites
// nothing, so only a value that both sides changed needs a question first.
func (w *Workbench) download(d *Document, agreed bool) error {
	if conflict := d.conflictWith(d.base); !agreed && len(conflict.clashes) > 0 {
		return conflict
	}
	data, err := d.edited.Marshal()
	if err != nil {
		return err
	}
	w.Platform.Download(d.Entry.Name, data)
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
func (w *Workbench) noticeDownload(d *Document, onDisk *atlasformat.Manifest) {
	sent := d.download
	if sent == nil || onDisk == nil || sameManifest(d.base, onDisk) {
		return
	}
	awaited := len(sent.edits) > 0
	for key, value := range sent.edits {
		if key.in(onDisk) != key.in(sent.manifest) {
			continue
		}
		if current, edited := d.edits[key]; current == value {
			delete(d.edits, key)
		} else if !edited && key.in(d.base) != nil { // it was undone since, and stays undone
			d.edits[key] = key.in(d.base)
		}
		delete(sent.edits, key)
		d.editedFrom[key] = key.in(onDisk)
		d.saves++
	}
	if sent.stale = true; len(sent.edits) == 0 {
		d.download = nil
	}
	switch {
	case awaited && d.download == nil:
		w.say(d.Entry.Name + " now has the edits that you downloaded.")
	case awaited && d.Dirty():
		w.say(d.Entry.Name + " has changed on disk, and lacks the edits that you downloaded. They are kept here: save again.")
	}
}

// saySaved reports where these documents' edits went.
func (w *Workbench) saySaved(saved ...*Document) {
	var names []string
	for _, d := range saved {
		names = append(names, d.Entry.Name)
	}
	if w.Platform.Download == nil {
		w.say("Saved " + strings.Join(names, ", "))
		return
	}
	folder := "the atlas's folder"
	if w.Location != "" && path.Ext(w.Location) == "" {
		folder = fmt.Sprintf("the atlas's folder, %q", w.Location)
	}
	w.say(fmt.Sprintf("Downloaded %s. A page cannot change your atlas: copy the download over the file of that name in %s.",
		strings.Join(names, ", "), folder))
}
