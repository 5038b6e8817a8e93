package catalog

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Holds reports whether the file on disk is among [Entry.Files].
func (e Entry) Holds(atlas *loader.Atlas, file string) bool {
	target, err := os.Stat(file)
	same := func(info fs.FileInfo) bool { return os.SameFile(info, target) }
	return err == nil && slices.ContainsFunc(e.Files(atlas), same)
}

// Files returns the files on disk that a command which reads atlas must not write
// over: those that it was loaded from, and the art of every layer in its folder.
func (e Entry) Files(atlas *loader.Atlas) (found []fs.FileInfo) {
	sources, _ := e.Art()
	files, _ := art.List(sources) // none if the entry is not art
	if e.Dir != "" {
		files = append(files, filepath.Join(e.Dir, e.Name))
		for _, layer := range Images(atlas) {
			files = append(files, filepath.Join(e.Dir, StoredName(os.DirFS(e.Dir), layer.File)))
		}
		for _, name := range CodecFiles(atlas) {
			files = append(files, filepath.Join(e.Dir, name))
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
	for _, original := range provenance.FindOriginals(e.Dir) {
		found = append(found, original.Info)
	}
	return found
}

// Originals returns the art that is named by the manifests beside the entries,
// and by those in the folder that a command writes to.
func Originals(entries []Entry, output string) provenance.Originals {
	roots := []string{output}
	for _, e := range entries {
		roots = append(roots, e.Dir)
	}
	return provenance.FindOriginals(roots...)
}
