package workbench

import (
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Task is a panel that takes the place of the settings while something is being made.
type Task int

// The tasks.
const (
	NoTask Task = iota
	BakeTask
	ShipTask
)

func (w *Workbench) openTask(task Task) {
	w.Task, w.Panes.Inspector, w.Panes.Findings, w.Compare.chosen = task, true, false, Reference{}
}

// toggling returns the action that opens a panel, or closes it if it shows.
func toggling(task Task, open func(*Workbench)) func(*Workbench) {
	return func(w *Workbench) {
		if w.Task == task && w.Panes.Inspector {
			w.Task = NoTask
		} else {
			open(w)
		}
	}
}

func (w *Workbench) openShipPanel() {
	if w.openTask(ShipTask); w.Ship.How.MaxSize == 0 {
		w.Ship.How = w.usualShipping()
	}
}

// finishTask writes what the open panel shows.
func (w *Workbench) finishTask() {
	if w.Task == ShipTask {
		w.ship()
	} else {
		w.askBake()
	}
}

func canFinishTask(w *Workbench) bool {
	return w.Task == ShipTask && !w.Ship.wanted || w.BakeForm() != nil && !w.Running(w.baking)
}

// escape backs out of one thing at a time.
func (w *Workbench) escape() {
	if w.filter == "" {
		w.Task = NoTask
	}
	w.Select(w.Selected())
	w.SetFilter("")
}

// Follow starts whatever work the state now calls for. Call it after a change; Update does too.
func (w *Workbench) Follow() {
	if w.relist {
		w.list()
	}
	w.resumeSave()
	w.autoBake()
	w.followBake()
	w.followShip()
	w.followComparison()
	w.resumeQuit()
}

// Pictures returns every document that may be drawn: those that are open, a preview and a reference.
func (w *Workbench) Pictures() []*Document {
	all := w.Documents[:len(w.Documents):len(w.Documents)]
	if f := w.previewed; f != nil && f.preview != nil {
		all = append(all, f.preview)
	}
	if w.Compare.loaded != (origin{}) {
		all = append(all, w.Compare.Side.Document)
	}
	return all
}

// arrive sets the panels up for a place that has just been opened.
func (w *Workbench) arrive() {
	if w.Ship.wanted {
		w.Ship.wanted = false
		w.Complain(errors.New("nothing was shipped, since something else was opened before the copy was ready"))
	}
	w.Task, w.forms, w.Ship.How, w.Compare.chosen = NoTask, map[itemKey]*BakeForm{}, prefs.Shipping{}, Reference{}
	if place := w.place(); place != "" && w.hasDisk() && len(w.Documents) > 0 {
		w.remember(func(p *prefs.Prefs) { p.Opened(place) })
	}
	if w.openArt() != nil {
		w.openBakePanel()
	}
}

// attend starts to keep what the panels need to know of a new document, until ctx ends.
func (w *Workbench) attend(ctx context.Context, d *Document, post func(func())) {
	d.previous, d.previousAt = map[string]*loader.Atlas{}, map[string]int{}
	d.freshness, d.tried = map[string]provenance.Freshness{}, map[string]uint64{}
	if d.Entry.Dir != "" && d.Entry.IsManifest() {
		w.workers.Go(func() { w.watchSources(ctx, d, post) })
	}
}
