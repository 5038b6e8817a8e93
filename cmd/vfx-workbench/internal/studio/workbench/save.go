package workbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// Dirty reports whether any document has unsaved edits.
func (w *Workbench) Dirty() bool { return slices.ContainsFunc(w.Documents, (*Document).Dirty) }

// Unsaved is like Dirty, but also counts edits that are only in a download.
func (w *Workbench) Unsaved() bool { return slices.ContainsFunc(w.Documents, (*Document).Unsaved) }

// save is saveDirty, but with nothing new to save it repeats the downloads that are
// not in place, since the user may have lost or refused them.
func (w *Workbench) save(next func()) {
	if !w.Dirty() {
		for _, d := range w.Documents {
			if d.download != nil {
				d.download.stale = true
			}
		}
	}
	w.saveDirty(next)
}

// saveDirty writes every edited manifest that it can. It then asks about one that has
// changed on disk, or calls next if all were written.
func (w *Workbench) saveDirty(next func()) {
	if w.postponeSave(next) {
		return
	}
	var saved []*Document
	var failures []error
	for _, d := range w.Documents {
		if !d.Dirty() {
			continue
		}
		err := w.write(d, d.editedOn)
		if conflict, ok := errors.AsType[conflictError](err); ok {
			w.Dialog = Dialog{Kind: AskConflict, Document: d, Clashes: conflict.clashes, next: next}
		} else if err != nil {
			failures = append(failures, err)
		} else {
			saved = append(saved, d)
		}
	}
	if len(saved) > 0 {
		w.saySaved(saved...)
	}
	if len(failures) > 0 {
		w.Complain(errors.Join(failures...))
	}
	if !w.Dirty() {
		next()
	}
}

// write puts a document's edits into the manifest that is on disk now, and
// changes nothing else in it. Unless expected is nil, that must be the manifest.
func (w *Workbench) write(d *Document, expected *atlasformat.Manifest) error {
	if _, art := d.Entry.Art(); art {
		return fmt.Errorf("%s is source art, with no manifest to save to; add it to an atlas (Ctrl+K), which keeps the edits", d.Entry.Category())
	}
	if !w.Savable(d) {
		return fmt.Errorf("%s is not a manifest on disk, so edits to it are only a preview; open an atlas folder to save them", d.Entry.Name)
	}
	if w.Platform.Download != nil {
		return w.download(d, expected == nil)
	}
	file := filepath.Join(d.Entry.Dir, d.Entry.Name)
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("not saved: %s is gone; put it back, then save again", file)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	change, err := store.Begin(ctx, d.Entry.Dir)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("not saved: another command is writing to %s; save again when it is done", d.Entry.Dir)
	}
	if err != nil {
		return err
	}
	defer change.Close()

	onDisk, err := guarded.ReadManifest(file)
	if err != nil {
		return fmt.Errorf("not saved, since the file on disk must be mended first: %w", guarded.Naming(d.Entry.Name, err))
	}
	if expected != nil && !sameManifest(onDisk, expected) {
		return d.conflictWith(onDisk)
	}
	data, err := applyEdits(onDisk, carryAll(d.edits, d.base, onDisk)).Marshal()
	if err == nil {
		err = change.Write(d.Entry.Name, data)
	}
	if err == nil {
		_, err = change.Commit(context.Background())
	}
	if err != nil {
		return err
	}
	return w.adopt(d, data, sameManifest(onDisk, d.loaded.Manifest))
}

// adopt makes a saved manifest the document's own, so that the old values do
// not show while the watcher catches up. If other things changed on disk too,
// only the watcher can bring the images that go with them.
func (w *Workbench) adopt(d *Document, data []byte, current bool) error {
	saved, err := atlasformat.Parse(data)
	if err != nil {
		return err
	}
	loaded := *d.loaded
	if loaded.Manifest = saved; !current {
		loaded.Manifest = d.edited
	}
	d.loaded = &loaded
	clear(d.edits)
	d.saves++
	w.rebuild(d)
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
