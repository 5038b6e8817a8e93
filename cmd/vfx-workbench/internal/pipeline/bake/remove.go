package bake

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Remove deletes a layer and its image. The other layers keep their indices.
func Remove(ctx context.Context, root, category, id string) (*Result, error) {
	if err := (&Request{Root: root, Category: category, ID: id}).Check(); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(root, category+atlasformat.Suffix)); err != nil {
		return nil, fmt.Errorf("%w; check the root and the category", err)
	}
	c, err := openCategory(ctx, root, category)
	if err != nil {
		return nil, err
	}
	defer c.change.Close()
	i := c.find(id)
	if i < 0 {
		return nil, fmt.Errorf("%s has no layer %q; the info command lists those that it has", c.file, id)
	}
	result := &Result{Category: category, Layer: c.Layers[i], MemoryBefore: textureBytes(c.Layers)}
	c.Layers = slices.Delete(c.Layers, i, i+1)
	result.MemoryAfter = textureBytes(c.Layers)
	// Where letter case is ignored, two such layers share one file.
	if slices.ContainsFunc(c.Layers, func(l atlasformat.Layer) bool { return strings.EqualFold(l.ComponentID, id) }) {
		result.Notices.add("%s was kept, since another id differs only in letter case; delete it if nothing uses it", imageName(category, id))
	} else if err := refuseChangingOthersSources(root, category, id); err != nil {
		return nil, err
	} else if err := c.change.Remove(imageName(category, id)); err != nil {
		return nil, err
	}
	if result.Changed, err = c.commit(ctx); err != nil {
		return nil, err
	}
	result.noticeBroken(ctx, root, c.Layers)
	return result, nil
}
