package bake

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Outcome is what came of one request.
type Outcome struct {
	Request Request
	Result  *Result // nil if there is an error
	Err     error
}

// job is a layer that is drawn, and waits to be saved. It holds files, but no pixels.
type job struct {
	Outcome
	drawn          Result
	old            *atlasformat.Layer // what it was drawn over; nil if it is new
	before, record provenance.Record
	pictures       []picture
}

// start draws a layer, and puts it among those in memory, where the next can see it.
func (c *category) start(ctx context.Context, req Request) *job {
	d, err := c.draw(ctx, req)
	if err == nil && req.edit != nil {
		err = req.edit(&d.layer)
	}
	if err != nil {
		return &job{Outcome: Outcome{Request: req, Err: err}}
	}
	c.put(d.layer)
	d.record.Options = d.record.OptionsDigest()
	return &job{Outcome: Outcome{Request: req}, drawn: *d.result(), old: d.old, before: d.before, record: d.record, pictures: d.pictures}
}

// saveAll gives each job its outcome. They share a root, and those that can be are saved in one change.
func saveAll(ctx context.Context, jobs []*job) {
	failed := func(j *job) bool { return j.Err != nil }
	jobs = slices.DeleteFunc(slices.Clone(jobs), failed)
	if len(jobs) == 0 {
		return
	}
	err := store.Retry(func() error { return trySaving(ctx, jobs) })
	switch {
	case slices.ContainsFunc(jobs, failed):
		saveAll(ctx, jobs)
	case err != nil && len(jobs) > 1: // one may be to blame, as when it takes its category past a limit
		for _, j := range jobs {
			saveAll(ctx, []*job{j})
		}
	case err != nil:
		jobs[0].Result, jobs[0].Err = nil, err
	}
}

// trySaving saves all the jobs or none. It gives an error to each that it finds at fault.
func trySaving(ctx context.Context, jobs []*job) error {
	root := jobs[0].Request.Root
	change, err := store.Begin(ctx, root, store.Guard{Elsewhere: advice.Textf("bake under another id or category")})
	if err != nil {
		return err
	}
	defer change.Close()
	var savings []*saving
	refused := false
	for _, j := range jobs {
		if len(savings) == 0 || savings[len(savings)-1].name != j.Request.Category {
			c, err := openCategory(change, root, j.Request.Category)
			if err != nil {
				return err
			}
			savings = append(savings, &saving{category: c, change: change})
		}
		j.Result, j.Err = savings[len(savings)-1].add(ctx, j)
		refused = refused || j.Err != nil
	}
	if refused {
		return nil
	}
	for _, s := range savings {
		if err := s.finish(); err != nil {
			return err
		}
	}
	_, err = change.Commit(ctx)
	return err
}

// saving is a category as it is on disk now, taking in jobs.
type saving struct {
	*category
	change        *store.Change
	afterManifest []func() error
}

func (s *saving) add(ctx context.Context, j *job) (*Result, error) {
	result, record := j.drawn, j.record
	layer := &result.Layer
	// Both were read from valid manifests.
	before, _ := s.marshalAlone(j.old)
	now, _ := s.marshalAlone(s.layer(layer.ComponentID))
	if j.old == nil {
		layer.LayerIndex = FreeIndex(s.Layers)
	}
	result.MemoryBefore = textureBytes(s.Layers)
	s.put(*layer)
	result.MemoryAfter = textureBytes(s.Layers)
	if !bytes.Equal(before, now) || result.MemoryAfter > limits.TextureBytes {
		return nil, advice.Errorf("%s %w, so nothing was written; try again", s.file(), store.ErrChanged)
	}
	tuned, err := s.marshalAlone(layer)
	if err = errors.Join(err, s.refuseSharingFiles(layer.ComponentID, layer.HasMotion())); err != nil {
		return nil, err
	}
	s.change.Guard.Force = j.Request.Force
	redrawn, err := s.stageImages(ctx, j, &record, &result.Notices)
	if err != nil {
		return nil, err
	}
	result.Changed = redrawn || !bytes.Equal(tuned, before)
	if result.Changed {
		if layer.BakedAt, err = j.Request.bakedAt(); err != nil {
			return nil, err
		}
	}
	if err := record.Store(layer); err != nil {
		return nil, err
	}
	result.Changed = result.Changed || !bytes.Equal(layer.Extra(provenance.Field), j.old.Extra(provenance.Field))
	s.put(*layer)
	return &result, nil
}

func (s *saving) finish() error {
	err := s.write(s.change)
	for _, step := range s.afterManifest {
		if err == nil {
			err = step()
		}
	}
	return err
}
