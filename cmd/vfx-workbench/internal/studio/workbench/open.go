package workbench

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Open replaces what is open with a PATH, asking first about unsaved edits. If
// there is nothing to open there, everything stays as it is.
func (w *Workbench) Open(location string) { w.open(location, func() {}) }

// open is Open, and calls refused if there is nothing to open.
func (w *Workbench) open(location string, refused func()) {
	w.opened++
	w.Opening = location
	request := w.opened
	w.background(func() func() {
		entries, err := w.Platform.Find(w.life, location)
		if err == nil {
			err = refuseUnplayable(w.life, entries)
		}
		return func() {
			if request != w.opened {
				return
			}
			if w.Opening = ""; err != nil {
				w.Complain(err)
				refused()
				return
			}
			w.afterAsking(func() { w.Show(location, entries) })
		}
	})
}

// Show replaces what is open with these atlases, and starts to load them.
func (w *Workbench) Show(location string, entries []catalog.Entry) {
	w.ShowFrom(location, entries, catalog.Relister(location, entries))
}

// ShowFrom is like Show for any place. If list is not nil, atlases that appear
// in it later are added.
func (w *Workbench) ShowFrom(location string, entries []catalog.Entry, list catalog.Lister) {
	w.end()
	w.session, w.end = context.WithCancel(w.life)
	w.Location, w.Documents, w.history, w.selected, w.filter = location, nil, history{}, itemKey{}, ""
	w.Trial.Spawns, w.Look.Camera, w.Look.SheetCamera = nil, Camera{}, Camera{}
	w.dropComplaint()
	w.add(entries)
	if len(entries) > 0 && entries[0].IsManifest() && entries[0].Dir != "" {
		w.lastRoot, _ = filepath.Abs(entries[0].Dir)
	}
	if w.arrive(); list != nil {
		w.rescan(list)
	}
}

// dropComplaint takes away an error that what has happened since has overtaken.
func (w *Workbench) dropComplaint() {
	if w.Notice.Bad {
		w.Notice = Notice{}
	}
}

func (w *Workbench) add(entries []catalog.Entry) {
	for _, entry := range entries {
		if !slices.ContainsFunc(w.Documents, func(d *Document) bool { return d.Entry.Name == entry.Name }) {
			d := &Document{Entry: entry, Loading: true, edits: map[editKey]any{}, editedFrom: map[editKey]any{}}
			w.Documents = append(w.Documents, d)
			w.watch(d)
		}
	}
	w.list()
}

// inSession returns a post that drops what arrives after another PATH is opened.
func (w *Workbench) inSession() (context.Context, func(func())) {
	session := w.session
	return session, func(apply func()) {
		w.post(func() {
			if session.Err() == nil {
				apply()
			}
		})
	}
}

// rescan follows the manifests of a folder as they come and go.
func (w *Workbench) rescan(list catalog.Lister) {
	const interval, patience = 500 * time.Millisecond, 6 // in scans: a save by rename is quicker
	ctx, post := w.inSession()
	absent := map[string]int{} // for each known name, the scans that have missed it
	for _, d := range w.Documents {
		absent[d.Entry.Name] = 0
	}
	w.workers.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			entries, _ := list(ctx)
			if len(entries) == 0 || !entries[0].IsManifest() {
				continue // the whole folder is gone, and each document says so
			}
			for name := range absent {
				if absent[name]++; absent[name] > patience {
					delete(absent, name)
					post(func() { w.remove(name) })
				}
			}
			for _, entry := range entries {
				if _, known := absent[entry.Name]; !known {
					post(func() { w.add([]catalog.Entry{entry}) })
				}
				absent[entry.Name] = 0
			}
		}
	})
}

// remove closes a document whose file is gone, unless edits would go with it.
func (w *Workbench) remove(name string) {
	if i := slices.IndexFunc(w.Documents, func(d *Document) bool { return d.Entry.Name == name }); i >= 0 && !w.Documents[i].Unsaved() {
		w.Documents[i].stop()
		w.history.forget(w.Documents[i])
		w.Documents = slices.Delete(w.Documents, i, i+1)
		w.list()
		w.say(name + " is gone from the folder")
	}
}

