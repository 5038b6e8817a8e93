// Package catalog turns the PATH of a command into atlases.
package catalog

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Entry is one atlas that can be loaded.
type Entry struct {
	Source  loader.Source
	Name    string    // the file within Source
	Dir     string    // the folder on disk that Source reads; empty if there is none
	Grid    grid.Grid // how to cut a bare image
	Fixed   bool      // its files cannot change, so watching need not poll
	Archive *Entry    // the ZIP that Source reads, if any

	folder fs.FS // set for a manifest that was found by listing it
}

// Category returns the name that the entry's atlas goes by before it is loaded.
func (e Entry) Category() string {
	if category, ok := strings.CutSuffix(e.Name, atlasformat.Suffix); ok {
		return category
	}
	return strings.TrimSuffix(e.Name, path.Ext(e.Name))
}

// Load loads the entry's atlas.
func (e Entry) Load(ctx context.Context, opts ...loader.Option) (*loader.Atlas, error) {
	atlas, err := loader.LoadFile(ctx, e.Source, e.Name, withPageFormats(opts)...)
	if err != nil {
		return nil, err
	}
	return Cut(atlas, e.Grid)
}

// Describe is [Entry.Load] without the pixels.
func (e Entry) Describe(ctx context.Context) (*loader.Atlas, error) {
	atlas, err := loader.DescribeFile(ctx, e.Source, e.Name, withPageFormats(nil)...)
	if err != nil {
		return nil, err
	}
	return Cut(atlas, e.Grid)
}

// LoadAll loads every entry, and reports the faults of all that fail.
func LoadAll(ctx context.Context, entries []Entry) ([]*loader.Atlas, error) {
	return LoadAllIn(ctx, entries, "")
}

// LoadAllIn is [LoadAll] through [Entry.LoadIn].
func LoadAllIn(ctx context.Context, entries []Entry, codec atlasformat.Codec) ([]*loader.Atlas, error) {
	atlases, errs := make([]*loader.Atlas, len(entries)), make([]error, len(entries))
	for i, entry := range entries {
		if atlases[i], errs[i] = entry.LoadIn(ctx, codec); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return atlases, nil
}
