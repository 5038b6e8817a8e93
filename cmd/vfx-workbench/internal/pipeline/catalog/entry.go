// Package catalog turns the PATH of a command into atlases.
package catalog

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Entry is one atlas that can be loaded.
type Entry struct {
	Source loader.Source
	Name   string    // the file within Source
	Dir    string    // the folder on disk that Source reads; empty if there is none
	Grid   grid.Grid // how to cut a bare image
	Fixed  bool      // its files cannot change, so watching need not poll
	// Abridged says that it is a published copy, whose manifest lacks some of the original's.
	Abridged bool
	// Effects names the effects files that go with it, where there is no folder to list.
	Effects []string
	Archive *Entry // the ZIP that Source reads, if any

	folder fs.FS // set for a manifest that was found by listing it
}

// Category returns the name that the entry's atlas goes by before it is loaded.
func (e Entry) Category() string {
	if category, ok := strings.CutSuffix(e.Name, atlasformat.Suffix); ok {
		return category
	}
	return strings.TrimSuffix(e.Name, path.Ext(e.Name))
}

// IsManifest reports whether the entry is named as a manifest.
func (e Entry) IsManifest() bool { return strings.HasSuffix(e.Name, atlasformat.Suffix) }

// Load loads the entry's atlas. Art that is [Entry.Converted] takes no options.
func (e Entry) Load(ctx context.Context, opts ...loader.Option) (*loader.Atlas, error) {
	return e.read(ctx, loader.LoadFile, opts)
}

// Describe is [Entry.Load] for a caller that needs no pixels.
func (e Entry) Describe(ctx context.Context) (*loader.Atlas, error) {
	return e.read(ctx, loader.DescribeFile, nil)
}

// reader is [loader.LoadFile] or [loader.DescribeFile].
type reader func(context.Context, loader.Source, string, ...loader.Option) (*loader.Atlas, error)

func (e Entry) read(ctx context.Context, read reader, opts []loader.Option) (atlas *loader.Atlas, err error) {
	if source, ok := e.Source.(*artSource); ok {
		atlas, err = source.load(ctx)
	} else {
		atlas, err = read(ctx, e.Source, e.Name, withPageFormats(opts)...)
	}
	if err != nil {
		return nil, err
	}
	return Cut(atlas, e.Grid)
}

// Watch delivers the entry's atlas, and again whenever its files change. A bare
// image comes whole, for the caller to cut.
func (e Entry) Watch(ctx context.Context, opts ...loader.Option) <-chan loader.Update {
	if source, ok := e.Source.(*artSource); ok {
		updates := make(chan loader.Update)
		go source.watch(ctx, updates)
		return updates
	}
	if e.Fixed {
		opts = append(opts, loader.PollInterval(math.MaxInt64))
	}
	return loader.WatchFile(ctx, e.Source, e.Name, withPageFormats(opts)...)
}

// LoadAll is [LoadEach] through [Entry.Load].
func LoadAll(ctx context.Context, entries []Entry) ([]*loader.Atlas, error) {
	return LoadAllIn(ctx, entries, "")
}

// LoadAllIn is [LoadEach] through [Entry.LoadIn].
func LoadAllIn(ctx context.Context, entries []Entry, codec atlasformat.Codec) ([]*loader.Atlas, error) {
	return LoadEach(ctx, entries, func(e Entry) (*loader.Atlas, error) { return e.LoadIn(ctx, codec) })
}

// LoadEach loads every entry, and reports the faults of all that fail.
func LoadEach(ctx context.Context, entries []Entry, load func(Entry) (*loader.Atlas, error)) ([]*loader.Atlas, error) {
	atlases, errs := make([]*loader.Atlas, len(entries)), make([]error, len(entries))
	for i, entry := range entries {
		atlases[i], errs[i] = load(entry)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return atlases, nil
}
