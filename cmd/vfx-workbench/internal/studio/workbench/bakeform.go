package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// BakeForm is the state of the Bake panel for one clip, or for the art that is open.
type BakeForm struct {
	Root, Category, ID string // where it goes; these can be changed only if it IsNew

	Result   *bake.Result // of the last preview; nil if there is none, or if Err says why not
	Replaces bool         // whether that found a layer of the same name
	Err      error
	Job      *Job

	document     *Document
	sources      []string      // nil for those that the layer records
	edits        setting.Edits // replaced, never changed, since undo and previews share it
	done, undone []setting.Edits
	known        baked
	preview      *Document
	staged       Item   // its one clip
	made         string // sums up what Result or Job is of
}

// IsNew reports whether the form is for art, and not for a clip of an atlas.
func (f *BakeForm) IsNew() bool { return f.sources != nil }

// IsSheet reports whether the source is one image that is cut into frames.
func (f *BakeForm) IsSheet() bool { return f.known.Sheet || f.IsNew() && f.document.Bare() }

// Value returns an option's text: what it was given, or else what the bake makes of it.
func (f *BakeForm) Value(name setting.Name) string {
	if text, given := f.edits[name]; given && (text != "" || f.Result == nil) {
		return text
	}
	return recipe.Options.Find(name).Text(f.known.recipe())
}

// Set gives an option new text, as a step of undo. It refuses text that means nothing.
func (f *BakeForm) Set(name setting.Name, text string) error {
	if err := recipe.Options.Find(name).Check(text); err != nil {
		return err
	}
	f.setAll(setting.Edits{name: strings.TrimSpace(text)})
	return nil
}

func (f *BakeForm) setAll(edits setting.Edits) {
	next := setting.Edits{}
	maps.Copy(next, f.edits)
	maps.Copy(next, edits)
	f.done, f.undone, f.edits = append(f.done, f.edits), nil, next
}

func (f *BakeForm) undo() { f.edits, f.done, f.undone = step(f.edits, f.done, f.undone) }
func (f *BakeForm) redo() { f.edits, f.undone, f.done = step(f.edits, f.undone, f.done) }

func step(now setting.Edits, from, to []setting.Edits) (next setting.Edits, shorter, longer []setting.Edits) {
	return from[len(from)-1], from[:len(from)-1], append(to, now)
}

func (f *BakeForm) request() (bake.Request, error) {
	r := bake.Request{Sources: f.sources, Root: f.Root, Category: f.Category, ID: f.ID, Edits: f.edits}
	if f.IsNew() {
		r.Root, r.Category, r.ID = typedPath(f.Root), strings.TrimSpace(f.Category), strings.TrimSpace(f.ID)
	}
	if r.Root == "" || !atlasformat.ValidName(r.Category) || !atlasformat.ValidName(r.ID) {
		return r, errors.New("give a Folder, and a Category and an Id that have no slashes")
	}
	return r, nil
}

// openArt returns what is open if that is source art on disk, and otherwise nil.
func (w *Workbench) openArt() *Document {
	if len(w.Documents) == 1 {
		if _, isArt := w.Documents[0].Entry.Art(); isArt {
			return w.Documents[0]
		}
	}
	return nil
}

// IsArt reports whether what is open is source art that can be added to an atlas.
func (w *Workbench) IsArt() bool { return w.openArt() != nil }

// hasSource reports whether an item can be baked again.
func (i Item) hasSource() bool {
	return i.Document.gridOnDisk() && i.Layer.Extra(provenance.Field) != nil && !i.Document.freshness[i.ID].Missing
}

func canBake(w *Workbench) bool { return w.openArt() != nil || w.Selected().hasSource() }

// BakeForm returns the form that the Bake panel shows. It is nil if the panel is
// closed, or if the selection has no art to bake from.
func (w *Workbench) BakeForm() *BakeForm {
	if w.Task != BakeTask {
		return nil
	}
	item := w.Selected()
	if d := w.openArt(); d != nil {
		item = Item{Document: d}
	}
	if w.forms[item.key()] == nil && canBake(w) {
		w.forms[item.key()] = w.newForm(item)
	}
	return w.forms[item.key()]
}

func (w *Workbench) newForm(item Item) *BakeForm {
	entry := item.Document.Entry
	f := &BakeForm{document: item.Document}
	f.sources, _ = entry.Art()
	if !f.IsNew() {
		f.Root, f.Category, f.ID, f.known.Layer = entry.Dir, entry.Category(), item.ID, *item.Layer
		f.known.Record, _ = provenance.Of(item.Layer)
		return f
	}
	f.Root = cmp.Or(w.lastRoot, w.Prefs.Root, filepath.Join(w.nearby(), "atlas"))
	f.Category, f.ID = cmp.Or(w.Prefs.Category, "impact"), cmp.Or(entry.Category(), entry.Name)
	if entry.Grid != (grid.Grid{}) && item.Document.loads == 0 { // it was given, and not found
		f.edits = recipe.CutEdits(entry.Grid)
	}
	return f
}

// adoptEdits moves what was set on source art, while the panel was closed, into its form.
func (w *Workbench) adoptEdits(f *BakeForm) {
	d, texts := f.document, setting.Edits{}
	if d.gridTyped && d.Entry.Grid != f.known.Cut() {
		texts = recipe.CutEdits(d.Entry.Grid)
	}
	for key, value := range d.edits {
		switch value := value.(type) {
		case timing:
			texts[setting.FPS] = fmt.Sprint(value.mean)
		case atlasformat.Point:
			texts[setting.Pivot] = roundedPivot(value.X, value.Y).String()
		case string:
			texts[optionOf[key.setting]] = value
		}
	}
	if len(texts) > 0 {
		f.setAll(texts)
	}
	if len(d.edits) > 0 {
		w.discard(d)
	}
}

// tune is an edit while the Bake panel is open. It shows at once, ahead of the next preview.
func (w *Workbench) tune(f *BakeForm, s *Setting, value any) {
	text, _ := value.(string)
	if p, isPivot := value.(atlasformat.Point); isPivot {
		text = recipe.Options.Find(setting.Pivot).Text(f.known.withPivot(p).recipe())
	}
	if text == "" {
		return
	}
	f.setAll(setting.Edits{optionOf[s]: text})
	if d := f.preview; d != nil && s != Alpha {
		d.edits[editKey{d.base.Layers[0].ComponentID, s}] = value
		w.rebuild(d)
	}
}

// inFormOr returns an action that goes to the form while the Bake panel has one.
func inFormOr(inForm func(*BakeForm), otherwise func(*Workbench)) func(*Workbench) {
	return func(w *Workbench) {
		if f := w.BakeForm(); f != nil {
			inForm(f)
		} else {
			otherwise(w)
		}
	}
}

func canUndo(w *Workbench) bool {
	f := w.BakeForm()
	return f != nil && len(f.done) > 0 || f == nil && len(w.history.done) > 0
}

func canRedo(w *Workbench) bool {
	f := w.BakeForm()
	return f != nil && len(f.undone) > 0 || f == nil && len(w.history.undone) > 0
}
