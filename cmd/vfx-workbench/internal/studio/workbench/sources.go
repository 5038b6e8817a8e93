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
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// sourceWatch is what a document knows of the art that its layers were baked from.
type sourceWatch struct {
	watched   atomic.Pointer[atlasformat.Manifest] // for the goroutine that looks
	freshness map[string]provenance.Freshness      // by id
	tried     map[string]uint64                    // the stamp of each one's last automatic bake
}

// watchSources marks the clips of a document as their art changes, until ctx ends.
func (w *Workbench) watchSources(ctx context.Context, d *Document, post func(func())) {
	const interval = 250 * time.Millisecond
	watcher, known := provenance.SourceWatcher{Root: d.Entry.Dir}, map[string]provenance.Freshness{}
	for {
		started := time.Now()
		if m := d.watched.Load(); m != nil {
			for i := range m.Layers {
				id := m.Layers[i].ComponentID
				if now := watcher.Check(ctx, &m.Layers[i]); now != known[id] && ctx.Err() == nil {
					known[id] = now
					post(func() { d.freshness[id], w.relist = now, true })
				}
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(interval, 4*time.Since(started)), 2*interval)): // many files are looked at less often
		}
	}
}

// StaleClips returns how many of the open clips have art that has changed.
func (w *Workbench) StaleClips() int { return len(w.stale) }

func canBakeStale(w *Workbench) bool {
	return slices.ContainsFunc(w.Documents, (*Document).gridOnDisk) && !w.Running(w.rebaking)
}

func (w *Workbench) toggleAutoBake() {
	on := !w.Prefs.AutoBake
	w.remember(func(p *prefs.Prefs) { p.AutoBake = on })
	if on {
		w.say("Clips are now baked whenever their art changes.")
	} else {
		w.say("Clips are now only marked when their art changes. F5 bakes them.")
	}
}

// autoBake bakes the clips whose art has changed and come to rest. One that fails waits for its next change.
func (w *Workbench) autoBake() {
	if !w.Prefs.AutoBake || !canBakeStale(w) {
		return
	}
	var due []string
	for _, item := range w.stale {
		if d, art := item.Document, item.Document.freshness[item.ID]; art.Steady && d.tried[item.ID] != art.Stamp {
			d.tried[item.ID], due = art.Stamp, append(due, item.Name())
		}
	}
	if len(due) > 0 {
		w.bakeDue(due)
	}
}

// bakeDue bakes the stale clips of the open categories. If any clips are named, it bakes only those.
// Unlike bake --all it spares a retouched image, which bears no mark that would warn of the loss.
func (w *Workbench) bakeDue(only []string) {
	root, open := w.Documents[0].Entry.Dir, w.Categories()
	marked := map[string]bool{}
	for _, item := range w.stale {
		marked[item.Name()] = only == nil || slices.Contains(only, item.Name())
	}
	w.rebaking = w.changeAtlas("Baking what has changed", func(ctx context.Context, report progress) func() {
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
		return func() { w.reportBaked(outcome, only == nil) }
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
		if o.Err != nil {
			b.errs = append(b.errs, fmt.Errorf("%s/%s: %w", o.Request.Category, o.Request.ID, o.Err))
		} else {
			b.results = append(b.results, o.Result)
		}
	})
	b.cancelled = err != nil
	return b
}

func (w *Workbench) reportBaked(b bakedAll, asked bool) {
	switch err := errors.Join(b.errs...); {
	case err != nil:
		w.Complain(err)
	case b.cancelled:
		w.say(fmt.Sprintf("Cancelled after baking %s.", wording.Count(len(b.results), "clip")))
	case len(b.results) == 1:
		w.report(fmt.Sprintf("Baked %s/%s.", b.results[0].Category, b.results[0].Layer.ComponentID), b.results[0])
	case len(b.results) > 1:
		w.say(fmt.Sprintf("Baked %s.", wording.Count(len(b.results), "clip")))
	case asked:
		w.say("Every clip is up to date.")
	}
}
