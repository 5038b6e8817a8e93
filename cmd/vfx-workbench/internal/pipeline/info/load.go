package info

import (
	"context"
	"errors"
	"io/fs"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Load is [catalog.LoadAll] for builds that may have left forms out. An atlas whose
// PNG pages are not there comes in the first codec that loads.
func Load(ctx context.Context, entries []catalog.Entry) ([]*loader.Atlas, error) {
	atlases, errs := make([]*loader.Atlas, len(entries)), make([]error, len(entries))
	for i, entry := range entries {
		atlases[i], errs[i] = inAnyForm(ctx, entry)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return atlases, errors.Join(errs...)
}

func inAnyForm(ctx context.Context, entry catalog.Entry) (*loader.Atlas, error) {
	atlas, failure := entry.Load(ctx)
	if !errors.Is(failure, fs.ErrNotExist) || !errors.As(failure, new(*loader.LayerError)) {
		return atlas, failure
	}
	described, err := entry.Describe(ctx)
	if err != nil {
		return nil, failure
	}
	for _, codec := range described.Manifest.Codecs() {
		if atlas, err := entry.LoadIn(ctx, codec); !errors.Is(err, fs.ErrNotExist) {
			return atlas, err
		}
	}
	return nil, failure
}
