package workbench

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/loader"
)

func (w *Workbench) openBakePanel() {
	open := func() {
		if w.openTask(BakeTask); w.View == Gallery || w.View == Try { // neither plays the preview by itself
			w.View = Large
		}
	}
	if w.openArt() == nil {
		w.afterSaving(w.Selected(), open)
		return
	}
	open()
	w.adoptEdits(w.BakeForm())
}

// saveOrBake is Save, which for source art can only mean adding it to an atlas.
func (w *Workbench) saveOrBake() {
	if w.openArt() != nil {
		w.openBakePanel()
	} else {
		w.save(func() {})
	}
}

// followBake keeps the preview in step with the form and with the art.
func (w *Workbench) followBake() {
	f := w.BakeForm()
	if left := w.previewed; left != nil && left != f {
		w.abandon(left.Job)
		left.preview, left.Result, left.Err, left.made = nil, nil, nil, ""
	}
	if w.previewed = f; f == nil {
		return
	}
	req, err := f.request()
	// The first load of art is no news: it was previewed as soon as it was opened.
	made := fmt.Sprintf("%q %q %q %v %d %d", req.Root, req.Category, req.ID, f.edits, max(f.document.loads, 1), f.document.freshness[f.ID].Stamp)
	if made == f.made {
		return
	}
	w.abandon(f.Job)
	if f.made, f.Result, f.Err = made, nil, err; err != nil {
		return
	}
	f.Job = w.start(w.session, "Previewing "+req.ID, func(ctx context.Context, report progress) func() {
		req.Progress = report
		p, err := makePreview(ctx, req)
		return func() {
			if f.Err = orStopped(err); err == nil {
				w.showPreview(f, p)
			} else {
				f.preview = nil // what cannot be baked must not seem to play
			}
		}
	})
}

// preview is a bake that was not written.
type preview struct {
	entry         catalog.Entry
	atlas, shown  *loader.Atlas
	result        *bake.Result
	replacesLayer bool
}

func makePreview(ctx context.Context, req bake.Request) (p preview, err error) {
	if p.entry.Source, p.result, err = bake.Preview(ctx, req); err != nil {
		return p, err
	}
	p.entry.Name, p.replacesLayer = p.result.Category+atlasformat.Suffix, layerExists(req)
	if p.atlas, err = p.entry.Load(ctx); err == nil {
		p.shown, err = p.atlas.Prepare(Preparation)
	}
	return p, err
}

func layerExists(req bake.Request) bool {
	m, err := guarded.ReadManifest(filepath.Join(req.Root, req.Category+atlasformat.Suffix))
	return err == nil && slices.ContainsFunc(m.Layers, func(l atlasformat.Layer) bool { return plain(l.ComponentID) == plain(req.ID) })
}

func (w *Workbench) showPreview(f *BakeForm, p preview) {
	f.Result, f.Replaces, f.known = p.result, p.replacesLayer, baked{Layer: p.result.Layer, source: p.result.SourceFrame}
	f.known.Record, _ = provenance.Of(&p.result.Layer)
	if f.preview == nil {
		f.preview = new(Document)
	}
	d := f.preview // the same one each time, so that the last picture stays until the next is uploaded
	d.Entry, d.loaded, d.prepared, d.edits = p.entry, p.atlas, p.shown, map[editKey]any{}
	d.loads++
	w.rebuild(d)
	if source, cut := f.document, f.known.Cut(); f.IsNew() && source.Bare() && cut != source.Entry.Grid {
		source.Entry.Grid, source.gridTyped, source.prepared = cut, true, nil // for the Sheet view
		w.rebuild(source)
	}
}

// Staged returns the item that the stage plays. That is the selected one, or its preview
// while the Bake panel is open. The Sheet view stays on a source sheet, to show its cut.
func (w *Workbench) Staged() Item {
	if f := w.BakeForm(); f != nil && f.preview != nil && (w.View != Sheet || !f.document.Bare()) {
		return f.staged
	}
	return w.Selected()
}

// askBake bakes the form, after asking about whatever would be lost.
func (w *Workbench) askBake() {
	f := w.BakeForm()
	req, err := f.request()
	switch {
	case w.failed(err):
	case !f.IsNew():
		w.afterSaving(w.Selected(), func() { w.bake(req, f) })
	case layerExists(req):
		w.Dialog = Dialog{Kind: AskReplace, Name: bake.Name{Category: req.Category, ID: req.ID}, next: func() { w.bake(req, f) }}
	default:
		w.bake(req, f)
	}
}

// bake writes a layer. If that was a form's, it closes the form, and shows the clip in its atlas.
func (w *Workbench) bake(req bake.Request, f *BakeForm) {
	w.baking = w.changeAtlas("Baking "+req.ID, func(ctx context.Context, report progress) func() {
		req.Progress = report
		result, err := bake.Bake(ctx, req)
		return func() {
			if w.failed(err) {
				return
			}
			name := result.Category + "/" + result.Layer.ComponentID
			if f != nil && f.Result != nil {
				result.Notices = nil // the panel has shown them
			}
			if f == nil || !f.IsNew() {
				w.closeForm(f)
				w.report("Baked "+name+".", result)
				return
			}
			root, _ := filepath.Abs(req.Root)
			w.remember(func(p *prefs.Prefs) { p.Root, p.Category = root, req.Category })
			if w.lastRoot = root; w.openArt() == f.document {
				w.Open(req.Root)
				w.await(result)
			}
			w.report(fmt.Sprintf("Added %s to %s.", name, req.Root), result)
		}
	})
}

// closeForm forgets a form whose options are now its layer's own. It may be nil.
func (w *Workbench) closeForm(f *BakeForm) {
	if f == nil {
		return
	}
	if w.BakeForm() == f {
		w.Task = NoTask
	}
	delete(w.forms, itemKey{f.document, f.ID})
}
