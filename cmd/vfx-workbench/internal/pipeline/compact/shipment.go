package compact

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Shipment is compacted atlases in memory, to be looked at before they are written.
type Shipment struct {
	Results []Result // for each entry, but for those of a folder that have no clips
	jobs    []*job
	effects []shippedEffects
}

// Make is the first half of [Run]. It writes nothing, but reuses what it can of the pages in root.
func Make(ctx context.Context, entries []catalog.Entry, root string, o Options, progress func(done, total int)) (*Shipment, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	for _, codec := range o.Codecs {
		if err := blocks.Check(codec); err != nil {
			return nil, err
		}
	}
	if kept := slices.DeleteFunc(slices.Clone(entries), func(e catalog.Entry) bool { return e.Listed() && isEmpty(filepath.Join(e.Dir, e.Name)) }); len(kept) > 0 {
		entries = kept
	}
	effects, err := gatherEffects(ctx, entries) // a fault in those is found before the long part
	if err != nil {
		return nil, err
	}
	jobs, results, err := compactAll(ctx, entries, root, o, parallel.NewMeter(progress))
	if err != nil {
		return nil, err
	}
	return &Shipment{results, jobs, effects}, nil
}

// Entries returns what would be written, to be loaded from memory.
func (s *Shipment) Entries() (entries []catalog.Entry) {
	for _, j := range s.jobs {
		entry, _ := inMemory(j.files)
		entries = append(entries, entry)
	}
	return entries
}

// Write is the second half of [Run]. Only with force does it replace a file that is not an earlier
// result. The notices tell of categories and effects files that have left the source.
func (s *Shipment) Write(ctx context.Context, root string, force bool) (changed bool, notices []advice.Text, err error) {
	guard := store.Guard{Force: force, Elsewhere: ownFolder}
	for _, j := range s.jobs {
		guard.Reads(j.entry, j.source)
	}
	for _, e := range s.effects {
		if e.Dir != "" {
			guard.Inputs = append(guard.Inputs, filepath.Join(e.Dir, e.Name))
		}
	}
	change, err := store.Begin(ctx, root, guard)
	if err != nil {
		return false, nil, err
	}
	defer change.Close()
	o := output{root, readLedger(root)}
	var staged []string
	for _, j := range s.jobs {
		staged = append(staged, j.entry.Name)
		if err := o.stage(change, j); err != nil {
			return false, nil, err
		}
	}
	for _, e := range s.effects { // after the clips that they play
		if err := o.stageEffects(change, e); err != nil {
			return false, nil, err
		}
	}
	if len(s.jobs) > 0 && s.jobs[0].entry.Listed() {
		if notices, err = o.removeGone(change, s.jobs[0].entry.Dir, staged); err != nil {
			return false, nil, err
		}
	}
	if err := change.Write(ledgerName, o.ledger.marshal(), store.Own); err != nil {
		return false, nil, err
	}
	changed, err = change.Commit(ctx)
	return changed, notices, err
}

// isEmpty reports whether a file is a manifest with no clips.
func isEmpty(file string) bool {
	m, err := guarded.ReadManifest(file)
	return err == nil && len(m.Layers) == 0
}
