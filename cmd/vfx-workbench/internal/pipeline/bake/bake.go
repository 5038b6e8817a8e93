// Package bake turns source art into one layer of a grid atlas.
//
// A bake cuts the art into frames (cut.go), settles the layer's fields from the
// request and from what the layer had (tune.go), chooses a grid that the limits
// allow (layout.go), and draws the sheet (sheet.go). The layer records what it
// came from (record.go), so that it can be baked again, and replaces no art but
// its own image (spare.go).
package bake

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
)

// Bake adds or replaces one layer, and keeps the rest of the manifest. After an
// error the atlas is as it was.
func Bake(ctx context.Context, req Request) (_ *Result, err error) {
	if err := req.Check(); err != nil {
		return nil, err
	}
	if len(req.Sources) == 0 {
		if req.Sources, err = recordedSources(req); err != nil {
			return nil, err
		}
	}
	files, err := art.List(req.Sources)
	if err != nil {
		if names := unreadable(req.Sources); names != "" {
			err = fmt.Errorf("%w (%s cannot be read)", err, names)
		}
		return nil, err
	}
	if err := spareSources(req, files); err != nil {
		return nil, err
	}
	sequence, err := art.Open(ctx, files)
	if err != nil {
		return nil, err
	}
	return (&job{Request: req, art: sequence}).run(ctx)
}

// Frames is [Bake] for frames that a program drew, so no source is recorded.
// Before the layer is written, edit sets what a Request cannot.
func Frames(ctx context.Context, req Request, frames []art.Image, edit func(*atlasformat.Layer) error) (*Result, error) {
	if err := req.Check(); err != nil {
		return nil, err
	}
	if len(frames) == 0 {
		return nil, fmt.Errorf("%s has no frames; give at least one", req.ID)
	}
	return (&job{Request: req, art: art.FromImages(frames), edit: edit}).run(ctx)
}

// job is one bake under way.
type job struct {
	Request
	art  *art.Sequence
	edit func(*atlasformat.Layer) error

	result Result
	atlas  *category
	old    *atlasformat.Layer // nil for a new layer
	before record             // that of old, or zero
	layer  atlasformat.Layer
	record record
	frames frames
	done   int // percent
}

func (j *job) run(ctx context.Context) (_ *Result, err error) {
	if j.atlas, err = openCategory(ctx, j.Root, j.Category); err != nil {
		return nil, err
	}
	defer j.atlas.change.Close()
	j.result = Result{Category: j.Category, MemoryBefore: textureBytes(j.atlas.Layers), Notices: Oddities(j.Sources, j.art.Files)}
	if j.repair != "" {
		j.result.notice("%s, so it is baked again", j.repair)
	}
	if j.Progress != nil {
		j.Progress(0, 100)
	}
	for _, step := range []func(context.Context) error{j.recall, j.noticeProfiles, j.cut, j.tune, j.layOut, j.write} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	j.result.Layer, j.result.MemoryAfter = j.layer, textureBytes(j.atlas.Layers)
	if !j.planned {
		j.result.noticeBroken(ctx, j.Root, j.atlas.Layers)
	}
	return &j.result, nil
}

// write draws the sheet, and stores whatever differs from what is there.
func (j *job) write(ctx context.Context) error {
	bakedAt, err := j.bakedAt()
	if err != nil {
		return err
	}
	if j.edit != nil {
		if err := j.edit(&j.layer); err != nil {
			return err
		}
	}
	j.atlas.put(j.layer)
	tuned, err := j.atlas.marshal()
	if err != nil {
		return err
	}
	png, err := j.encode(ctx)
	if err != nil {
		return err
	}
	// The very bytes harm nothing, and they are what a killed bake leaves.
	present, _ := readImage(imageFile(j.Root, j.Category, j.ID))
	redrawn := !bytes.Equal(present, png)
	if redrawn {
		if err := j.mayReplace(); err != nil {
			return err
		}
	}
	if redrawn || !bytes.Equal(tuned, j.atlas.original) {
		j.layer.BakedAt = bakedAt
	}
	j.record.Options, j.record.Image = j.record.options(), imageDigest(&j.layer, png)
	if err := errors.Join(j.record.store(&j.layer), j.atlas.change.Write(imageName(j.Category, j.ID), png)); err != nil {
		return err
	}
	j.atlas.put(j.layer)
	j.result.Changed, err = j.atlas.commit(ctx)
	return err
}

// advance reports progress. Calls must not overlap.
func (j *job) advance(percent int) {
	if percent > j.done && j.Progress != nil {
		j.done = percent
		j.Progress(percent, 100)
	}
}
