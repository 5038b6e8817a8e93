package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

var otherFolder = advice.Textf("export to another folder")

// Export writes a site that any host can serve.
func Export(ctx context.Context, pages Pages, shelf *Shelf, dir string) error {
	list, sources := shelf.inventory(ctx)
	list.Files = slices.Sorted(maps.Keys(sources))
	copies := catalog.Memory{}
	for _, name := range list.Files {
		data, err := guarded.Image.Source(ctx, sources[name], name)
		if err != nil {
			return err
		}
		copies[name] = data
	}
	guard := store.Guard{Elsewhere: otherFolder}
	var atlases []*loader.Atlas
	for i, entry := range shelf.find() {
		if entry.Dir != "" && guarded.SameFile(entry.Dir, filepath.Join(dir, index.Folder)) {
			return advice.Errorf("%s is the atlas that is being exported; %s", entry.Dir, otherFolder)
		}
		// Nobody will be there to mend a broken preview. It is the copies that count, since a bake may be under way.
		atlas, err := catalog.Entry{Source: copies, Name: entry.Name, Grid: entry.Grid}.Load(ctx)
		if err == nil {
			list.Atlases[i].Abridged, err = forgetRecords(copies, atlas)
		}
		if err != nil {
			return err
		}
		guard.Reads(entry, atlas)
		atlases = append(atlases, &loader.Atlas{Category: atlas.Category, Clips: atlas.Clips})
	}
	for _, name := range list.Effects {
		if _, err := rehearsal.Load(ctx, []catalog.Effects{{Source: copies, Name: name}}, atlases); err != nil {
			return err
		}
	}
	files := maps.Clone(pages)
	for name, data := range copies {
		files[path.Join(index.Folder, name)] = data
	}
	files[index.File], _ = json.Marshal(list) // plain data always encodes
	return writeSite(ctx, dir, files, guard)
}

// forgetRecords takes what each clip was baked from out of an atlas's manifest, and reports whether it had any.
func forgetRecords(copies catalog.Memory, atlas *loader.Atlas) (had bool, err error) {
	m := atlas.Manifest
	if m == nil || !slices.ContainsFunc(m.Layers, func(l atlasformat.Layer) bool { return l.Extra(provenance.Field) != nil }) {
		return false, nil
	}
	for i := range m.Layers {
		provenance.Forget(&m.Layers[i])
	}
	copies[atlas.File], err = m.Marshal()
	return true, err
}

// writeSite takes away the files that are to change before it writes any, so that no
// visitor gets a manifest with another export's images.
func writeSite(ctx context.Context, dir string, files Pages, guard store.Guard) error {
	change, err := store.Begin(ctx, dir, guard)
	if err != nil {
		return err
	}
	defer change.Close()
	earlier, err := earlierExport(dir, files)
	if err != nil {
		return err
	}
	for _, name := range earlier.Files {
		name = path.Join(index.Folder, name)
		if files[name] != nil && store.Holds(filepath.Join(dir, name), files[name]) {
			continue
		}
		if err := change.Remove(name); err != nil && !errors.Is(err, store.ErrSource) {
			return err
		}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return name == index.File })
	for _, name := range append(names, index.File) {
		if err := change.Write(name, files[name], store.Own); err != nil {
			return err
		}
	}
	_, err = change.Commit(ctx)
	return err
}

// earlierExport returns the index of the site in dir. It refuses a folder that
// holds anything but such a site, or some of these very files,
// since something might be written over.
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
