package bake

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
)

// Remove deletes a layer and its images. The other layers keep their indices.
//
// The manifest lands before the images go, so that the atlas always loads. Running
// it again finishes the work of one that was killed in between.
func Remove(ctx context.Context, root, category, id string) (*Result, error) {
	req := Request{Root: root, Category: category, ID: id}
	if err := req.Check(); err != nil {
		return nil, err
	}
	category = spellCategory(root, category)
	if _, err := os.Stat(filepath.Join(root, category+atlasformat.Suffix)); err != nil {
		return nil, fmt.Errorf("%w; check the root and the category", err)
	}
	c, err := openCategory(ctx, root, category, &sourceIndex{})
	if err != nil {
		return nil, err
	}
	unlock := sync.OnceFunc(c.change.Close)
	defer unlock()
	id = c.spell(id)
	result := &Result{Category: category, Layer: atlasformat.Layer{ComponentID: id}, MemoryBefore: textureBytes(c.Layers)}
	i := c.find(id)
	if i >= 0 {
		result.Layer = c.Layers[i]
		c.Layers = slices.Delete(c.Layers, i, i+1)
	}
	result.MemoryAfter = textureBytes(c.Layers)
	// Where letter case is ignored, two such layers share one file.
	shared := slices.ContainsFunc(c.Layers, func(l atlasformat.Layer) bool { return oneFileName(l.ComponentID, id) })
	doomed := c.removals(ctx, root, &result.Layer, i >= 0)
	switch {
	case i < 0 && (shared || len(doomed) == 0):
		return nil, fmt.Errorf("%s has no layer %q; the info command lists those that it has", c.file, id)
	case shared:
		result.Notices.add("%s was kept, since another id differs only in letter case; delete it if nothing uses it", doomed[0].image)
	default:
		if err := doomed.stage(c); err != nil {
			return nil, err
		}
	}
	if result.Changed, err = c.commit(ctx); err != nil {
		return nil, err
	}
	result.noticeBroken(ctx, root, c.Layers)
	unlock()
	doomed.finish(&result.Notices)
	return result, nil
}

// removals are the deleting of one layer's images.
type removals []removal

// removals returns those for a layer. If the manifest no longer lists it, they are what a killed run left undone.
func (c *category) removals(ctx context.Context, root string, l *atlasformat.Layer, listed bool) (all removals) {
	names := stems(l)
	if !listed {
		names = []string{l.ComponentID, motionStem(l.ComponentID)}
	}
	for _, stem := range names {
		if r := newRemoval(root, c.name(), stem); listed || !c.listsImage(stem) && r.wasBegun(ctx) {
			all = append(all, r)
		}
	}
	return all
}

func (all removals) stage(c *category) error {
	for _, r := range all {
		if err := c.sources.refuseChanging(r.root, c.name(), r.stem); err != nil {
			return err
		}
		if err := errors.Join(c.change.Write(r.note, r.digest()), c.change.Remove(r.image)); err != nil {
			return err
		}
	}
	return nil
}

// finish deletes the notes. They go last of all, so that a run that is killed at any step before can be repeated.
func (all removals) finish(said *notices) {
	for _, r := range all {
		if err := os.Remove(filepath.Join(r.root, r.note)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			said.add("%v; delete it by hand", err)
		}
	}
}

// removal is the deleting of one image. Its note is a hidden file that holds the
// image's digest meanwhile, and tells it from art that no layer ever listed.
type removal struct {
	root, stem, image, note string
	png                     []byte // nil if the image is gone
}

func newRemoval(root, category, stem string) removal {
	r := removal{root: root, stem: stem, image: storedImage(root, category, stem)}
	r.note = fmt.Sprintf(".vfxatlas-removing-%.8x", sha256.Sum256([]byte(imageName(category, stem))))
	r.png, _ = guarded.Image.File(filepath.Join(root, r.image))
	return r
}

func (r removal) digest() []byte { return fmt.Appendf(nil, "%x\n", sha256.Sum256(r.png)) }

// wasBegun reports whether an image that no layer lists is what a killed run left.
// That is so if it has its note, or if it is to the byte what a bake writes.
func (r removal) wasBegun(ctx context.Context) bool {
	note := filepath.Join(r.root, r.note)
	if _, err := os.Lstat(filepath.Join(r.root, r.image)); err != nil {
		_, err = os.Lstat(note)
		return err == nil
	}
	if store.Holds(note, r.digest()) {
		return true
	}
	m, err := imagefile.Decode(ctx, r.image, r.png)
	return err == nil && slices.ContainsFunc([]pngenc.Options{{}, {Effort: pngenc.Smallest}}, func(o pngenc.Options) bool {
		again, err := pngenc.Encode(ctx, m.Pix, m.Width, m.Height, o)
		return err == nil && bytes.Equal(again, r.png)
	})
}
