package compact

import (
	"context"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// Shipment is compacted atlases in memory, to be looked at before they are written.
type Shipment struct {
	Results []Result // for each entry
	entries []catalog.Entry
	jobs    []*job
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
	const steps = 1000
	jobs, results, err := compactAll(ctx, entries, root, o, func(share float64) { progress(int(share*steps), steps) })
	if err != nil {
		return nil, err
	}
	return &Shipment{results, entries, jobs}, nil
}

// Entries returns what would be written, to be loaded from memory.
func (s *Shipment) Entries() (entries []catalog.Entry) {
	for _, j := range s.jobs {
		entries = append(entries, catalog.Entry{Source: fileSource(j.files), Name: j.files[len(j.files)-1].name, Fixed: true})
	}
	return entries
}

// Write is the second half of [Run].
func (s *Shipment) Write(ctx context.Context, root string) (changed bool, err error) {
	change, err := store.Begin(ctx, root)
	if err != nil {
		return false, err
	}
	defer change.Close()
	originals := catalog.Originals(s.entries, root)
	for _, j := range s.jobs {
		if err := j.stage(change, root, originals); err != nil {
			return false, err
		}
	}
	return change.Commit(ctx)
}
