// Package workbench is the state of the workbench: what is open, selected,
// playing and edited. It knows nothing of windows or GL; package views shows it.
//
// All of it belongs to one goroutine. Slow work runs on others, and its results
// are applied by [Workbench.Update].
//
// [Workbench] has the selection and the view, and joins the parts: baking, [Shipper], [Comparison],
// [EffectEditor] and [Exporter]. They share the documents, one queue of writes and one history of undo. Whatever they work
// out in the background is a [Computed].
package workbench

import (
	"context"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
)

// View is what the middle of the window shows.
type View int

// The views.
const (
	Gallery View = iota // every clip
	Large               // the selected clip
	Sheet               // its image, with the frames marked
	Try                 // copies of it, spawned at will
	Compare             // it, and another version of it
)

// Workbench is the whole state.
type Workbench struct {
	workspace
	Opening Computed[string, []catalog.Entry] // a PATH that is being looked at

	View     View
	Task     Task
	Panes    Panes
	Playback Playback
	Look     Look
	Trial    Trial

	baker   baker
	Ship    Shipper
	Compare Comparison
	Export  Exporter
	Effect  EffectEditor
	Form    ShippedForm

	// Focus names a field that the view should give the keyboard to, and clear.
	Focus string
	// Menu names a menu that the view should open, and clear.
	Menu string
	Quit bool

	list       clipList
	rescanning *Job
	quitting   bool // as soon as nothing is being written
	now        time.Duration
}

// Panes says which side panes are shown.
type Panes struct {
	List, Inspector bool
	Findings        bool // take the place of the inspector's preview settings
}

// New returns a workbench with nothing open. From any goroutine, it calls wake
// when there is something new for Update.
func New(wake func()) *Workbench {
	w := &Workbench{
		Playback: Playback{Playing: true, Speed: 1, Replay: true, Sweep: true},
		Look:     Look{Background: Dark, Pivot: true, TileEdge: true},
		Panes:    Panes{List: true, Inspector: true},
	}
	ws := &w.workspace
	w.baker, w.Ship, w.Compare, w.Export = baker{ws: ws}, Shipper{ws: ws}, Comparison{ws: ws, Wipe: 0.5}, Exporter{ws: ws}
	w.Effect = EffectEditor{ws: ws, Stage: EffectStage{Seed: 1, Yaw: 0.5, Pitch: 0.3}}
	ws.Platform, ws.Jobs.wake, ws.atlasChanged = desktop, wake, w.Ship.atlasChanged
	ws.Jobs.life, ws.Jobs.stop = context.WithCancel(context.Background())
	return w
}

// Close stops all loading, watching and baking, and waits for files being written.
func (w *Workbench) Close() {
	w.Jobs.stop()
	w.Jobs.workers.Wait()
}

// Update moves the clocks to now and applies the work that has finished.
func (w *Workbench) Update(now time.Duration) {
	by := w.Playback.advance(now-w.now, w.Staged())
	if l := w.Staged().Linked(); l != nil {
		w.Effect.Stage.advance(&w.Playback, by, l)
	}
	w.Trial.expire(w.Playback.Elapsed)
	w.Notice.Left -= now - w.now
	if w.Notice.Left <= 0 {
		w.Notice = Notice{}
	}
	w.now = now
	w.Jobs.applyResults()
	w.Follow()
}

// Follow starts whatever work the state now calls for. Call it after a change; Update does too.
func (w *Workbench) Follow() {
	w.writes.advance()
	w.baker.autoBake()
	w.baker.follow(w.BakeForm(), &w.Playback)
	w.Effect.follow(w.Selected())
	w.Ship.follow(w.Task == ShipTask)
	shipped := w.Ship.shipped(w.Task == ShipTask)
	w.Compare.follow(w.View == Compare, w.Staged(), w.Selected(), w.baker.art() != nil, shipped)
	w.Form.follow(&w.Jobs, shipped, w.Ship.writing)
	if w.quitting && w.writes.idle() {
		w.quitting = false
		if !w.Notice.Bad { // otherwise the window stays, so that the reason can be read
			w.RequestQuit()
		}
	}
}

// RequestQuit sets Quit, after asking about unsaved edits. It waits for what is being
// written, unless it is asked twice.
func (w *Workbench) RequestQuit() {
	w.beforeLeaving(func() {
		w.Quit = w.quitting || w.writes.idle()
		if !w.Quit {
			w.quitting = true
			w.Notice.say("The window will close when the work under way is done. Close it again to stop that work.")
		}
	})
}

// Pictures returns every document that may be drawn: those that are open, their shipped form, a preview and a reference.
func (w *Workbench) Pictures() Documents {
	all := slices.Concat(w.Documents, w.Form.Loaded.Value, w.baker.incoming)
	if f := w.BakeForm(); f != nil && f.staged != nil {
		all = append(all, f.staged)
	}
	if d := w.Compare.Side.Document; d != nil && !slices.Contains(all, d) {
		all = append(all, d)
	}
	return all
}

// Wait returns how long the state stays as it is if left alone.
func (w *Workbench) Wait() time.Duration {
	switch {
	case w.Playback.Playing && (len(w.Items()) > 0 || w.Staged().Clip != nil) || len(w.Export.Pending) > 0:
		return 0
	case w.Notice.Text != "":
		return w.Notice.Left
	}
	return time.Hour
}

// beforeLeaving runs next once the user has been asked about all that would be lost.
func (w *Workbench) beforeLeaving(next func()) {
	if tuned := w.baker.tuned(); tuned != nil && !w.quitting {
		w.Dialog = Dialog{Kind: AskTuned, Clashes: tuned, discard: func() { w.afterAsking(next) }}
	} else {
		w.afterAsking(next)
	}
}
