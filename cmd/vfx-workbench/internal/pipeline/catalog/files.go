package catalog

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Files returns what is read from the disk to load the entry's atlas: files, or a folder of frames.
func (e Entry) Files(atlas *loader.Atlas) []string {
	if sources, ok := e.Art(); ok {
		return sources
	}
	if e.Archive != nil && e.Archive.Dir != "" {
		return []string{filepath.Join(e.Archive.Dir, e.Archive.Name)}
	}
	if e.Dir == "" {
		return nil
	}
	files := append(ImageFiles(atlas), e.Name)
	if atlas.Sheet != nil {
		files = append(files, atlas.Sheet.Files...)
	}
	for i, name := range files {
		files[i] = filepath.Join(e.Dir, StoredName(os.DirFS(e.Dir), name))
	}
	return files
}

// ImageFiles lists the images of an atlas in all its forms, within its source.
func ImageFiles(atlas *loader.Atlas) []string {
	files := CodecFiles(atlas)
	for _, layer := range frame.Images(atlas) {
		files = append(files, layer.File)
	}
	if atlas.Codec != "" { // its layers are not the PNG pages
		for _, page := range atlas.Manifest.Pages {
			files = append(files, path.Join(path.Dir(atlas.File), page.File))
		}
	}
	return files
}

// Listed reports whether the entry is a manifest on disk that was found by listing its whole folder.
func (e Entry) Listed() bool { return e.folder != nil && e.Dir != "" }

// Owner returns the atlas that a file on disk is part of: a sheet beside it, or a manifest beside it or one folder up.
func Owner(ctx context.Context, file string) (Entry, bool) {
	if _, err := os.Stat(file); err != nil {
		return Entry{}, false
	}
	beside := filepath.Dir(file)
	for _, dir := range []string{beside, filepath.Join(beside, "..")} {
		files, _ := os.ReadDir(dir) // one that cannot be listed shows no atlas
		var names []string
		if dir == beside {
			names = sheetsAmong(diskFolder(dir), files)
		}
		for _, f := range files {
			if strings.HasSuffix(f.Name(), atlasformat.Suffix) && !f.IsDir() {
				names = append(names, f.Name())
			}
		}
		for _, name := range names {
			e := Entry{Source: loader.FS(diskFolder(dir)), Name: name, Dir: dir}
			atlas, err := e.Describe(ctx)
			if err == nil && slices.ContainsFunc(e.Files(atlas), func(part string) bool { return guarded.SameFile(part, file) }) {
				return e, true
			}
		}
	}
	return Entry{}, false
}
