package bake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// category is a grid manifest in memory, which may be new.
type category struct {
	*atlasformat.Manifest
	root, name string
	stored     *atlasformat.Manifest // as it was read; nil if there is no file
}

// readCategory reads one to look at.
func readCategory(root, name string) (*category, error) {
	c := &category{root: root, name: name}
	return c, c.parse(guarded.Manifest.File(c.file()))
}

// openCategory reads one to edit within a change.
func openCategory(change *store.Change, root, name string) (*category, error) {
	c := &category{root: root, name: name}
	return c, c.parse(change.Read(c.fileName(), guarded.Manifest))
}

func (c *category) parse(data []byte, err error) error {
	if err == nil {
		c.stored, err = guarded.ParseManifest(c.file(), data)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.Manifest = &atlasformat.Manifest{Category: c.name, Format: atlasformat.Grid, AtlasDir: c.name}
	case err != nil:
		return err
	case c.stored.Format != atlasformat.Grid:
		return fmt.Errorf("%s is %s, which cannot be baked into; bake into the %s atlas that it was made from, and compact that again",
			c.file(), c.stored.Format, atlasformat.Grid)
	default:
		c.Manifest = new(*c.stored)
		c.Layers = slices.Clone(c.Layers)
	}
	return nil
}

func (c *category) fileName() string { return c.name + atlasformat.Suffix }

func (c *category) file() string { return filepath.Join(c.root, c.fileName()) }

// image names a layer's file below the root, in the Unicode normalization that the disk has, where it has one.
func (c *category) image(id string, p provenance.Part) string {
	file := provenance.OnDisk(filepath.Join(c.root, c.name, id+p.Suffix()))
	return filepath.Base(filepath.Dir(file)) + "/" + filepath.Base(file)
}

func (c *category) path(id string, p provenance.Part) string {
	return filepath.Join(c.root, c.image(id, p))
}

func (c *category) find(id string) int {
	for i := range c.Layers { // by index, since a layer is large to copy
		if c.Layers[i].ComponentID == id {
			return i
		}
	}
	return -1
}

// layer returns a copy of one, or nil.
func (c *category) layer(id string) *atlasformat.Layer {
	if i := c.find(id); i >= 0 {
		return new(c.Layers[i])
	}
	return nil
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
	return data, guarded.Naming(c.file(), err)
}

// marshalAlone checks one layer, and returns its text, at a cost that does not grow with the category.
func (c *category) marshalAlone(layer *atlasformat.Layer) ([]byte, error) {
	if layer == nil {
		return nil, nil
	}
	alone := *c
	alone.Manifest = &atlasformat.Manifest{Category: c.Category, Format: c.Format, Layers: []atlasformat.Layer{*layer}}
	data, err := alone.marshal()
	if err != nil {
		// The message should give the layer's place among the others.
		alone.Manifest = new(*c.Manifest)
		alone.Layers = slices.Clone(c.Layers)
		alone.put(*layer)
		_, among := alone.marshal()
		err = cmp.Or(among, err)
	}
	return data, err
}

// write has a change write the manifest. One that was not edited keeps its bytes, and so its encoding.
func (c *category) write(change *store.Change) error {
	data, err := c.marshal()
	if err != nil {
		return err
	}
	if c.stored != nil {
		if before, _ := c.stored.Marshal(); bytes.Equal(data, before) {
			return nil
		}
	}
	return change.Write(c.fileName(), data, store.Own)
}
