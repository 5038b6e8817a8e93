package workbench

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/loader"
)

// DialogKind is a question that covers the window.
type DialogKind int

// The dialogs.
const (
	NoDialog     DialogKind = iota
	ShowKeys                // the list of actions
	AskOpen                 // a PATH to open
	AskPicture              // a picture for the background
	AskExport               // what to export, and where
	AskOther                // an atlas to compare with
	AskRename               // a clip's new id
	AskDuplicate            // the id of its copy
	AskMove                 // its new category
	AskRemove               // whether to delete it
	AskReplace              // whether to bake over a clip of the same name
	AskUnsaved              // whether to save before going on
	AskConflict             // what to do about a manifest that changed on disk
)

// Dialog is the open question and the answer so far.
type Dialog struct {
	Kind     DialogKind
	Path     string
	Document *Document // of a conflict
	Clashes  []string  // the values that both sides of it changed

	Item Item      // that the question is about
	Name bake.Name // that it is to have

	Export     render.Kind
	Scale      float64
	Background Background // Dark, Light, or Checker for transparent
	Replacing  string     // a Path that exists, which the user has been warned of

	moment timeline.Moment // showing when the dialog opened
	atlas  *loader.Atlas   // likewise
	next   func()          // what was held up
}

// afterAsking runs next, once unsaved edits are saved or given up.
func (w *Workbench) afterAsking(next func()) {
	if w.Unsaved() {
		w.Dialog = Dialog{Kind: AskUnsaved, next: next}
	} else {
		next()
	}
}

// RequestQuit sets Quit, after asking about unsaved edits. It waits for what is being
// written, unless it is asked twice.
func (w *Workbench) RequestQuit() {
	w.afterAsking(func() {
		if w.Quit = w.quitting || !w.writing(); !w.Quit {
			w.quitting = true
			w.say("The window will close when the work under way is done. Close it again to stop that work.")
		}
	})
}

// writing reports whether files that were asked for have yet to be written.
func (w *Workbench) writing() bool { return w.changes > 0 || w.Ship.wanted || w.Running(w.shipping) }

// resumeQuit stays if the work failed, so that the reason can be read.
func (w *Workbench) resumeQuit() {
	if w.quitting && !w.writing() {
		if w.quitting = false; !w.Notice.Bad {
			w.RequestQuit()
		}
	}
}

// CanSave reports whether every edit has a file to be saved to.
func (w *Workbench) CanSave() bool {
	for _, d := range w.Documents {
		if d.Dirty() && !w.Savable(d) {
			return false
		}
	}
	return true
}

// Accept gives the dialog's first answer: open, export or save.
func (w *Workbench) Accept() {
	dialog := w.Dialog
	if w.Platform.Choose != nil && (dialog.Kind == AskOpen || dialog.Kind == AskPicture) {
		w.Platform.Choose() // the dialog stays, to say what the answer is for
		return
	}
	w.Dialog = Dialog{}
	switch path := typedPath(dialog.Path); dialog.Kind {
	case AskOpen:
		w.open(path, func() {
			if w.Dialog.Kind == NoDialog {
				w.Dialog = dialog // to be corrected, and not typed again
			}
		})
	case AskPicture:
		w.LoadPicture(path)
	case AskExport:
		if w.Chooser != nil && dialog.Replacing != dialog.Path {
			w.chooseExport(dialog)
		} else {
			w.export(dialog, path)
		}
	case AskOther:
		w.compareWithAtlas(path)
	case AskRename, AskDuplicate, AskMove:
		w.transfer(dialog)
	case AskRemove:
		w.removeClip(dialog.Item)
	case AskReplace:
		dialog.next()
	case AskUnsaved:
		w.save(dialog.next)
	case AskConflict:
		w.merge(dialog)
	}
}

// Cancel closes the dialog, and any complaint about its answer.
func (w *Workbench) Cancel() { w.Dialog, w.Notice = Dialog{}, Notice{} }

// Discard answers a dialog about edits by giving them up.
func (w *Workbench) Discard() {
	dialog := w.Dialog
	switch w.Dialog = (Dialog{}); dialog.Kind {
	case AskUnsaved:
		dialog.next()
	case AskConflict:
		w.discard(dialog.Document)
		w.saveDirty(dialog.next)
	}
}

// Drop takes files that were dropped on the window. Several files of one folder
// stand for the folder.
func (w *Workbench) Drop(paths []string) {
	switch kind := w.Dialog.Kind; {
	case len(paths) == 0:
	case kind == AskPicture:
		w.Cancel()
		w.LoadPicture(paths[0])
	case len(paths) > 1:
		w.Dialog = Dialog{}
		w.Open(filepath.Dir(paths[0]))
	default:
		w.Dialog = Dialog{}
		w.Open(paths[0])
	}
}

// typedPath undoes the quotes that file managers copy, and expands "~".
func typedPath(text string) string {
	text = strings.Trim(strings.TrimSpace(text), `"`)
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return text
}
