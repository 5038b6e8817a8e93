package workbench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func canManage(w *Workbench) bool { return w.Selected().Document.gridOnDisk() }

func (i Item) bakeName() bake.Name { return bake.Name{Category: i.Document.Entry.Category(), ID: i.ID} }

// asking returns the action that opens a dialog about the selected clip.
func asking(kind DialogKind) func(*Workbench) {
	return func(w *Workbench) {
		item := w.Selected()
		dialog := Dialog{Kind: kind, Item: item, Name: item.bakeName(), accept: w.transfer}
		switch kind {
		case AskRemove:
			dialog.accept = w.removeClip
			w.Dialog = dialog
			return
		case AskDuplicate:
			dialog.Name.ID = freeID(item.Document.base, item.ID)
		case AskMove:
			others := slices.DeleteFunc(w.Documents.Categories(), func(c string) bool { return c == dialog.Name.Category })
			dialog.Name.Category = cmp.Or(others...)
		}
		w.afterSaving(item, func() { w.Dialog = dialog })
	}
}

// freeID returns "id_2", or the first such that no layer has.
func freeID(m *atlasformat.Manifest, id string) string {
	for n := 2; ; n++ {
		if free := id + "_" + strconv.Itoa(n); layerByID(m, free) == nil {
			return free
		}
	}
}

// MemoryOfAnswer says what accepting the dialog would do to the memory of the category
// that gains a clip. It is empty if that is not known.
func (w *Workbench) MemoryOfAnswer() string {
	name := w.Dialog.answeredName()
	i := slices.IndexFunc(w.Documents, func(d *Document) bool { return d.gridOnDisk() && d.Entry.Category() == name.Category })
	if i < 0 || w.Dialog.Kind == AskMove && w.Documents[i] == w.Dialog.Item.Document {
		return ""
	}
	before, after := bake.MemoryWith(w.Documents[i].base, *w.Dialog.Item.Layer)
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
	w.changeAtlas(doing+" "+from.ID, func(ctx context.Context, _ progress) func() {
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
				dialog.Item.Document.copyEdits(from.ID, to.ID)
				w.forget(dialog.Item)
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
	w.changeAtlas("Removing "+name.ID, func(ctx context.Context, _ progress) func() {
		result, err := bake.Remove(ctx, root, name.Category, name.ID, false)
		return func() {
			if w.Notice.Failed(err) {
				return
			}
			w.forget(item)
			if last := w.SelectedIndex() == len(w.Items())-1; w.Selected().Is(item) && last {
				w.moveSelection(-1)
			} else if w.Selected().Is(item) {
				w.moveSelection(1)
			}
			w.Notice.report(fmt.Sprintf("Removed %s. Its source art is untouched.", name), result)
		}
	})
}
