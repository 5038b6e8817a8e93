package bake

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// sourceIndex is what the layers under one root were baked from. The zero value is ready to use.
type sourceIndex struct {
	categories []indexedCategory
	current    bool // whether it was read under the lock that is held now
}

type indexedCategory struct {
	name     string
	manifest fs.FileInfo
	sources  []indexedSource
}

type indexedSource struct {
	id, path string
	info     fs.FileInfo
}

// refresh reads the manifests that have changed since it last did.
func (x *sourceIndex) refresh(root string) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	known := map[string]indexedCategory{}
	for _, c := range x.categories {
		known[c.name] = c
	}
	x.categories = nil
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), atlasformat.Suffix)
		if !ok {
			continue
		}
		file, c := filepath.Join(root, entry.Name()), known[name]
		info, err := os.Stat(file)
		if err != nil {
			continue
		}
		if old := c.manifest; old == nil || !os.SameFile(old, info) || old.Size() != info.Size() || !old.ModTime().Equal(info.ModTime()) {
			c = indexedCategory{name: name, manifest: info}
			if c.sources, err = sourcesIn(root, file); err != nil {
				return err
			}
		}
		x.categories = append(x.categories, c)
	}
	x.current = true
	return nil
}

func sourcesIn(root, manifest string) (all []indexedSource, err error) {
	var layers []atlasformat.Layer
	if m, err := guarded.ReadManifest(manifest); err == nil && m.Format == atlasformat.Grid { // a broken category must not block the rest
		layers = m.Layers
	}
	for i := range layers {
		r, _ := provenance.Of(&layers[i])
		paths, err := r.Sources(root)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil {
				all = append(all, indexedSource{layers[i].ComponentID, path, info})
			}
		}
	}
	return all, nil
}

// refuseChanging refuses to change a layer's image if that would change what any
// other layer under root was baked from.
func (x *sourceIndex) refuseChanging(root, category, id string) error {
	if !x.current {
		if err := x.refresh(root); err != nil {
			return err
		}
	}
	image := imageFile(root, category, id)
	for _, target := range []string{image, filepath.Dir(image)} {
		info, err := os.Stat(target)
		if err != nil {
			continue
		}
		for _, c := range x.categories {
			for _, s := range c.sources {
				// The disk is asked again, since a new file can take the number of one that is gone.
				if os.SameFile(info, s.info) && (c.name != category || s.id != id) && store.SameFile(target, s.path) {
					return fmt.Errorf("changing %s would change the source of %s/%s; "+
						"first bake that layer from a copy of its art, or remove it", image, c.name, s.id)
				}
			}
		}
	}
	return nil
}
