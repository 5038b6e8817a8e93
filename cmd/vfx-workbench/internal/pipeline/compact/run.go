package compact

import (
	"context"
	"errors"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Run compacts every entry into root, or on any error changes nothing there. It
// reports whether any file changed. Calls of progress come one at a time.
func Run(ctx context.Context, entries []catalog.Entry, root string, o Options, progress func(done, total int)) (results []Result, changed bool, err error) {
	if o.lossy() {
		if err := checkEarly(ctx, entries, root, o.Force); err != nil {
			return nil, false, err
		}
	}
	shipment, err := Make(ctx, entries, root, o, progress)
	if err != nil {
		return nil, false, err
	}
	changed, notices, err := shipment.Write(ctx, root, o.Force)
	if len(notices) > 0 {
		last := &shipment.Results[len(shipment.Results)-1]
		last.Notices = append(last.Notices, notices...)
	}
	return shipment.Results, changed, err
}

// compactAll holds one atlas's pixels at a time, unless a budget ties them together.
func compactAll(ctx context.Context, entries []catalog.Entry, root string, o Options, progress parallel.Meter) (jobs []*job, results []Result, err error) {
	jobs, results = make([]*job, len(entries)), make([]Result, len(entries))
	spare, earlier := mostSpare, readLedger(root)
	if o.Budget > 0 {
		for i, entry := range entries {
			if jobs[i], err = newJob(ctx, entry, earlier, o); err != nil {
				return nil, nil, err
			}
		}
		const searchShare = 0.85 // of the time
		if spare, err = meetBudget(ctx, jobs, o, progress.Between(0, searchShare)); err != nil {
			return nil, nil, err
		}
		progress = progress.Between(searchShare, 1)
	}
	for i, entry := range entries {
		if jobs[i] == nil {
			if jobs[i], err = newJob(ctx, entry, earlier, o); err != nil {
				return nil, nil, err
			}
		}
		if results[i], err = jobs[i].finish(ctx, root, spare, progress.Part(i, len(entries))); err != nil {
			return nil, nil, err
		}
	}
	if o.Budget > 0 {
		noteBudget(jobs, results)
	}
	return jobs, results, nil
}

func (j *job) finish(ctx context.Context, root string, spare float64, progress parallel.Meter) (r Result, err error) {
	o := j.options
	if o.Budget == 0 {
		j.scaleAll()
	}
	if o.Budget == 0 && o.lossy() {
		searchShare := 0.0 // of the time
		if o.Quality > 0 {
			searchShare = 0.5
		}
		err, progress = j.chooseScales(ctx, progress.Between(0, searchShare)), progress.Between(searchShare, 1)
	}
	if err == nil {
		err = j.makeFiles(ctx, root, spare, progress)
	}
	hint := j.gridHint()
	if err != nil {
		return r, inFile(ctx, j.entry.Name, errors.Join(err, hint))
	}
	r = j.result()
	if hint != nil {
		r.Notices = append(r.Notices, advice.Textf("%s: %v", j.entry.Name, hint))
	}
	r.Notices = append(r.Notices, j.staleClips(ctx)...)
	for n := range j.source.Layers {
		j.source.Layers[n].Pixels = nil
	}
	progress(1)
	return r, nil
}

// inFile names the file on each line of err.
func inFile(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return wording.InFile{Name: name, Err: err}
}
