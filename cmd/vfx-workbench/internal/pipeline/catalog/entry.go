// Package catalog turns the PATH of a command into atlases.
package catalog

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Entry is one atlas that can be loaded.
type Entry struct {
	Source  loader.Source
	Name    string   // the file within Source
	Dir     string   // the folder on disk that Source reads; empty if there is none
	Grid    art.Grid // how to cut a bare image
	Fixed   bool     // its files cannot change, so watching need not poll
	Archive *Entry   // the ZIP that Source reads, if any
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
	atlas, err := loader.LoadFile(ctx, e.Source, e.Name, opts...)
	if err != nil {
		return nil, err
	}
	return Cut(atlas, e.Grid)
}

// Describe is [Entry.Load] without the pixels.
func (e Entry) Describe(ctx context.Context) (*loader.Atlas, error) {
	atlas, err := loader.DescribeFile(ctx, e.Source, e.Name)
	if err != nil {
		return nil, err
	}
	return Cut(atlas, e.Grid)
}

// LoadAll loads every entry, and reports the faults of all that fail.
func LoadAll(ctx context.Context, entries []Entry) ([]*loader.Atlas, error) {
	atlases, errs := make([]*loader.Atlas, len(entries)), make([]error, len(entries))
	for i, entry := range entries {
		if atlases[i], errs[i] = entry.Load(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return atlases, nil
}

// Holds reports whether the file on disk is one that atlas was loaded from.
func (e Entry) Holds(atlas *loader.Atlas, file string) bool {
	target, err := os.Stat(file)
	return err == nil && slices.ContainsFunc(e.Files(atlas), func(info fs.FileInfo) bool { return os.SameFile(info, target) })
}

// Files returns the files on disk that atlas was loaded from.
func (e Entry) Files(atlas *loader.Atlas) (found []fs.FileInfo) {
	sources, _ := e.Art()
	files, _ := art.List(sources) // none if the entry is not art
	if e.Dir != "" {
		files = append(files, filepath.Join(e.Dir, e.Name))
		for i := range atlas.Layers {
			files = append(files, filepath.Join(e.Dir, atlas.Layers[i].File))
		}
	}
	if zip := e.Archive; zip != nil && zip.Dir != "" {
		files = append(files, filepath.Join(zip.Dir, zip.Name))
	}
	for _, name := range files {
		if info, err := os.Stat(name); err == nil {
			found = append(found, info)
		}
	}
	return found
}
