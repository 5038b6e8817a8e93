package bake

import (
	"bytes"
	"cmp"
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
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
)

// Remove deletes a layer and its image. The other layers keep their indices.
//
// The manifest lands before the image goes, so that the atlas always loads. Running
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
	r := newRemoval(root, category, id)
	switch {
	case i < 0 && (shared || !r.wasBegun(ctx)):
		return nil, fmt.Errorf("%s has no layer %q; the info command lists those that it has", c.file, id)
	case shared:
		result.Notices.add("%s was kept, since another id differs only in letter case; delete it if nothing uses it", r.image)
	default:
		if err := cmp.Or(c.sources.refuseChanging(root, category, id), r.stage(c.change)); err != nil {
			return nil, err
		}
	}
	if result.Changed, err = c.commit(ctx); err != nil {
		return nil, err
	}
	result.noticeBroken(ctx, root, c.Layers)
	unlock()
	// The note goes last of all, so that a run that is killed at any step before can be repeated.
	if err := os.Remove(filepath.Join(root, r.note)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		result.Notices.add("%v; delete it by hand", err)
	}
	return result, nil
}

// removal is the deleting of one image. Its note is a hidden file that holds the
// image's digest meanwhile, and tells it from art that no layer ever listed.
type removal struct {
	root, image, note string
	png               []byte // nil if the image is gone
}

func newRemoval(root, category, id string) removal {
	r := removal{root: root, image: storedImage(root, category, id)}
	r.note = fmt.Sprintf(".vfxatlas-removing-%.8x", sha256.Sum256([]byte(imageName(category, id))))
	r.png, _ = guarded.Image.File(filepath.Join(root, r.image))
	return r
}

func (r removal) digest() []byte { return fmt.Appendf(nil, "%x\n", sha256.Sum256(r.png)) }

func (r removal) stage(change *store.Change) error {
	return errors.Join(change.Write(r.note, r.digest()), change.Remove(r.image))
}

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
	m, err := art.Decode(ctx, r.image, r.png)
	return err == nil && slices.ContainsFunc([]pngenc.Options{{}, {Effort: pngenc.Smallest}}, func(o pngenc.Options) bool {
		again, err := pngenc.Encode(ctx, m.Pix, m.Width, m.Height, o)
		return err == nil && bytes.Equal(again, r.png)
	})
}
