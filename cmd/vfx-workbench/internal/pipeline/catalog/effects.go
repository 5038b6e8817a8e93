package catalog

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// Effects is an effects file. Only its Source, Name, Dir and Fixed count.
type Effects Entry

// EffectsOf returns the effects files that go with some atlases: all in their folder, or the one that they were found through.
func EffectsOf(entries []Entry) (files []Effects) {
	if len(entries) == 0 {
		return nil
	}
	e := entries[0]
	for _, name := range append(EffectsIn(e.folder), e.Effects...) {
		files = append(files, Effects{Source: e.Source, Name: name, Dir: e.Dir, Fixed: e.Fixed})
	}
	return files
}

// EffectsIn lists the effects files at the root of fsys, which may be nil.
func EffectsIn(fsys fs.FS) (names []string) {
	if fsys == nil {
		return nil
	}
	files, _ := fs.ReadDir(fsys, ".") // one that cannot be listed shows no atlas either
	for _, file := range files {
		if name := file.Name(); strings.HasSuffix(name, effectfile.Suffix) && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

// Set returns the name that a game loads the file by.
func (e Effects) Set() string { return strings.TrimSuffix(e.Name, effectfile.Suffix) }

// Read returns the file, without looking for its clips.
func (e Effects) Read(ctx context.Context) (*effectfile.File, error) {
	data, err := guarded.Metadata.Source(ctx, e.Source, e.Name)
	if err != nil {
		return nil, err
	}
	return effectfile.Parse(e.Name, data)
}

// atlases returns those that the file names.
func (e Effects) atlases(ctx context.Context) (entries []Entry, err error) {
	file, err := e.Read(ctx)
	if err != nil {
		return nil, err
	}
	for _, category := range file.Categories() {
		entries = append(entries, Entry{Source: e.Source, Name: category + atlasformat.Suffix, Dir: e.Dir, Effects: []string{e.Name}})
	}
	if entries == nil {
		return nil, fmt.Errorf("%s plays no clips yet; give the folder that it is in", e.Name)
	}
	return entries, nil
}
