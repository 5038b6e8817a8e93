package workbench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// sourceWatch is what a document knows of the art that its layers were baked from.
type sourceWatch struct {
	watched   atomic.Pointer[atlasformat.Manifest] // for the goroutine that looks
	freshness map[string]provenance.Freshness      // by id
	tried     map[string]uint64                    // the stamp of each one's last automatic bake
}

// watchSources marks the document's clips as their art changes.
func (d *Document) watchSources() *Job {
	const interval = 250 * time.Millisecond
	d.freshness, d.tried = map[string]provenance.Freshness{}, map[string]uint64{}
	watcher, known := provenance.SourceWatcher{Root: d.Entry.Dir}, map[string]provenance.Freshness{}
	return d.ws.Jobs.watch(func(ctx context.Context, post func(func())) {
		for pause := interval; sleep(ctx, pause); {
			started, m := time.Now(), d.watched.Load()
			for i := 0; m != nil && i < len(m.Layers); i++ {
				id := m.Layers[i].ComponentID
				if now := watcher.Check(ctx, &m.Layers[i]); now != known[id] {
					known[id] = now
					post(func() {
						d.freshness[id] = now
						d.relist()
					})
				}
			}
			pause = min(max(interval, 4*time.Since(started)), 2*interval) // many files are looked at less often
		}
	})
}

// Stale lists the clips whose art has changed.
func (ds Documents) Stale() (stale []Item) {
	for _, d := range ds {
		for _, item := range d.items() {
			if item.Stale != "" {
				stale = append(stale, item)
			}
		}
	}
	return stale
}

func (b *baker) canBakeStale() bool {
	return slices.ContainsFunc(b.ws.Documents, (*Document).gridOnDisk) && !b.bakingStale.pending()
}

func (b *baker) toggleAutoBake() {
	on := !b.ws.Prefs.AutoBake
	b.ws.remember(func(p *prefs.Prefs) { p.AutoBake = on })
	if on {
		b.ws.Notice.say("Clips are now baked whenever their art changes.")
	} else {
		b.ws.Notice.say("Clips are now only marked when their art changes. F5 bakes them.")
	}
}

// autoBake bakes the clips whose art has changed and come to rest. One that fails waits for its next change.
func (b *baker) autoBake() {
	if !b.ws.Prefs.AutoBake || !b.canBakeStale() {
		return
	}
	var due []string
	for _, item := range b.ws.Documents.Stale() {
		if d, art := item.Document, item.Document.freshness[item.ID]; art.Steady && d.tried[item.ID] != art.Stamp {
			d.tried[item.ID], due = art.Stamp, append(due, item.Name())
		}
	}
	if len(due) > 0 {
		b.bakeStale(due)
	}
}

// bakeStale bakes the stale clips of the open categories. If any clips are named, it bakes only those.
// It never replaces a retouched image, since nobody may be there to be asked.
func (b *baker) bakeStale(only []string) {
	root, open := b.ws.Documents[0].Entry.Dir, b.ws.Documents.Categories()
	marked := map[string]bool{}
	for _, item := range b.ws.Documents.Stale() {
		marked[item.Name()] = only == nil || slices.Contains(only, item.Name())
	}
	b.bakingStale = b.ws.changeAtlas("Baking what has changed", func(ctx context.Context, report progress) func() {
		survey, unsurveyed := bake.Plan(ctx, root)
		due := slices.DeleteFunc(survey.Due, func(r bake.Request) bool {
			delete(marked, r.Category+"/"+r.ID)
			return r.Repairs() || !slices.Contains(open, r.Category) || only != nil && !slices.Contains(only, r.Category+"/"+r.ID)
		})
		outcome := bakeAll(ctx, due, report)
		// Art that is merely absent, as in a checkout that holds none, is no news.
		if slices.Contains(slices.Collect(maps.Values(marked)), true) && ctx.Err() == nil {
			outcome.errs = append(outcome.errs, unsurveyed)
		}
		return func() { outcome.report(&b.ws.Notice, only == nil) }
	})
}

// bakedAll is what came of baking several clips.
type bakedAll struct {
	results   []*bake.Result
	errs      []error
	cancelled bool
}

func bakeAll(ctx context.Context, due []bake.Request, report progress) (b bakedAll) {
	begun := 0
	err := bake.All(ctx, due, func(bake.Request) (func(done, total int), func()) {
		return func(done, total int) { report(begun*total+done, len(due)*total) }, func() { begun++ }
	}, func(o bake.Outcome) {
		if loss, ok := errors.AsType[store.Loss](o.Err); ok {
			o.Err = advice.Errorf("%w; to replace it, bake the clip from its Bake panel", loss)
		}
		if o.Err != nil {
			b.errs = append(b.errs, advice.Errorf("%s/%s: %w", o.Request.Category, o.Request.ID, o.Err))
		} else {
			b.results = append(b.results, o.Result)
		}
	})
	b.cancelled = err != nil
	return b
}

func (b bakedAll) report(notice *Notice, asked bool) {
	switch err := errors.Join(b.errs...); {
	case err != nil:
		notice.Complain(err)
	case b.cancelled:
		notice.say(fmt.Sprintf("Cancelled after baking %s.", wording.Count(len(b.results), "clip")))
	case len(b.results) == 1:
		notice.report(sayBaked(b.results[0]), b.results[0])
	case len(b.results) > 1:
		notice.say(fmt.Sprintf("Baked %s.", wording.Count(len(b.results), "clip")))
	case asked:
		notice.say("Every clip is up to date.")
	}
}
