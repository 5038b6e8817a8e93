package workbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// afterAsking runs next, once unsaved edits are saved or given up.
func (ws *workspace) afterAsking(next func()) {
	if ws.Documents.Unsaved() {
		ws.Dialog = Dialog{Kind: AskUnsaved, accept: func(Dialog) { ws.save(next) }, discard: next}
	} else {
		next()
	}
}

// withoutEdits is afterAsking for when the documents stay open, so that edits that are given up must go.
func (ws *workspace) withoutEdits(next func()) {
	ws.afterAsking(func() {
		for _, d := range ws.Documents.Where((*Document).Dirty) {
			d.discard()
		}
		next()
	})
}

// afterSaving is withoutEdits if the item has any, since next reads its file.
func (ws *workspace) afterSaving(item Item, next func()) {
	if item.Edited() {
		ws.withoutEdits(next)
	} else {
		next()
	}
}

// save is saveDirty, but with nothing new to save it repeats the downloads that are
// not in place, since the user may have lost or refused them.
func (ws *workspace) save(next func()) {
	if !ws.Documents.Dirty() {
		for _, d := range ws.Documents {
			if d.download != nil {
				d.download.stale = true
			}
		}
	}
	ws.saveDirty(nil, next)
}

// saveDirty writes every edited manifest that it can, in its turn. It then asks about one that has changed
// on disk, or calls next if all were written. For merged, which may be nil, that was asked already.
func (ws *workspace) saveDirty(merged *Document, next func()) {
	saving := ws.writes.add(&write{target: toAtlases, begin: func() *Job {
		var saved Documents
		var failures []error
		for _, d := range ws.Documents.Where((*Document).Dirty) {
			err := store.Retry(func() error { return d.save(d == merged) })
			if conflict, ok := errors.AsType[conflictError](err); ok {
				ws.askConflict(d, conflict, next)
			} else if err != nil {
				failures = append(failures, err)
			} else {
				saved = append(saved, d)
			}
		}
		if !ws.Notice.Failed(errors.Join(failures...)) && len(saved) > 0 {
			ws.saySaved(saved)
		}
		if !ws.Documents.Dirty() {
			next()
		}
		return nil
	}})
	if saving.pending() {
		ws.Notice.say("Your edits will be saved when the work under way is done.")
	}
}

// save puts the edits into the manifest that is on disk now, and changes nothing
// else in it. Unless it is to merge, that must be the manifest that they were made on.
func (d *Document) save(merge bool) error {
	if _, art := d.Entry.Art(); art {
		return fmt.Errorf("%s is source art, with no manifest to save to; add it to an atlas (Ctrl+K), which keeps the edits", d.Entry.Category())
	}
	if d.Entry.Abridged {
		return fmt.Errorf("%s is a published copy that does not say what its clips were baked from, so edits to it are only a preview; open the atlas itself to save them", d.Entry.Name)
	}
	if !d.Savable() {
		return fmt.Errorf("%s is not a manifest on disk, so edits to it are only a preview; open an atlas folder to save them", d.Entry.Name)
	}
	if !d.ws.Platform.hasDisk() {
		return d.handOver(merge)
	}
	file := filepath.Join(d.Entry.Dir, d.Entry.Name)
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("not saved: %s is gone; put it back, then save again", file)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	change, err := store.Begin(ctx, d.Entry.Dir, store.Guard{})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("not saved: another command is writing to %s; save again when it is done", d.Entry.Dir)
	}
	if err != nil {
		return err
	}
	defer change.Close()

	var onDisk *atlasformat.Manifest
	data, err := change.Read(d.Entry.Name, guarded.Manifest)
	if err == nil {
		onDisk, err = guarded.ParseManifest(file, data)
	}
	if err != nil {
		return advice.Errorf("not saved, since the file on disk must be mended first: %w", guarded.Naming(d.Entry.Name, err))
	}
	if !merge && !sameManifest(onDisk, d.editedOn) {
		return d.conflictWith(onDisk)
	}
	data, err = applyEdits(onDisk, carryAll(d.edits, d.base, onDisk)).Marshal()
	if err == nil {
		err = change.Write(d.Entry.Name, data, store.Own)
	}
	if err == nil {
		_, err = change.Commit(context.Background())
	}
	if err != nil {
		return err
	}
	return d.adopt(data, sameManifest(onDisk, d.loaded.Manifest))
}

// adopt makes a saved manifest the document's own, so that the old values do
// not show while the watcher catches up. If other things changed on disk too,
// only the watcher can bring the images that go with them.
func (d *Document) adopt(data []byte, current bool) error {
	saved, err := atlasformat.Parse(data)
	if err != nil {
		return err
	}
	loaded := *d.loaded
	loaded.Manifest = saved
	if !current {
		loaded.Manifest = d.edited
	}
	d.loaded = &loaded
	clear(d.edits)
	d.markSaved()
	d.rebuild()
	d.ws.atlasChanged()
	return nil
}

// sameManifest compares every field, known or not, since Marshal keeps them all.
func sameManifest(a, b *atlasformat.Manifest) bool {
	if a == nil || b == nil {
		return a == b
	}
	textA, errA := a.Marshal()
	textB, errB := b.Marshal()
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}