// watch loads a document, and again whenever its files change.
func (w *Workbench) watch(d *Document) {
	ctx, post := w.inSession()
	ctx, d.stop = context.WithCancel(ctx)
	w.attend(ctx, d, post)
	entry, started := d.Entry, time.Now()
	progress := loader.Progress(func(done, total int) {
		at := time.Now()
		post(func() {
			if done == 0 && !d.Loading {
				started = at
			}
			d.Loading, d.Done, d.Total = true, done, total
		})
	})
	w.workers.Go(func() {
		guess := entry.Grid == grid.Grid{}
		var last *loader.Atlas
		for update := range entry.Watch(ctx, loader.Partial(), progress) {
			at := time.Now()
			var found grid.Finding
			bare := guess && update.Err == nil && catalog.IsBare(update.Atlas)
			if bare {
				found = catalog.FindGrid(update.Atlas)
			}
			sameImages := haveSameImages(last, update.Atlas)
			if sameImages { // so that one copy is kept, whichever atlas the document goes on with
				for i := range last.Layers {
					update.Atlas.Layers[i].Pixels = last.Layers[i].Pixels
				}
			}
			last = update.Atlas
			post(func() {
				if sameImages && d.download == nil && sameManifest(d.loaded.Manifest, update.Atlas.Manifest) {
					d.Loading = false // a save of the window's own has come back
					d.watched.Store(update.Atlas.Manifest)
					return
				}
				if update.Err == nil {
					d.LoadTime = at.Sub(started)
				}
				if bare && !d.gridTyped {
					w.offerGrid(d, found)
				}
				w.receive(d, update)
			})
		}
	})
}

// haveSameImages reports whether two loads of a manifest are whole, and found the same pixels.
func haveSameImages(a, b *loader.Atlas) bool {
	whole := func(a *loader.Atlas) bool { return a != nil && a.Manifest != nil && len(a.Failed) == 0 }
	same := func(a, b *loader.Atlas) bool {
		return slices.EqualFunc(a.Layers, b.Layers, func(a, b loader.Layer) bool { return bytes.Equal(a.Pixels, b.Pixels) })
	}
	if !whole(a) || !whole(b) || (a.Motion == nil) != (b.Motion == nil) {
		return false
	}
	return same(a, b) && (a.Motion == nil || same(a.Motion, b.Motion))
}

// offerGrid cuts a bare image by a grid that is certain, and only names one that is not.
func (w *Workbench) offerGrid(d *Document, found grid.Finding) {
	switch first, grid := d.loaded == nil, Words.Text(found.Grid.Describe()); {
	case found.Sure && found.Grid != d.Entry.Grid:
		d.Entry.Grid = found.Grid
		w.say(fmt.Sprintf("Found %s. Press G to type another.", grid))
	case w.Task == BakeTask: // whose preview says what is wrong
	case first && found.Grid.Cols > 0:
		w.say(fmt.Sprintf("No grid was found for certain. The best guess is %s. Press G to type it.", grid))
	case first:
		w.say("No grid was found. If this is a sheet, press G and type it.")
	}
}

func (w *Workbench) receive(d *Document, update loader.Update) {
	first, before := d.loaded == nil, d.Atlas
	d.loads++
	d.Loading, d.Err = false, update.Err
	if update.Err == nil {
		w.noticeDownload(d, update.Atlas.Manifest)
		w.carryEdits(d, update.Atlas.Manifest)
		d.loaded, d.prepared = update.Atlas, nil
		d.watched.Store(update.Atlas.Manifest)
		if w.rebuild(d); before != nil {
			w.keepPrevious(d, before)
		}
	} else {
		w.list() // to mark the clip whose image broke
	}
	if first && len(w.Documents) == 1 && len(w.items) == 1 && w.View == Gallery {
		w.View = Large
	}
}
