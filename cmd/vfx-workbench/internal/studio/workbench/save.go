package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// editable is an open file: an atlas or an effects file.
type editable interface {
	Dirty() bool
	// Unsaved also counts edits that are only in a download.
	Unsaved() bool
	// unsavable says why there is no file to save to, if there is none.
	unsavable() error
	entry() catalog.Entry
	// merged returns the file as it now is, with the edits made in it. Unless that was agreed, it must be the one that they were made on.
	merged(onDisk []byte, readErr error, agreed bool) ([]byte, error)
	// adopt takes what merged returned as the file's content, and await as that of a download which is to replace it.
	adopt(data []byte)
	await(data []byte)
	discard()
	items() []Item
	close()
}

// Files is some of those that are open.
type Files []editable

// Files returns all that are open.
func (ws *workspace) Files() (all Files) {
	for _, d := range ws.Documents {
		all = append(all, d)
	}
	for _, f := range ws.EffectsFiles {
		all = append(all, f)
	}
	return all
}

func (files Files) where(keep func(editable) bool) (kept Files) {
	for _, f := range files {
		if keep(f) {
			kept = append(kept, f)
		}
	}
	return kept
}

// named returns nil if none has that name.
func (files Files) named(name string) editable {
	return cmp.Or(files.where(func(f editable) bool { return f.entry().Name == name })...)
}

// Dirty returns those with changes that are in no file, or nil.
func (files Files) Dirty() Files { return files.where(editable.Dirty) }

// Awaited returns those that were downloaded, and have not been seen to replace the atlas's own, or nil.
func (files Files) Awaited() Files {
	return files.where(func(f editable) bool { return f.Unsaved() && !f.Dirty() })
}

// Unsaved reports whether any is dirty or awaited.
func (files Files) Unsaved() bool { return slices.ContainsFunc(files, editable.Unsaved) }

// Savable reports whether all have a place to be saved to.
func (files Files) Savable() bool {
	return !slices.ContainsFunc(files, func(f editable) bool { return f.unsavable() != nil })
}

// String lists their names.
func (files Files) String() string {
	var names []string
	for _, f := range files {
		names = append(names, f.entry().Name)
	}
	return strings.Join(names, ", ")
}

// afterAsking runs next, once unsaved edits are saved or given up.
func (ws *workspace) afterAsking(next func()) {
	if ws.Files().Unsaved() {
		ws.Dialog = Dialog{Kind: AskUnsaved, accept: func(Dialog) { ws.save(next) }, discard: next}
	} else {
		next()
	}
}

// withoutEdits is afterAsking for when the documents stay open, so that edits that are given up must go.
func (ws *workspace) withoutEdits(next func()) {
	ws.afterAsking(func() {
		for _, d := range ws.Files().Dirty() {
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
	if ws.Files().Dirty() == nil {
		for _, f := range ws.EffectsFiles {
			f.downloaded = nil
		}
		for _, d := range ws.Documents {
			if d.download != nil {
				d.download.stale = true
			}
		}
	}
	ws.saveDirty(nil, next)
}

// saveDirty writes every edited file that it can, in its turn. It then asks about one that has changed
// on disk, or calls next if all were written. For merged, which may be nil, that was asked already.
func (ws *workspace) saveDirty(merged editable, next func()) {
	saving := ws.writes.add(&write{target: toAtlases, begin: func() *Job {
		var saved Files
		var failures []error
		for _, d := range ws.Files().Dirty() {
			err := store.Retry(func() error { return saveFile(ws.Platform, d, d == merged) })
			if conflict, ok := errors.AsType[conflictError](err); ok {
				ws.Dialog = Dialog{
					Kind: AskConflict, Path: d.entry().Name, Clashes: conflict.clashes,
					accept: func(Dialog) { ws.saveDirty(d, next) },
					discard: func() {
						d.discard()
						ws.saveDirty(nil, next)
					},
				}
			} else if err != nil {
				failures = append(failures, err)
			} else {
				saved = append(saved, d)
			}
		}
		if !ws.Notice.Failed(errors.Join(failures...)) && len(saved) > 0 {
			ws.Notice.say(savedText(ws.Platform, ws.Location, saved))
		}
		if ws.Files().Dirty() == nil {
			next()
		}
		return nil
	}})
	if saving.pending() {
		ws.Notice.say("Your edits will be saved when the work under way is done.")
	}
}

// saveFile puts the edits into the file as it is at this moment, and changes nothing else in it. A browser downloads the result.
func saveFile(platform Platform, f editable, agreed bool) error {
	if err := f.unsavable(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second) // the window waits too
	defer cancel()
	entry := f.entry()
	if !platform.hasDisk() {
		onDisk, err := guarded.Manifest.Source(ctx, entry.Source, entry.Name)
		data, err := f.merged(onDisk, err, agreed)
		if err == nil {
			platform.Download(entry.Name, data)
			f.await(data)
		}
		return err
	}
	change, err := store.Begin(ctx, entry.Dir, store.Guard{})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("not saved: another command is writing to %s; save again when it is done", entry.Dir)
	} else if err != nil {
		return err
	}
	defer change.Close()
	onDisk, err := change.Read(entry.Name, guarded.Manifest)
	data, err := f.merged(onDisk, err, agreed)
	if err == nil {
		err = change.Write(entry.Name, data, store.Own)
	}
	if err == nil {
		_, err = change.Commit(context.Background())
	}
	if err == nil {
		f.adopt(data)
	}
	return err
}

func savedText(platform Platform, location string, saved Files) string {
	if platform.hasDisk() {
		return "Saved " + saved.String()
	}
	folder := "the atlas's folder"
	if location != "" && path.Ext(location) == "" {
		folder = fmt.Sprintf("the atlas's folder, %q", location)
	}
	return fmt.Sprintf("Downloaded %s. A page cannot change your atlas: copy the download over any file of that name in %s.", saved, folder)
}

func mendFirst(err error) error {
	return advice.Errorf("not saved, since the file on disk must be mended first: %w", err)
}
