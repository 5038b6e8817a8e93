package catalog

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// FindInBundle lists the atlases in files that a user handed over whole: a
// folder, a ZIP of one, or a single PNG. Their folder may lie at any depth.
func FindInBundle(ctx context.Context, fsys fs.FS, title string) ([]Entry, error) {
	if files, _ := fs.ReadDir(fsys, "."); len(files) == 1 && !files[0].IsDir() && isZIP(files[0].Name()) {
		return findInZIP(ctx, Entry{Source: loader.FS(fsys), Name: files[0].Name()})
	}
	return findWithin(fsys, title)
}

func findInZIP(ctx context.Context, archive Entry) ([]Entry, error) {
	data, err := guarded.Archive.Source(ctx, archive.Source, archive.Name)
	if err != nil {
		return nil, err
	}
	fsys, err := openZIP(data, archive.Name)
	if err != nil {
		return nil, err
	}
	entries, err := findWithin(fsys, archive.Name)
	for i := range entries {
		entries[i].Archive = &archive
	}
	return entries, err
}

// findWithin looks in every folder, so that no atlas is passed over in silence.
func findWithin(fsys fs.FS, title string) (entries []Entry, err error) {
	var folders, loose []string // those with atlases, and the files outside them
	err = fs.WalkDir(fsys, ".", func(name string, file fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".") || path.Base(name) == "__MACOSX"
		switch {
		case err != nil:
			return err
		case !file.IsDir() && !hidden:
			loose = append(loose, name)
		case file.IsDir() && hidden:
			return fs.SkipDir
		case file.IsDir():
			folder, _ := fs.Sub(fsys, name)
			if found, _ := atlasesIn(anyForm{folder}, ""); len(found) > 0 {
				entries, folders = found, append(folders, name)
				return fs.SkipDir
			}
		}
		return nil
	})
	switch top, _ := fs.ReadDir(fsys, "."); {
	case err != nil:
		return nil, advice.Errorf("%s: %w; unzip it, and give the atlas's folder", title, err)
	case len(folders) > 1:
		return nil, fmt.Errorf("%s holds atlases in %d folders (%s); give one of those folders by itself", title, len(folders), wording.FirstFew(folders))
	case len(top) == 1 && strings.HasSuffix(top[0].Name(), atlasformat.Suffix):
		return nil, fmt.Errorf("%s came without its images; give the folder that it is in", top[0].Name())
	case len(folders) == 0 && len(loose) == 1 && strings.EqualFold(path.Ext(loose[0]), ".png"):
		folder, _ := fs.Sub(fsys, path.Dir(loose[0]))
		entries = []Entry{{Source: loader.FS(folder), Name: path.Base(loose[0])}}
	case len(folders) == 0:
		return nil, fmt.Errorf("%s holds no manifest and no sheet metadata; give an atlas folder, a ZIP of one, or one PNG (frames open only from a folder, on the desktop)", title)
	}
	for i := range entries {
		entries[i].Fixed = true
	}
	return entries, nil
}
