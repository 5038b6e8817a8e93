package workbench

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// BakeForm is the state of the Bake panel for one clip, or for the art that is open.
type BakeForm struct {
	Root, Category, ID string // where it goes; these can be changed only if it IsNew
	Preview            Computed[previewKey, Preview]
	Layers             Computed[uint64, []string] // to choose from, by the stamp of the art

	document  *Document
	sources   []string       // nil for those that the layer records
	overrides *setting.Edits // replaced, never changed, since undo and the preview's key share it
	known     baked
	staged    *Document // the last preview that arrived
}

// formChange is a step of undo in a form.
type formChange struct {
	form          *BakeForm
	before, after *setting.Edits
}

func (c formChange) undo(itemKey) { c.form.overrides = c.before }
func (c formChange) redo(itemKey) { c.form.overrides = c.after }

// IsNew reports whether the form is for art, and not for a clip of an atlas.
func (f *BakeForm) IsNew() bool { return f.sources != nil }

// IsSheet reports whether the source is one image that is cut into frames.
func (f *BakeForm) IsSheet() bool { return f.known.Sheet || f.IsNew() && f.document.Bare() }

// Value returns an option's text: what it was given, or else what the bake makes of it.
func (f *BakeForm) Value(name setting.Name) string {
	if text, given := (*f.overrides)[name]; given && (text != "" || f.Preview.Value.Result == nil) {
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
	next := maps.Clone(*f.overrides)
	maps.Copy(next, edits)
	f.document.ws.history.do(&step{change: formChange{f, f.overrides, &next}, form: f})
}

func (f *BakeForm) request() (bake.Request, error) {
	r := bake.Request{Sources: f.sources, Root: f.Root, Category: f.Category, ID: f.ID, Edits: *f.overrides}
	if f.IsNew() {
		r.Root, r.Category, r.ID = typedPath(f.Root), strings.TrimSpace(f.Category), strings.TrimSpace(f.ID)
	}
	if r.Root == "" || !atlasformat.ValidName(r.Category) || !atlasformat.ValidName(r.ID) {
		return r, errors.New("give a Folder, and a Category and an Id that have no slashes")
	}
	return r, nil
}

// hasSource reports whether an item can be baked again.
func (i Item) hasSource() bool {
	return i.Document.gridOnDisk() && i.Layer.Extra(provenance.Field) != nil && !i.Document.freshness[i.ID].Missing
}

// Sources returns the art that a clip records, wherever that is now.
func (i Item) Sources() []string {
	if !i.Document.gridOnDisk() {
		return nil
	}
	return provenance.NamedSources(i.Document.Entry.Dir, i.Layer)
}

// SourceMissing reports whether that art is not there.
func (i Item) SourceMissing() bool {
	return i.Document.gridOnDisk() && i.Document.freshness[i.ID].Missing
}

// adoptEdits moves what was set on source art, while the panel was closed, into the form.
func (f *BakeForm) adoptEdits() {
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
			texts[key.setting.Option.Name] = value
		}
	}
	if len(texts) > 0 {
		f.setAll(texts)
	}
	if len(d.edits) > 0 {
		d.discard()
	}
}

// tune is an edit while the Bake panel is open. It shows at once, ahead of the next preview.
func (f *BakeForm) tune(s *Setting, value any) {
	text, _ := value.(string)
	if p, isPivot := value.(atlasformat.Point); isPivot {
		moved := f.known
		moved.Pivot = p
		text = s.Option.Text(moved.recipe())
	}
	if text == "" {
		return
	}
	f.setAll(setting.Edits{s.Option.Name: text})
	if d := f.staged; d != nil && s != Alpha {
		d.edits[editKey{d.base.Layers[0].ComponentID, s}] = value
		d.rebuild()
	}
}
