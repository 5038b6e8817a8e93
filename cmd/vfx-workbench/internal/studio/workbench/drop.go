package workbench

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
)

// Drop takes files that were dropped on the window. Several sheets or folders are each a clip, and
// any other files stand for their folder. Art does not push out an atlas that it can be added to.
func (w *Workbench) Drop(paths []string) {
	switch {
	case len(paths) == 0:
		return
	case w.Dialog.Kind == AskPicture:
		w.Cancel()
		w.LoadPicture(paths[0])
		return
	case w.Dialog.Kind == AskSource || w.Dialog.Kind == AskOther:
		w.Dialog.Path = paths[0]
		dialog := w.Dialog
		w.Dialog = Dialog{}
		dialog.accept(dialog)
		return
	case len(paths) > 1 && (!w.Platform.hasDisk() || !areClips(paths)):
		paths = []string{filepath.Dir(paths[0])}
	}
	w.Dialog = Dialog{}
	w.find(paths[0], func() {}, func(entries []catalog.Entry) {
		_, isArt := entries[0].Art()
		if isArt && w.Documents.Categories() != nil && w.Documents[0].Entry.Listed() {
			w.baker.dropIncoming()
			w.baker.incoming, w.baker.more = Documents{openDocument(&w.workspace, entries[0], w.receive)}, paths[1:]
			w.openBakePanel()
			return
		}
		w.beforeLeaving(func() {
			w.Show(paths[0], entries)
			if isArt {
				w.baker.more = paths[1:]
			}
		})
	})
}

// areClips tells several sheets, animations or folders from the numbered frames of one clip.
func areClips(paths []string) bool {
	unnumbered := func(path string) string {
		return strings.Join(strings.FieldsFunc(filepath.Base(path), unicode.IsDigit), "")
	}
	isFolder := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	}
	if slices.ContainsFunc(paths, func(path string) bool { return !isFolder(path) && !imagefile.IsArt(path) }) {
		return false
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		return isFolder(path) || !imagefile.IsStill(path) || unnumbered(path) != unnumbered(paths[0])
	})
}

// find looks at a location in the background, and calls refused if there is nothing to play there.
func (w *Workbench) find(location string, refused func(), found func([]catalog.Entry)) {
	w.Opening.start(&w.Jobs, "", location, func(ctx context.Context, _ progress) ([]catalog.Entry, error) {
		entries, err := w.Platform.Find(ctx, location)
		if err != nil {
			return nil, err
		}
		return entries, refuseUnplayable(ctx, entries)
	}, func() {
		if w.Notice.Failed(w.Opening.Err) {
			refused()
		} else {
			found(w.Opening.Value)
		}
	})
}
