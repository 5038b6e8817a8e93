package bake

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// Name tells a layer from all others under its root.
type Name struct{ Category, ID string }

func (n Name) String() string { return n.Category + "/" + n.ID }

// Duplicate adds a copy of a layer, with all its fields and its record, under another
// name. The category is made if need be, and the result is about that one.
func Duplicate(ctx context.Context, root string, from, to Name) (*Result, error) {
	return transfer{root: root, from: from, to: to, keep: true}.run(ctx)
}

// Move gives a layer another id, another category or both.
//
// The new images land first, then the manifest that gains the layer, then the one that
// loses it, and the old images go last. So every category always loads, and the layer
// is never in none. Running it again finishes the work of one that was killed.
func Move(ctx context.Context, root string, from, to Name) (*Result, error) {
	respelt := oneFileName(from.Category, to.Category) && oneFileName(from.ID, to.ID)
	if respelt && from.Category == to.Category && norm.NFC.String(from.ID) != norm.NFC.String(to.ID) {
		// Where letter case is ignored, the old file would pass for the new and keep its name.
		between := Name{to.Category, to.ID + "-renaming"}
		if _, err := (transfer{root: root, from: from, to: between}).run(ctx); err != nil {
			return nil, err
		}
		ctx, from = context.WithoutCancel(ctx), between
	}
	return transfer{root: root, from: from, to: to}.run(ctx)
}

// MemoryWith returns the bytes of a category's array before and after it gains a layer.
// A nil manifest is a new category.
func MemoryWith(m *atlasformat.Manifest, layer atlasformat.Layer) (before, after int64) {
	var layers []atlasformat.Layer
	if m != nil {
		layers = m.Layers
	}
	layer.LayerIndex = freeIndex(layers)
	return textureBytes(layers), textureBytes(append(slices.Clip(layers), layer))
}

// transfer is the work of Duplicate and Move.
type transfer struct {
	root     string
	from, to Name
	keep     bool // the layer stays where it was, too

	source, target *category // one and the same within a category
}

func (t transfer) run(ctx context.Context) (*Result, error) {
	if err := t.open(ctx); err != nil {
		return nil, err
	}
	unlock := sync.OnceFunc(t.source.change.Close)
	defer unlock()
	result := &Result{Category: t.to.Category, MemoryBefore: textureBytes(t.target.Layers)}
	old, err := t.stage(ctx, result)
	if err == nil && t.target != t.source {
		err = t.stageTargetManifest()
	}
	if err == nil {
		result.Changed, err = t.source.commit(ctx)
	}
	if err != nil {
		return nil, err
	}
	result.Layer, result.MemoryAfter = t.target.Layers[t.target.find(t.to.ID)], textureBytes(t.target.Layers)
	result.Notices.addNameTrouble(imageName(t.to.Category, t.to.ID))
	unlock()
	old.finish(&result.Notices)
	return result, nil
}

// open locks the root, reads both categories, and spells the names as they do.
func (t *transfer) open(ctx context.Context) (err error) {
	for _, name := range []*Name{&t.from, &t.to} {
		req := Request{Root: t.root, Category: name.Category, ID: name.ID}
		if err := req.Check(); err != nil {
			return err
		}
		name.Category = spellCategory(t.root, name.Category)
	}
	if _, err := os.Stat(filepath.Join(t.root, t.from.Category+atlasformat.Suffix)); err != nil {
		return fmt.Errorf("%w; check the root and the category", err)
	}
	if t.source, err = openCategory(ctx, t.root, t.from.Category, &sourceIndex{}); err != nil {
		return err
	}
	if t.target = t.source; t.to.Category != t.from.Category {
		file := filepath.Join(t.root, t.to.Category+atlasformat.Suffix)
		t.target = &category{file: file, change: t.source.change, sources: t.source.sources}
		if err := t.target.read(t.to.Category); err != nil {
			t.source.change.Close()
			return err
		}
	}
	t.from.ID, t.to.ID = t.source.spell(t.from.ID), t.target.spell(t.to.ID)
	return nil
}

