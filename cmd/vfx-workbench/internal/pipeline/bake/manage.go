package bake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Name tells a layer from all others under its root.
type Name struct{ Category, ID string }

func (n Name) String() string { return n.Category + "/" + n.ID }

// Despite is what the user knows to be lost with a layer.
type Despite struct{ Effects, Handwork bool }

// Remove deletes a layer and its images. The other layers keep their indices.
// It refuses one that an effect plays or whose image no bake would bring back, unless despite allows that.
func Remove(ctx context.Context, root, category, id string, despite Despite) (*Result, error) {
	name := Name{category, id}
	return manage(ctx, root, name, name, func(t *transfer) error {
		if !despite.Effects {
			if err := t.refuseIfPlayed(); err != nil {
				return err
			}
		}
		if !despite.Handwork {
			if err := t.refuseHandwork(ctx); err != nil {
				return err
			}
		}
		return t.remove()
	})
}

// Duplicate adds a copy of a layer, with all its fields and its record, under another
// name. The category is made if need be, and the result is about that one.
func Duplicate(ctx context.Context, root string, from, to Name) (*Result, error) {
	return manage(ctx, root, from, to, (*transfer).duplicate)
}

// Move gives a layer another id, another category or both. Effects that play it follow.
func Move(ctx context.Context, root string, from, to Name) (*Result, error) {
	return manage(ctx, root, from, to, (*transfer).move)
}

// MemoryWith returns the bytes of a category's array before and after it gains a layer.
// A nil manifest is a new category.
func MemoryWith(m *atlasformat.Manifest, layer atlasformat.Layer) (before, after int64) {
	var layers []atlasformat.Layer
	if m != nil {
		layers = m.Layers
	}
	layer.LayerIndex = FreeIndex(layers)
	return textureBytes(layers), textureBytes(append(slices.Clip(layers), layer))
}

// transfer is a layer on its way out of one place, into another, or both. New images land
// first, then the manifest that gains the layer, then the effects, then the one that loses it, and the old
// images go last. So every category loads at each step, and a layer that moves is never in none.
type transfer struct {
	change         *store.Change
	root           string
	from, to       Name
	source, target *category // one and the same within a category
	Result
}

func manage(ctx context.Context, root string, from, to Name, work func(*transfer) error) (result *Result, err error) {
	for _, name := range []*Name{&from, &to} {
		req := Request{Root: root, Category: name.Category, ID: name.ID}
		if err := req.resolve(); err != nil {
			return nil, err
		}
		name.Category = req.Category
	}
	if _, err := os.Stat(filepath.Join(root, from.Category+atlasformat.Suffix)); err != nil {
		return nil, advice.Errorf("%w; check the root and the category", err)
	}
	t, guard := new(transfer), store.Guard{Elsewhere: advice.Textf("first bake that layer from a copy of its art, or remove it")}
	if err := store.Retry(func() error {
		*t = transfer{root: root, from: from, to: to}
		t.Changed, err = store.Apply(ctx, root, guard, func(change *store.Change) error { return t.stage(change, work) })
		return err
	}); err != nil {
		return nil, err
	}
	t.MemoryAfter = textureBytes(t.target.Layers)
	t.noticeBroken(ctx, t.target)
	return &t.Result, nil
}

func (t *transfer) stage(change *store.Change, work func(*transfer) error) (err error) {
	t.change = change
	if t.source, err = openCategory(t.change, t.root, t.from.Category); err != nil {
		return err
	}
	t.target = t.source
	if t.to.Category != t.from.Category {
		if t.target, err = openCategory(t.change, t.root, t.to.Category); err != nil {
			return err
		}
	}
	t.from.ID, t.to.ID = t.source.spell(t.from.ID), t.target.spell(t.to.ID)
	t.Category, t.Layer.ComponentID, t.MemoryBefore = t.to.Category, t.to.ID, textureBytes(t.target.Layers)
	switch {
	case t.source.find(t.from.ID) >= 0:
		return work(t)
	case change.Resumed(t.source.image(t.from.ID, provenance.Frames)): // this is a killed command, run again
		return nil
	}
	return fmt.Errorf("%s has no layer %q; the info command lists those that it has", t.source.file(), t.from.ID)
}

