package workbench

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// baker keeps the Bake panel's forms, previews the one that shows, and bakes.
type baker struct {
	ws         *workspace
	forms      map[itemKey]*BakeForm
	previewed  *BakeForm
	hadVectors bool      // in its last preview
	incoming   Documents // art that was dropped on an open atlas; at most one
	more       []string  // other art that was dropped with it, to be added in the same way
	lastRoot   string    // the atlas that was last open, where art would most likely be added

	baking, bakingStale *write // the latest of each kind
}

// opened drops the forms of what was open before.
func (b *baker) opened() {
	b.dropIncoming()
	b.forms = map[itemKey]*BakeForm{}
	if all := b.ws.Documents; len(all) > 0 && all[0].manifestOnDisk() {
		b.lastRoot, _ = filepath.Abs(all[0].Entry.Dir)
	}
}

// art returns the source art that is open or has been dropped, or nil.
func (b *baker) art() *Document {
	if b.ws.Documents.IsArt() {
		return b.ws.Documents[0]
	}
	return cmp.Or(b.incoming...)
}

func (b *baker) dropIncoming() {
	for _, d := range b.incoming {
		d.close()
		b.forget(itemKey{document: d})
	}
	b.incoming, b.more = nil, nil
}

// tuned lists the clips whose forms have changes that have not been baked.
func (b *baker) tuned() (names []string) {
	for _, f := range b.forms {
		if f.tuned() {
			names = append(names, f.Category+"/"+f.ID)
		}
	}
	slices.Sort(names)
	return names
}

// Tuned reports whether a clip has changes in the Bake panel that have not been baked.
func (w *Workbench) Tuned(item Item) bool { return w.baker.forms[item.key()].tuned() }

func (f *BakeForm) tuned() bool { return f != nil && f.document.ws.history.toUndo(f) != nil }

// formFor returns the form of the art that is open, or else of the selected clip. It is nil if that has no art.
func (b *baker) formFor(item Item) *BakeForm {
	isArt := b.art() != nil
	if isArt {
		item = Item{Document: b.art()}
	}
	if b.forms[item.key()] == nil && (isArt || item.hasSource()) {
		b.forms[item.key()] = b.newForm(item)
	}
	return b.forms[item.key()]
}

func (b *baker) newForm(item Item) *BakeForm {
	entry := item.Document.Entry
	f := &BakeForm{document: item.Document, overrides: &setting.Edits{}}
	f.sources, _ = entry.Art()
	if !f.IsNew() {
		f.Root, f.Category, f.ID, f.known.Layer = entry.Dir, entry.Category(), item.ID, *item.Layer
		f.known.Record, _ = provenance.Of(item.Layer)
		return f
	}
	f.Root = cmp.Or(b.lastRoot, b.ws.Prefs.Root, filepath.Join(beside(b.ws.place), "atlas"))
	f.Category, f.ID = cmp.Or(b.ws.Prefs.Category, "impact"), cmp.Or(entry.Category(), entry.Name)
	if entry.Grid != (grid.Grid{}) { // it was given with the PATH, since the art has not been looked at yet
		*f.overrides = recipe.CutEdits(entry.Grid)
	}
	return f
}

// forget drops a clip's form, and its steps of undo.
func (b *baker) forget(item itemKey) {
	if f := b.forms[item]; f != nil {
		b.ws.history.forget(func(s *step) bool { return s.form == f })
		delete(b.forms, item)
	}
}

// follow keeps a preview of the form that shows, which may be nil, and of no other.
func (b *baker) follow(f *BakeForm, playback *Playback) {
	if f == nil && b.incoming != nil && !b.baking.pending() {
		b.dropIncoming()
	}
	if f != nil && f.staged != nil {
		has := hasVectors(f.staged.items()[0].Clip)
		if has && !b.hadVectors { // or nothing would seem to change
			playback.Blending = Vectors
		}
		b.hadVectors = has
	}
	if b.previewed != nil && b.previewed != f {
		b.previewed.Preview.reset()
		b.previewed.staged = nil
	}
	b.previewed = f
	if f != nil {
		f.updatePreview()
	}
}

// reloaded has the preview made again if it is of a document whose files have changed.
func (b *baker) reloaded(d *Document) {
	if f := b.previewed; f != nil && f.document == d {
		f.Preview.reset()
	}
}