// stage edits the manifests in memory, and has the change write and remove the images.
func (t *transfer) stage(ctx context.Context, result *Result) (old removals, err error) {
	layer, i := atlasformat.Layer{ComponentID: t.from.ID}, t.source.find(t.from.ID)
	if i >= 0 {
		layer = t.source.Layers[i]
	}
	old = t.source.removals(ctx, t.root, &layer, i >= 0)
	// Where letter case is ignored, two such layers share one file.
	shared := slices.ContainsFunc(t.source.Layers, func(l atlasformat.Layer) bool {
		return l.ComponentID != t.from.ID && oneFileName(l.ComponentID, t.from.ID)
	})
	switch {
	case t.from == t.to:
		err = fmt.Errorf("%s has that name already; give another", t.from)
	case i >= 0:
		err = t.copyLayer(layer)
	case t.keep || shared || t.target.find(t.to.ID) < 0 || len(old) == 0:
		err = fmt.Errorf("%s has no layer %q; check its id", t.source.file, t.from.ID)
	}
	if err != nil || t.keep {
		return nil, err
	}
	t.source.Layers = slices.DeleteFunc(t.source.Layers, func(l atlasformat.Layer) bool { return l.ComponentID == t.from.ID })
	if shared {
		result.Notices.add("%s was kept, since another id differs only in letter case; delete it if nothing uses it", old[0].image)
		return nil, nil
	}
	return old, old.stage(t.source)
}

// copyLayer lists the layer under its new name, and stages its images there.
func (t *transfer) copyLayer(layer atlasformat.Layer) error {
	image := imageFile(t.root, t.from.Category, t.from.ID)
	record, _ := provenance.Of(&layer)
	sources, _ := record.Sources(t.root)
	if source, own := firstAmong(sources, image, filepath.Dir(image)); own && !t.keep {
		return fmt.Errorf("%s is the source of %s, and would be changed; first bake the layer from a copy of its art", source, t.from)
	}
	var pngs [][]byte
	for _, stem := range stems(&layer) {
		png, err := guarded.Image.File(imageFile(t.root, t.from.Category, stem))
		if err != nil {
			return fmt.Errorf("%w; bake %s again first", err, t.from)
		}
		pngs = append(pngs, png)
	}
	layer.ComponentID = t.to.ID
	if i := slices.IndexFunc(t.target.Layers, func(l atlasformat.Layer) bool { return oneFileName(l.ComponentID, t.to.ID) }); i >= 0 {
		other := t.target.Layers[i]
		if t.target != t.source && store.Holds(imageFile(t.root, t.to.Category, t.to.ID), pngs[0]) && t.target.alike(layer, other) {
			return nil // as a killed run leaves it
		}
		return fmt.Errorf("%s has a layer %q already; choose another id", t.to.Category, other.ComponentID)
	}
	if err := t.target.refuseSharingFiles(t.to.ID, layer.HasMotion()); err != nil {
		return err
	}
	for i, stem := range stems(&layer) {
		if err := t.copyImage(stem, pngs[i]); err != nil {
			return err
		}
	}
	at := len(t.target.Layers)
	if t.target == t.source {
		at = t.source.find(t.from.ID) + 1
	}
	if t.keep || t.target != t.source {
		layer.LayerIndex = freeIndex(t.target.Layers)
	}
	t.target.Layers = slices.Insert(t.target.Layers, at, layer)
	return nil
}

func (t *transfer) copyImage(stem string, png []byte) error {
	image := imageFile(t.root, t.to.Category, stem)
	if _, err := os.Lstat(image); err == nil && !store.Holds(image, png) {
		return fmt.Errorf("%s exists, but no layer lists it, and it would be replaced; move or delete it, or choose another id", image)
	}
	if err := t.source.sources.refuseChanging(t.root, t.to.Category, stem); err != nil {
		return err
	}
	return t.target.change.Write(storedImage(t.root, t.to.Category, stem), png)
}

// alike reports whether two layers differ at most in their slices.
func (c *category) alike(a, b atlasformat.Layer) bool {
	a.LayerIndex = b.LayerIndex
	first, firstErr := c.marshalAlone(a)
	second, secondErr := c.marshalAlone(b)
	return cmp.Or(firstErr, secondErr) == nil && bytes.Equal(bytes.Join(bytes.Fields(first), nil), bytes.Join(bytes.Fields(second), nil))
}

func (t *transfer) stageTargetManifest() error {
	data, err := t.target.marshal()
	if err != nil || bytes.Equal(data, t.target.original) {
		return err
	}
	return t.target.change.Write(filepath.Base(t.target.file), data)
}
