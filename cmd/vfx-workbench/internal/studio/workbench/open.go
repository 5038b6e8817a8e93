package workbench

import (
	"context"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// Open replaces what is open with a PATH, asking first about unsaved edits. If
// there is nothing to open there, everything stays as it is.
func (w *Workbench) Open(location string) { w.open(location, func() {}) }

// open is Open, and calls refused if there is nothing to open.
func (w *Workbench) open(location string, refused func()) {
	w.find(location, refused, func(entries []catalog.Entry) { w.beforeLeaving(func() { w.Show(location, entries) }) })
}

func (w *Workbench) askOpen() {
	w.Dialog = Dialog{Kind: AskOpen, Path: w.Location, accept: func(answer Dialog) {
		w.open(typedPath(answer.Path), func() { w.Dialog.reopen(answer) })
	}}
}

// opening returns the action that opens what the system's dialog chooses.
func opening(kind chooser.Kind, title string) func(*Workbench) {
	return func(w *Workbench) { w.choose(chooser.Request{Kind: kind, Title: title}, w.Open, w.askOpen) }
}

// Resume opens what was open last, and the samples if that is gone or this is the first run.
func (w *Workbench) Resume() {
	showSamples := func() {
		samples, _ := catalog.Find(w.Jobs.life, "") // they are embedded
		w.Show("", samples)
	}
	if len(w.Prefs.Recent) == 0 {
		showSamples()
	} else {
		w.open(w.Prefs.Recent[0], showSamples)
	}
}

// Show replaces what is open with these atlases, and starts to load them.
func (w *Workbench) Show(location string, entries []catalog.Entry) {
	w.ShowFrom(location, entries, catalog.Relister(location, entries))
}

// ShowFrom is like Show for any place. If list is not nil, atlases that appear
// in it later are added.
func (w *Workbench) ShowFrom(location string, entries []catalog.Entry, list catalog.Lister) {
	w.rescanning.abandon()
	for _, f := range w.Files() {
		f.close()
	}
	w.Location, w.place, w.Documents, w.EffectsFiles = location, placeOf(location), nil, nil
	w.history.forget(func(s *step) bool { // the bake that has led here can still be undone
		c, wroteFiles := s.change.(*filesChange)
		return !wroteFiles || placeOf(c.root) != w.place
	})
	w.list, w.listOutdated = clipList{awaited: w.list.awaited}, true
	w.Task, w.Compare.chosen = NoTask, Reference{}
	w.Trial.Spawns, w.Look.Camera, w.Look.SheetCamera = nil, Camera{}, Camera{}
	if w.Notice.Bad { // it was about what is no longer open
		w.Notice = Notice{}
	}
	for _, entry := range entries {
		w.add(entry)
	}
	for _, f := range catalog.EffectsOf(entries) {
		w.openEffects(f)
	}
	w.baker.opened()
	w.Ship.opened()
	if place := w.place; place != "" && w.Platform.hasDisk() && len(entries) > 0 {
		w.remember(func(p *prefs.Prefs) { p.Opened(place) })
	}
	if w.Documents.IsArt() {
		w.openBakePanel()
	}
	if list != nil {
		w.rescanning = w.rescan(list)
	}
}

func (w *Workbench) add(entry catalog.Entry) {
	if w.Files().named(entry.Name) == nil {
		w.Documents = append(w.Documents, openDocument(&w.workspace, entry, w.receive))
	}
}

// remove closes a file that is gone, unless edits would go with it.
func (w *Workbench) remove(name string) {
	if gone := w.Files().named(name); gone != nil && !gone.Unsaved() {
		gone.close()
		w.Documents = slices.DeleteFunc(w.Documents, func(d *Document) bool { return d == gone })
		w.EffectsFiles = slices.DeleteFunc(w.EffectsFiles, func(f *EffectsFile) bool { return f == gone })
		w.Notice.say(name + " is gone from the folder")
	}
}

// rescan follows the manifests and effects files of a folder as they come and go.
func (w *Workbench) rescan(list catalog.Lister) *Job {
	const interval, patience = 500 * time.Millisecond, 6 // in scans: a save by rename is quicker
	absent := map[string]int{}                           // for each known name, the scans that have missed it
	for _, f := range w.Files() {
		absent[f.entry().Name] = 0
	}
	return w.Jobs.watch(func(ctx context.Context, post func(func())) {
		for sleep(ctx, interval) {
			entries, _ := list(ctx)
			if len(entries) == 0 || !entries[0].IsManifest() {
				continue // the whole folder is gone, and each document says so
			}
			for name := range absent {
				absent[name]++
				if absent[name] > patience {
					delete(absent, name)
					post(func() { w.remove(name) })
				}
			}
			for _, entry := range entries {
				if missed, known := absent[entry.Name]; !known || missed > 1 {
					post(func() { w.add(entry) })
				}
				absent[entry.Name] = 0
			}
			for _, f := range catalog.EffectsOf(entries) {
				if _, known := absent[f.Name]; !known {
					post(func() { w.openEffects(f) })
				}
				absent[f.Name] = 0
			}
		}
	})
}

func (w *Workbench) receive(d *Document, next load) {
	first := d.loaded == nil
	if next.grid != nil && !d.gridTyped {
		d.offerGrid(*next.grid, first && w.Task != BakeTask) // the Bake panel gives its own advice
	}
	if !first || d.Err != nil { // a preview is begun before the first load, from the same files
		w.baker.reloaded(d)
	}
	d.take(next)
	if first && len(w.Documents) == 1 && len(w.Items()) == 1 && w.View == Gallery {
		w.View = Large
	}
}
