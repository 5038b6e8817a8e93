// Package bake turns source art into one layer of a grid atlas.
//
// Pure stages make the layer and its images: read cuts the art into frames, process
// runs the frame steps, layOut settles the layer's fields and its grid, drawSheet and
// findMotion make the pixels, and encode the files. They take no lock and write nothing.
// Around them, write.go gathers their input from the atlas and stores what they made.
package bake

import (
	"context"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Bake adds or replaces one layer, and keeps the rest of the manifest. After an
// error the atlas is as it was.
func Bake(ctx context.Context, req Request) (*Result, error) {
	if err := req.resolve(); err != nil {
		return nil, err
	}
	sequence, err := openArt(ctx, req)
	if err != nil {
		return nil, err
	}
	defer sequence.Close()
	return bakeAlone(ctx, req, sequence)
}

// Frames is [Bake] for frames that a program drew, so no source is recorded.
// Before the layer is written, edit sets what a Request cannot.
func Frames(ctx context.Context, req Request, frames []texel.Image, edit func(*atlasformat.Layer) error) (*Result, error) {
	if err := req.Check(); err != nil {
		return nil, err
	}
	if len(frames) == 0 {
		return nil, fmt.Errorf("%s has no frames; give at least one", req.ID)
	}
	req.edit = edit
	return bakeAlone(ctx, req, art.FromImages(frames))
}

// resolve checks a request, and fills in what the atlas knows of its names and sources.
func (r *Request) resolve() (err error) {
	if err := r.Check(); err != nil {
		return err
	}
	if r.Category = spellCategory(r.Root, r.Category); len(r.Sources) == 0 {
		r.Sources, err = recordedSources(*r)
	}
	return err
}

func openArt(ctx context.Context, req Request) (*art.Sequence, error) {
	files, err := art.List(req.Sources)
	if err != nil {
		if names := art.Unreadable(req.Sources); names != "" {
			err = fmt.Errorf("%w (%s cannot be read)", err, names)
		}
		return nil, err
	}
	if err := refuseOverwritingSources(req, files); err != nil {
		return nil, err
	}
	return art.Open(ctx, files)
}

// bakeAlone holds the lock for one layer.
func bakeAlone(ctx context.Context, req Request, sequence *art.Sequence) (*Result, error) {
	c, err := openCategory(ctx, req.Root, req.Category, &sourceIndex{})
	if err != nil {
		return nil, err
	}
	defer c.change.Close()
	if id := c.spell(req.ID); id != req.ID {
		req.ID = id // which names another file than openArt guarded
		if err := refuseOverwritingSources(req, sequence.Files); err != nil {
			return nil, err
		}
	}
	result, err := c.bake(ctx, req, sequence)
	if err != nil {
		return nil, err
	}
	if result.Changed, err = c.commit(ctx); err != nil {
		return nil, err
	}
	if !req.planned {
		result.noticeBroken(ctx, req.Root, c.Layers)
	}
	return result, nil
}
