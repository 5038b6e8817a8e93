package packing

import (
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// stage orders the files so that no moment pairs metadata with another run's pages.
// The old pages go first and the new ones come last. In between a page is missing,
// which every reader reports; missing metadata would leave pages that pass for art.
func (r *run) stage(change *store.Change, files []pngpack.File) error {
	changing, doubts := slices.Clone(r.Removed), map[string]store.Doubt{}
	write := func(files []pngpack.File) (err error) {
		for i := 0; i < len(files) && err == nil; i++ {
			err = change.Write(files[i].Name, files[i].Data, doubts[files[i].Name])
		}
		return err
	}
	for _, file := range files {
		doubt, err := r.doubt(file.Name)
		if err != nil {
			return err
		}
		doubts[file.Name] = doubt
		if !r.holds(file) {
			changing = append(changing, file.Name)
		}
	}
	if r.ZIP || len(changing) <= 1 && len(r.Removed) == 0 { // one rename does it
		return write(files)
	}
	pages, metadata := files[:len(r.Pages)], files[len(r.Pages):]
	oldPages, changingMetadata := splitPages(changing)
	if len(changingMetadata) > 1 { // these cannot change at once, even over the same pages
		oldPages, _ = splitPages(slices.Concat(r.Written, r.Removed))
	}
	_, staleMetadata := splitPages(r.Removed)
	if err := remove(change, oldPages); err != nil {
		return err
	}
	if err := write(metadata); err != nil {
		return err
	}
	if err := remove(change, staleMetadata); err != nil {
		return err
	}
	return write(pages)
}

// isPage tells the two kinds of output apart.
func isPage(name string) bool {
	return slices.Contains([]string{".png", ".tga"}, strings.ToLower(path.Ext(name)))
}

func splitPages(names []string) (pages, metadata []string) {
	for _, name := range names {
		if isPage(name) {
			pages = append(pages, name)
		} else {
			metadata = append(metadata, name)
		}
	}
	return pages, metadata
}

func remove(change *store.Change, names []string) error {
	for _, name := range names {
		if err := change.Remove(name); err != nil {
			return err
		}
	}
	return nil
}
