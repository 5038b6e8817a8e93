package workbench

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func canManage(w *Workbench) bool { return w.Platform.hasDisk() && w.Selected().Document.gridOnDisk() }

func (i Item) bakeName() bake.Name { return bake.Name{Category: i.Document.Entry.Category(), ID: i.ID} }

// asking returns the action that opens a dialog about the selected clip.
func asking(kind DialogKind) func(*Workbench) {
	return func(w *Workbench) {
		item := w.Selected()
		dialog := Dialog{Kind: kind, Item: item, Name: item.bakeName(), accept: w.transfer}
		switch kind {
		case AskRemove:
			dialog.accept, dialog.Clashes = w.removeClip, item.playedBy()
			w.Dialog = dialog
			return
		case AskDuplicate:
			dialog.Name.ID = freeName(item.ID, func(id string) bool { return layerByID(item.Document.base, id) != nil })
		case AskMove:
			others := slices.DeleteFunc(w.Documents.Categories(), func(c string) bool { return c == dialog.Name.Category })
			dialog.Name.Category = cmp.Or(others...)
		}
		if item.playedBy() != nil { // their files are rewritten too
			w.withoutEdits(func() { w.Dialog = dialog })
		} else {
			w.afterSaving(item, func() { w.Dialog = dialog })
		}
	}
}

// MemoryOfAnswer says what accepting the dialog would do to the memory of the category
// that gains a clip. It is empty if that is not known.
func (w *Workbench) MemoryOfAnswer() string {
	name := w.Dialog.answeredName()
	d := w.Documents.gridsOnDisk().Of(name.Category)
	if d == nil || w.Dialog.Kind == AskMove && d == w.Dialog.Item.Document {
		return ""
	}
	before, after := bake.MemoryWith(d.base, *w.Dialog.Item.Layer)
	return memoryChange(name.Category, before, after)
}

func memoryChange(category string, before, after int64) string {
	if before == after {
		return fmt.Sprintf("The memory of %s stays at %s.", category, bytesize.Format(after))
	}
	return fmt.Sprintf("The memory of %s goes from %s to %s.", category, bytesize.Format(before), bytesize.Format(after))
}

func (d *Dialog) answeredName() bake.Name {
	return bake.Name{Category: strings.TrimSpace(d.Name.Category), ID: strings.TrimSpace(d.Name.ID)}
}

// transfer renames, moves or duplicates a clip. A refusal brings the dialog back, to be corrected.
func (w *Workbench) transfer(dialog Dialog) {
	root, from, to := dialog.Item.Document.Entry.Dir, dialog.Item.bakeName(), dialog.answeredName()
	change, doing, done := bake.Move, "Moving", "Moved"
	switch {
	case dialog.Kind == AskDuplicate:
		change, doing, done = bake.Duplicate, "Duplicating", "Duplicated"
	case from == to:
		return
	case dialog.Kind == AskRename:
		doing, done = "Renaming", "Renamed"
	}
	w.changeUndoably(root, doing+" "+from.ID, func(ctx context.Context, _ progress) func() {
		result, err := change(ctx, root, from, to)
		return func() {
			if w.Notice.Failed(err) {
				if w.Notice.Bad && slices.Contains(w.Documents, dialog.Item.Document) {
					w.Dialog.reopen(dialog)
				}
				return
			}
			text := fmt.Sprintf("%s %s to %s.", done, from, to)
			switch dialog.Kind {
			case AskRename:
				item, other := dialog.Item, to.ID
				swap := func() {
					item.Document.copyEdits(item.ID, other)
					w.forget(item)
					item.ID, other = other, item.ID
					w.list.awaited = item.Name()
				}
				swap()
				w.history.toUndo(nil).change.(*filesChange).reverted = swap
			case AskMove:
				if dialog.Item.Edited() {
					text += " The edits that were made while it moved did not go with it."
				}
				w.forget(dialog.Item)
			}
			w.await(result)
			w.Notice.report(text, result)
		}
	})
}

func (w *Workbench) removeClip(dialog Dialog) {
	item := dialog.Item
	root, name := item.Document.Entry.Dir, item.bakeName()
	w.changeUndoably(root, "Removing "+name.ID, func(ctx context.Context, _ progress) func() {
		result, err := bake.Remove(ctx, root, name.Category, name.ID, bake.Despite{Effects: dialog.Clashes != nil, Handwork: true}) // it has asked, and can undo
		return func() {
			if w.Notice.Failed(err) {
				return
			}
			var held map[editKey]any // the clip's unsaved edits, while it is gone
			swap := func() {
				restored := held
				held = w.forget(item)
				maps.Copy(item.Document.edits, restored)
				item.Document.rebuild()
			}
			swap()
			w.history.toUndo(nil).change.(*filesChange).reverted = swap
			if last := w.SelectedIndex() == len(w.Items())-1; w.Selected().Is(item) && last {
				w.moveSelection(-1)
			} else if w.Selected().Is(item) {
				w.moveSelection(1)
			}
			w.Notice.report(fmt.Sprintf("Removed %s. Its source art is untouched.", name), result)
		}
	})
}

// playedBy names the effects that play a clip.
func (i Item) playedBy() (names []string) {
	for _, f := range i.Document.ws.EffectsFiles {
		for _, item := range f.items() {
			if item.Effect().Plays(i.Name()) {
				names = append(names, item.Name())
			}
		}
	}
	return names
}

// Deletable reports whether the document is a category on disk that has no clips.
func (d *Document) Deletable() bool { return d.gridOnDisk() && len(d.base.Layers) == 0 }

// DeleteCategory deletes one that is [Document.Deletable].
func (w *Workbench) DeleteCategory(d *Document) {
	entry := d.Entry
	w.changeUndoably(entry.Dir, "Deleting "+entry.Category(), func(ctx context.Context, _ progress) func() {
		err := bake.RemoveCategory(ctx, entry.Dir, entry.Category())
		return func() {
			if !w.Notice.Failed(err) {
				w.remove(entry.Name)
			}
		}
	})
}
