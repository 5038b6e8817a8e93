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
	changing := slices.Clone(r.Removed)
	for _, file := range files {
		if !r.holds(file) {
			changing = append(changing, file.Name)
		}
	}
	if r.ZIP || len(changing) <= 1 && len(r.Removed) == 0 { // one rename does it
		return write(change, files)
	}
	pages, metadata := files[:len(r.Pages)], files[len(r.Pages):]
	oldPages, changingMetadata := splitPages(changing)
	if len(changingMetadata) > 1 { // these cannot change at once, even over the same pages
		oldPages, _ = splitPages(slices.Concat(r.Written, r.Removed))
	}
	_, staleMetadata := splitPages(r.Removed)
	if err := r.stageJournal(change, files); err != nil {
		return err
	}
	if err := withdraw(change, oldPages); err != nil {
		return err
	}
	if err := write(change, metadata); err != nil {
		return err
	}
	if err := withdraw(change, staleMetadata); err != nil {
		return err
	}
	return write(change, pages)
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

func write(change *store.Change, files []pngpack.File) error {
	for _, file := range files {
		if err := change.Write(file.Name, file.Data); err != nil {
			return err
		}
	}
	return nil
}

func withdraw(change *store.Change, names []string) error {
	for _, name := range names {
		if err := change.Withdraw(name); err != nil {
			return err
		}
	}
	return nil
}
