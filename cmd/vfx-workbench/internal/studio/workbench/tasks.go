package workbench

import (
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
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
	w.Task, w.Panes.Inspector, w.Panes.Findings = task, true, false
	w.Compare.chosen = Reference{}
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

func canShip(w *Workbench) bool { return len(w.Documents) > 0 && !w.Documents.IsArt() }

func (w *Workbench) openShipPanel() {
	w.openTask(ShipTask)
	w.Ship.fillIn()
}

func canBake(w *Workbench) bool {
	return w.baker.art() != nil || w.Selected().hasSource() || w.Selected().SourceMissing()
}

func (w *Workbench) openBakePanel() {
	open := func() {
		w.openTask(BakeTask)
		if w.View == Gallery || w.View == Try { // neither plays the preview by itself
			w.View = Large
		}
	}
	if w.baker.art() != nil {
		open()
		w.BakeForm().adoptEdits()
	} else if w.Selected().SourceMissing() {
		w.baker.askSource(w.Selected())
	} else {
		w.afterSaving(w.Selected(), open)
	}
}

// BakeForm returns the form that the Bake panel shows. It is nil if the panel is
// closed, or if the selection has no art to bake from.
func (w *Workbench) BakeForm() *BakeForm {
	if w.Task != BakeTask {
		return nil
	}
	return w.baker.formFor(w.Selected())
}

// Staged returns the item that the stage plays. That is the selected one, or its preview
// while the Bake panel is open. The Sheet view stays on a source sheet, to show its cut.
func (w *Workbench) Staged() Item {
	if f := w.BakeForm(); f != nil && f.staged != nil && (w.View != Sheet || !f.document.Bare()) {
		return f.staged.items()[0]
	} else if f != nil && f.IsNew() && len(f.document.items()) > 0 && w.baker.incoming != nil {
		return f.document.items()[0]
	}
	return w.Selected()
}

// saveOrBake is Save, which for source art can only mean adding it to an atlas.
func (w *Workbench) saveOrBake() {
	if w.Documents.IsArt() {
		w.openBakePanel()
	} else {
		w.save(func() {})
	}
}

func canFinishTask(w *Workbench) bool {
	return w.Task == ShipTask && !w.Ship.writing.pending() || w.BakeForm() != nil && !w.baker.baking.pending()
}

// finishTask writes what the open panel shows. After a bake, the window shows the clip in its atlas.
func (w *Workbench) finishTask() {
	switch form := w.BakeForm(); {
	case form == nil:
		w.Ship.write(false)
	case form.IsNew():
		w.baker.add(form, func(root string, result *bake.Result) {
			if slices.Contains(w.baker.incoming, form.document) && placeOf(root) == w.place {
				w.Task = NoTask
				w.await(result)
			} else if form.document == w.baker.art() {
				w.Open(root)
				w.await(result)
			}
		})
	default:
		w.baker.bakeAgain(form, func() {
			if w.BakeForm() == form {
				w.Task = NoTask
			}
		})
	}
}

func hasOutput(w *Workbench) bool {
	form := w.BakeForm()
	return w.Task == ShipTask || form != nil && form.IsNew()
}

// chooseOutput asks for the folder that the open panel writes to.
func (w *Workbench) chooseOutput() {
	folder, title := &w.Ship.How.Folder, "Choose the folder to ship to"
	if form := w.BakeForm(); form != nil {
		folder, title = &form.Root, "Choose the atlas's folder"
	}
	w.choose(chooser.Request{Kind: chooser.NewFolder, Title: title, Name: filepath.Base(*folder), Dir: typedPath(*folder)},
		func(path string) { *folder = path }, func() { w.Focus = FolderField })
}

// AlsoAdded returns the other art that the Bake panel adds, with the settings that it shows.
func (w *Workbench) AlsoAdded() []string { return slices.Clone(w.baker.more) }

// escape backs out of one thing at a time.
func (w *Workbench) escape() {
	if w.list.filter == "" {
		w.Task = NoTask
	}
	w.Select(w.Selected())
	w.SetFilter("")
}