// add bakes new art into an atlas, after asking about a clip that it would replace.
func (b *baker) add(f *BakeForm, added func(root string, result *bake.Result)) {
	req, err := f.request()
	if b.ws.Notice.Failed(err) {
		return
	}
	requests := []bake.Request{req}
	for _, source := range b.more {
		other := req
		other.Sources, other.ID = []string{source}, strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		other.ID = freeName(other.ID, func(id string) bool {
			return slices.ContainsFunc(requests, func(r bake.Request) bool { return strings.EqualFold(r.ID, id) })
		})
		requests = append(requests, other)
	}
	var names, replaced []string
	var first *bake.Result
	var next func(Dialog)
	next = func(Dialog) {
		req := requests[len(names)]
		b.bake(req, f, func(result *bake.Result) string {
			root, _ := filepath.Abs(req.Root)
			b.lastRoot, names = root, append(names, nameOf(result))
			b.ws.remember(func(p *prefs.Prefs) { p.Root, p.Category = root, req.Category })
			first = cmp.Or(first, result)
			if first != result && first.Changed && result.Changed {
				b.ws.history.joinLast("Baking " + wording.FirstFew(names))
			}
			result.MemoryBefore = first.MemoryBefore
			if len(names) < len(requests) {
				next(Dialog{})
			} else {
				b.ws.history.forget(func(s *step) bool { return s.form == f })
				added(req.Root, result)
			}
			return fmt.Sprintf("Added %s to %s.", wording.FirstFew(names), req.Root)
		})
	}
	for _, r := range requests {
		if layerExists(r) {
			replaced = append(replaced, r.ID)
		}
	}
	if replaced != nil {
		b.ws.Dialog = Dialog{Kind: AskReplace, Name: bake.Name{Category: req.Category, ID: strings.Join(replaced, ", ")}, accept: next}
	} else {
		next(Dialog{})
	}
}

// bakeAgain bakes a clip by its form, which has then served its purpose.
func (b *baker) bakeAgain(f *BakeForm, baked func()) {
	req, err := f.request()
	if b.ws.Notice.Failed(err) {
		return
	}
	item := Item{Document: f.document, ID: f.ID}
	b.ws.afterSaving(item, func() {
		b.bake(req, f, func(result *bake.Result) string {
			baked()
			b.forget(item.key())
			return sayBaked(result)
		})
	})
}

// askSource says where a clip's art was, and bakes it from where the user finds that now.
func (b *baker) askSource(item Item) {
	found := func(path string) { b.bakeWith(item, []string{path}, nil) }
	was := cmp.Or(item.Sources()...)
	b.ws.Dialog = Dialog{Kind: AskSource, Item: item, Path: was, accept: func(answer Dialog) {
		if answer.Path != was {
			found(typedPath(answer.Path))
			return
		}
		kind := chooser.File
		if filepath.Ext(was) == "" || len(item.Sources()) > 1 {
			kind = chooser.Folder
		}
		b.ws.choose(chooser.Request{Kind: kind, Title: "Find the art of " + item.ID, Dir: was}, found, func() { b.ws.Dialog.reopen(answer) })
	}}
}

// bakeWith bakes a clip again, from other art or with other steps. Where either is nil, the clip keeps its own.
func (b *baker) bakeWith(item Item, sources []string, steps setting.Edits) {
	entry := item.Document.Entry
	req := bake.Request{Sources: sources, Root: entry.Dir, Category: entry.Category(), ID: item.ID, Edits: steps}
	b.ws.afterSaving(item, func() { b.bake(req, nil, sayBaked) })
}

// bake writes a layer, for a form or for nil. If that succeeds it calls done, and says what that returns.
func (b *baker) bake(req bake.Request, f *BakeForm, done func(*bake.Result) string) {
	b.baking = b.ws.changeUndoably(req.Root, "Baking "+req.ID, func(ctx context.Context, report progress) func() {
		req.Progress = report
		result, err := bake.Bake(ctx, req)
		return func() {
			if b.ws.failedUnlessForced(err, func() {
				req.Force = true
				b.bake(req, f, done)
			}) {
				return
			}
			if f != nil && f.Preview.Value.Result != nil {
				shown := Words.Texts(f.Preview.Value.Result.Notices)
				result.Notices = slices.DeleteFunc(result.Notices, func(t advice.Text) bool { return slices.Contains(shown, Words.Text(t)) })
			}
			b.ws.Notice.report(done(result), result)
		}
	})
}

func nameOf(result *bake.Result) string { return result.Category + "/" + result.Layer.ComponentID }

func sayBaked(result *bake.Result) string { return "Baked " + nameOf(result) + "." }
