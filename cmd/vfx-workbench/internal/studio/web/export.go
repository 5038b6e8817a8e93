package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
)

// Export writes a site that any host can serve.
func Export(ctx context.Context, pages Pages, shelf *Shelf, dir string) error {
	entries := shelf.find()
	for _, entry := range entries {
		if entry.Dir != "" && store.SameFile(entry.Dir, filepath.Join(dir, index.Folder)) {
			return fmt.Errorf("%s is the atlas that is being exported; export to another folder", entry.Dir)
		}
	}
	list, sources := shelf.inventory(ctx)
	files := maps.Clone(pages)
	list.Files = slices.Sorted(maps.Keys(sources))
	for _, name := range list.Files {
		data, err := guarded.Image.Source(ctx, sources[name], name)
		if err != nil {
			return err
		}
		files[path.Join(index.Folder, name)] = data
	}
	change, err := store.Begin(ctx, dir)
	if err != nil {
		return err
	}
	defer change.Close()
	earlier, err := earlierExport(dir, files)
	if err != nil {
		return err
	}
	originals := catalog.Originals(entries, dir)
	for _, name := range earlier.Files {
		if name = path.Join(index.Folder, name); originals.RefuseReplacing(filepath.Join(dir, name)) != nil {
			continue
		}
		if err := change.Remove(name); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(dir, name)
		if err := originals.RefuseReplacing(target); err != nil && !store.Holds(target, files[name]) {
			return fmt.Errorf("%w; export to another folder", err)
		}
		if err := change.Write(name, files[name]); err != nil {
			return err
		}
	}
	data, _ := json.Marshal(list) // plain data always encodes
	if err := change.Write(index.File, data); err != nil {
		return err
	}
	_, err = change.Commit(ctx)
	return err
}

// earlierExport returns the index of the site in dir. It refuses a folder that
// holds anything but such a site, or the part of these files that a killed
// export left, since something might be written over.
func earlierExport(dir string, files Pages) (earlier index.Index, err error) {
	site := os.DirFS(dir)
	data, _ := fs.ReadFile(site, index.File)
	if json.Unmarshal(data, &earlier) == nil && earlier.Atlases != nil {
		earlier.Files = slices.DeleteFunc(earlier.Files, func(name string) bool { return !filepath.IsLocal(name) })
		return earlier, nil
	}
	return index.Index{}, fs.WalkDir(site, ".", func(name string, file fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case hidden && file.IsDir():
			return fs.SkipDir
		case err != nil || hidden || file.IsDir():
			return err
		case files[name] != nil && store.Holds(filepath.Join(dir, name), files[name]):
			return nil
		}
		return fmt.Errorf("%s holds other files, such as %s; export to a new or empty folder", dir, name)
	})
}
