package bake

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// category is a grid manifest, held under its root's lock.
type category struct {
	*atlasformat.Manifest
	file     string
	change   *store.Change
	sources  *sourceIndex
	original []byte // as marshal gave it before any edit; nil for a new category
}

// openCategory waits for other writers. The caller closes the change.
func openCategory(ctx context.Context, root, name string, sources *sourceIndex) (_ *category, err error) {
	c := &category{file: filepath.Join(root, name+atlasformat.Suffix), sources: sources}
	sources.current = false
	if c.change, err = store.Begin(ctx, root); err != nil {
		return nil, err
	}
	if err := c.read(name); err != nil {
		c.change.Close()
		return nil, err
	}
	return c, nil
}

func (c *category) read(name string) error {
	siblings, err := os.ReadDir(filepath.Dir(c.file))
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a preview makes no root
		return err
	}
	for _, entry := range siblings {
		if other, ok := strings.CutSuffix(entry.Name(), atlasformat.Suffix); ok && other != name && oneFileName(other, name) {
			return fmt.Errorf("%s: category %q differs from %q only in letter case; use that spelling or another name", c.file, name, other)
		}
	}
	switch c.Manifest, err = guarded.ReadManifest(c.file); {
	case errors.Is(err, fs.ErrNotExist):
		c.Manifest = &atlasformat.Manifest{Category: name, Format: atlasformat.Grid, AtlasDir: name}
		return nil
	case err != nil:
		return err
	case c.Format != atlasformat.Grid:
		return fmt.Errorf("%s is %s, which cannot be baked into; bake into the %s atlas that it was made from, and compact that again", c.file, c.Format, atlasformat.Grid)
	}
	c.original, err = c.marshal()
	return err
}

func (c *category) find(id string) int {
	for i := range c.Layers {
		if c.Layers[i].ComponentID == id {
			return i
		}
	}
	return -1
}

func (c *category) put(layer atlasformat.Layer) {
	if i := c.find(layer.ComponentID); i >= 0 {
		c.Layers[i] = layer
	} else {
		c.Layers = append(c.Layers, layer)
	}
}

// marshal returns the manifest, unless it is over the loader's limits.
func (c *category) marshal() ([]byte, error) {
	data, err := c.Marshal()
	if err == nil {
		_, err = atlasformat.Parse(data)
	}
	return data, guarded.Naming(c.file, err)
}

// marshalAlone checks one layer, and returns its text, at a cost that does not grow with the category.
func (c *category) marshalAlone(layer atlasformat.Layer) ([]byte, error) {
	alone := category{Manifest: &atlasformat.Manifest{Category: c.Category, Format: c.Format, Layers: []atlasformat.Layer{layer}}, file: c.file}
	data, err := alone.marshal()
	if err != nil {
		// The message should give the layer's place among the others.
		whole := *c.Manifest
		whole.Layers, alone.Manifest = slices.Clone(whole.Layers), &whole
		alone.put(layer)
		_, among := alone.marshal()
		err = cmp.Or(among, err)
	}
	return data, err
}

// commit lands what is staged, and then the manifest if it was edited.
func (c *category) commit(ctx context.Context) (changed bool, err error) {
	data, err := c.marshal()
	if err == nil && !bytes.Equal(data, c.original) {
		err = c.change.Write(filepath.Base(c.file), data)
	}
	if err != nil {
		return false, err
	}
	return c.change.Commit(ctx)
}

// name is the category's, as its files spell it.
func (c *category) name() string {
	return strings.TrimSuffix(filepath.Base(c.file), atlasformat.Suffix)
}

// listsImage reports whether that is the stem of some layer's image.
func (c *category) listsImage(stem string) bool {
	return slices.ContainsFunc(c.Layers, func(l atlasformat.Layer) bool {
		return slices.ContainsFunc(stems(&l), func(other string) bool { return oneFileName(other, stem) })
	})
}