func (t *transfer) refuseHandwork(ctx context.Context) error {
	layer := t.source.layer(t.from.ID)
	record, _ := provenance.Of(layer)
	for _, p := range provenance.Parts(layer) {
		file := t.source.path(t.from.ID, p)
		png, err := guarded.Image.File(file)
		if err != nil {
			continue
		}
		if doubt := doubtOf(ctx, layer, record, p, png); doubt != store.Own {
			return advice.Errorf("%w; give %s to remove it", store.Loss{File: file, Doubt: doubt}, setting.Force)
		}
	}
	return nil
}

func (t *transfer) remove() error {
	t.Layer = t.takeOut()
	if err := t.source.write(t.change); err != nil {
		return err
	}
	return t.removeImages(&t.Layer)
}

func (t *transfer) duplicate() error {
	layer := t.source.layer(t.from.ID)
	layer.LayerIndex = FreeIndex(t.target.Layers)
	return t.putIn(*layer, t.source.find(t.from.ID)+1)
}

func (t *transfer) move() error {
	at := t.source.find(t.from.ID)
	layer := t.takeOut()
	if t.target != t.source {
		layer.LayerIndex = FreeIndex(t.target.Layers)
	} else if oneFileName(t.from.ID, t.to.ID) {
		// Where letter case is ignored, the old file would pass for the new and keep its name.
		if err := t.removeImages(&layer); err != nil {
			return err
		}
	}
	if err := t.putIn(layer, at); err != nil {
		return err
	}
	if err := t.redirectEffects(); err != nil {
		return err
	}
	if t.target != t.source {
		if err := t.source.write(t.change); err != nil {
			return err
		}
	}
	return t.removeImages(&layer)
}

func (t *transfer) takeOut() atlasformat.Layer {
	i := t.source.find(t.from.ID)
	layer := t.source.Layers[i]
	t.source.Layers = slices.Delete(t.source.Layers, i, i+1)
	return layer
}

// putIn lists a layer under its new name, and copies its images there. Within its own category it goes at that place.
func (t *transfer) putIn(layer atlasformat.Layer, at int) error {
	if t.from == t.to {
		return fmt.Errorf("%s has that name already; give another", t.from)
	}
	if i := slices.IndexFunc(t.target.Layers, func(l atlasformat.Layer) bool { return oneFileName(l.ComponentID, t.to.ID) }); i >= 0 {
		return fmt.Errorf("%s has a layer %q already; choose another id", t.to.Category, t.target.Layers[i].ComponentID)
	}
	if err := t.target.refuseSharingFiles(t.to.ID, layer.HasMotion()); err != nil {
		return err
	}
	for _, p := range provenance.Parts(&layer) {
		png, err := t.change.Read(t.source.image(t.from.ID, p), guarded.Image)
		if err != nil {
			return advice.Errorf("%w; bake %s again first", err, t.from)
		}
		if err := t.change.Write(t.target.image(t.to.ID, p), png, unlisted); errors.As(err, new(store.Loss)) {
			return fmt.Errorf("%s %s; move it away, or choose another id", t.target.path(t.to.ID, p), unlisted)
		} else if err != nil {
			return err
		}
	}
	if t.target != t.source {
		at = len(t.target.Layers)
	}
	layer.ComponentID = t.to.ID
	t.Layer, t.target.Layers = layer, slices.Insert(t.target.Layers, at, layer)
	t.Notices.addNameTrouble(t.to.String() + provenance.Frames.Suffix())
	return t.target.write(t.change)
}

func (t *transfer) removeImages(layer *atlasformat.Layer) error {
	// Where letter case is ignored, two such layers share one file.
	if slices.ContainsFunc(t.source.stored.Layers, func(l atlasformat.Layer) bool {
		return l.ComponentID != t.from.ID && oneFileName(l.ComponentID, t.from.ID)
	}) {
		t.Notices.add("%s was kept, since another id differs only in letter case; delete it if nothing uses it", t.source.image(t.from.ID, provenance.Frames))
		return nil
	}
	for _, p := range provenance.Parts(layer) {
		if err := t.change.Remove(t.source.image(t.from.ID, p)); err != nil {
			return err
		}
	}
	return nil
}

// RemoveCategory deletes the manifest of a category that has no layers.
func RemoveCategory(ctx context.Context, root, name string) error {
	_, err := store.Apply(ctx, root, store.Guard{}, func(change *store.Change) error {
		c, err := openCategory(change, root, name)
		if err != nil {
			return err
		}
		if len(c.Layers) > 0 {
			return fmt.Errorf("%s still has %s; remove or move them first", name, wording.Count(len(c.Layers), "clip"))
		}
		return change.Remove(c.fileName())
	})
	return err
}
