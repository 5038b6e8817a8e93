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
	return catalog.LoadEach(ctx, entries, func(e catalog.Entry) (*loader.Atlas, error) { return inAnyForm(ctx, e) })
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
