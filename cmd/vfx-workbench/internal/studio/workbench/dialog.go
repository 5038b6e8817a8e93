package workbench

import (
	"errors"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
)

// DialogKind is a question that covers the window.
type DialogKind int

// The dialogs.
const (
	NoDialog        DialogKind = iota
	ShowKeys                   // the list of actions
	AskOpen                    // a PATH to open
	AskPicture                 // a picture for the background
	AskExport                  // what to export, and where
	AskOther                   // an atlas to compare with
	AskRename                  // a clip's new id
	AskDuplicate               // the id of its copy
	AskMove                    // its new category
	AskRemove                  // whether to delete it
	AskRenameEffect            // an effect's new id
	AskTuned                   // whether to give up tuning that has not been baked
	AskSource                  // where a clip's art has gone
	AskReplace                 // whether to bake over a clip of the same name
	AskForce                   // whether to replace a file that may be somebody's work
	AskUnsaved                 // whether to save before going on
	AskConflict                // what to do about a manifest that changed on disk
)

// Dialog is the open question and the answer so far.
type Dialog struct {
	Kind    DialogKind
	Path    string
	Clashes []string // the values that both sides of a conflict changed, or the clips that are tuned

	Loss store.Loss // that going on would mean

	Item Item      // that the question is about
	Name bake.Name // that it is to have

	Export     render.Kind
	Scale      float64
	Background Background // Dark, Light, or Checker for transparent
	Replacing  string     // a Path that exists, which the user has been warned of

	accept  func(answer Dialog)
	discard func()
}

// reopen brings back an answer that was refused, to be corrected and not typed again. A newer dialog stays.
func (d *Dialog) reopen(answer Dialog) {
	if d.Kind == NoDialog {
		*d = answer
	}
}

// Accept gives the dialog's first answer: open, export or save.
func (w *Workbench) Accept() {
	dialog := w.Dialog
	if w.Platform.Choose != nil && (dialog.Kind == AskOpen || dialog.Kind == AskPicture || dialog.Kind == AskOther) {
		w.Platform.Choose() // the dialog stays, to say what the answer is for
		return
	}
	w.Dialog = Dialog{}
	if dialog.accept != nil {
		dialog.accept(dialog)
	}
}

// Cancel closes the dialog, and any complaint about its answer.
func (w *Workbench) Cancel() { w.Dialog, w.Notice = Dialog{}, Notice{} }

// Discard answers a dialog about edits by giving them up.
func (w *Workbench) Discard() {
	discard := w.Dialog.discard
	w.Dialog = Dialog{}
	discard()
}

// failedUnlessForced is [Notice.Failed], but for a refusal that the user may overrule, it offers to force the write.
func (ws *workspace) failedUnlessForced(err error, force func()) bool {
	loss, asks := errors.AsType[store.Loss](err)
	if asks && ws.Dialog.Kind == NoDialog {
		ws.Dialog = Dialog{Kind: AskForce, Loss: loss, accept: func(Dialog) { force() }}
		return true
	}
	return ws.Notice.Failed(err)
}
