// Package bake turns source art into one layer of a grid atlas.
//
// Stages make the layer and its images: read cuts the art into frames, process
// runs the frame steps, layOut settles the layer's fields and its grid, drawSheet and
// findMotion make the pixels, and encode the files. They take no lock and write nothing.
// Around them, gather.go takes their input from the atlas, and save.go puts what they
// made into the atlas as it is by then.
package bake

import (
	"context"
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Bake adds or replaces one layer, and keeps the rest of the manifest. If the layer is
// edited meanwhile, it starts again from the edit. After an error the atlas is as it was.
func Bake(ctx context.Context, req Request) (result *Result, err error) {
	if err := req.resolve(); err != nil {
		return nil, err
	}
	drawn := false
	err = store.Retry(func() error {
		if err := store.Settle(ctx, req.Root); err != nil {
			return err
		}
		c, err := readCategory(req.Root, req.Category)
		if err != nil {
			return err
		}
		j := c.start(ctx, req)
		if errors.Is(j.Err, ErrNoSource) && drawn {
			return fmt.Errorf("%s/%s was removed from its manifest during the bake, so nothing was written", req.Category, req.ID)
		}
		drawn = true
		saveAll(ctx, []*job{j})
		result = j.Result
		if j.Err == nil && !req.planned {
			result.noticeBroken(ctx, c)
			result.noticeEffects(ctx, req.Root)
		}
		return j.Err
	})
	return result, err
}

// Frames is [Bake] for frames that a program drew, so no source is recorded.
// Before the layer is written, edit sets what a Request cannot.
func Frames(ctx context.Context, req Request, frames []texel.Image, edit func(*atlasformat.Layer) error) (*Result, error) {
	if len(frames) == 0 {
		return nil, fmt.Errorf("%s has no frames; give at least one", req.ID)
	}
	req.frames, req.edit = frames, edit
	return Bake(ctx, req)
}

// resolve checks a request, and spells its category as the root does.
func (r *Request) resolve() (err error) {
	if err := r.Check(); err != nil {
		return err
	}
	r.Category, err = spellCategory(r.Root, r.Category)
	return err
}
