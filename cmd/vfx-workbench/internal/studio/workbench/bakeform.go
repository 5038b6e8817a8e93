package workbench

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// BakeForm is the state of the Bake panel for one clip, or for the art that is open.
type BakeForm struct {
	Root, Category, ID string // where it goes; these can be changed only if it IsNew

	Result   *bake.Result // of the last preview; nil if there is none, or if Err says why not
	Replaces bool         // whether that found a layer of the same name
	Err      error
	Job      *Job

	document     *Document
	sources      []string // nil for those that the layer records
	said         said
	done, undone []said
	known        baked
	preview      *Document
	staged       Item   // its one clip
	made         string // sums up what Result or Job is of
}

// said is the text that options were given. It is replaced, never changed.
type said map[*Option]string

// IsNew reports whether the form is for art, and not for a clip of an atlas.
func (f *BakeForm) IsNew() bool { return f.sources != nil }

// IsSheet reports whether the source is one image that is cut into frames.
func (f *BakeForm) IsSheet() bool { return f.known.Sheet || f.IsNew() && f.document.Bare() }

// Value returns an option's text: what it was given, or else what the bake makes of it.
func (f *BakeForm) Value(o *Option) string {
	if text, given := f.said[o]; given && (text != "" || f.Result == nil) {
		return text
	}
	return o.get(f.known)
}

// Set gives an option new text, as a step of undo. It refuses text that means nothing.
func (f *BakeForm) Set(o *Option, text string) error {
	text = strings.ToLower(strings.TrimSpace(text))
	if err := o.set(new(bake.Request), text); err != nil {
		return err
	}
	f.setAll(said{o: text})
	return nil
}

func (f *BakeForm) setAll(texts said) {
	next := said{}
	maps.Copy(next, f.said)
	maps.Copy(next, texts)
	f.done, f.undone, f.said = append(f.done, f.said), nil, next
	f.known.Steps = f.options().Steps.Over(f.known.Steps) // so that a switch turns at once
}

func (f *BakeForm) undo() { f.said, f.done, f.undone = step(f.said, f.done, f.undone) }
func (f *BakeForm) redo() { f.said, f.undone, f.done = step(f.said, f.undone, f.done) }

func step(now said, from, to []said) (next said, shorter, longer []said) {
	return from[len(from)-1], from[:len(from)-1], append(to, now)
}

// options passes on only what was said. The rest is left to the baker, so that baking
// again keeps the layer's tuning.
func (f *BakeForm) options() (r bake.Request) {
	for o, text := range f.said {
		_ = o.set(&r, text) // Set has tried it
	}
	return r
}

func (f *BakeForm) request() (bake.Request, error) {
	r := f.options()
	r.Sources, r.Root, r.Category, r.ID = f.sources, f.Root, f.Category, f.ID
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
	if f.sources, _ = entry.Art(); !f.IsNew() {
		f.Root, f.Category, f.ID, f.known.Layer = entry.Dir, entry.Category(), item.ID, *item.Layer
		f.known.Record, _ = provenance.Of(item.Layer)
		return f
	}
	f.Root = cmp.Or(w.lastRoot, w.Prefs.Root, filepath.Join(w.nearby(), "atlas"))
	f.Category, f.ID = cmp.Or(w.Prefs.Category, "impact"), cmp.Or(entry.Category(), entry.Name)
	if entry.Grid != (grid.Grid{}) && item.Document.loads == 0 { // it was given, and not found
		f.said = cutTexts(entry.Grid)
	}
	return f
}

// cutTexts words a grid as the options take it.
func cutTexts(g grid.Grid) said {
	texts := said{GridOption: g.String(), FramesOption: countText(g.Frames)}
	if !g.Even() || g.Order != grid.ByRows {
		texts[CellOption], texts[OrderOption] = g.Size.String(), cmp.Or(string(g.Order), "rows")
		texts[SpacingOption], texts[MarginOption] = g.Spacing.String(), g.Margin.String()
	}
	return texts
}

// adoptEdits moves what was set on source art, while the panel was closed, into its form.
func (w *Workbench) adoptEdits(f *BakeForm) {
	d, texts := f.document, said{}
	if d.gridTyped && d.Entry.Grid != f.known.Cut() {
		texts = cutTexts(d.Entry.Grid)
	}
	for key, value := range d.edits {
		switch value := value.(type) {
		case timing:
			texts[RateOption] = decimal(value.mean)
		case atlasformat.Point:
			texts[PivotOption] = decimal(value.X) + ", " + decimal(value.Y)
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
		text = f.known.inSource(p)
	}
	if text == "" {
		return
	}
	f.setAll(said{optionOf[s]: text})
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
