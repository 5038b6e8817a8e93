package bake

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Survey is the state of every layer under a root.
type Survey struct {
	Due       []Request // bakes those that are stale, or whose images do not load
	Retouched []Request // with Force, bakes those that are current but for somebody's work on an image
	Current   int       // of the rest
	NoSource  int       // packed, or not made by Bake
	Failed    int       // layers and categories that the error tells of
}

// Repairs reports whether a request of a [Survey] is due only since the layer's images do not load.
func (r Request) Repairs() bool { return r.repair != "" }

// Plan finds what to bake again under root, after settling any change that was cut short there.
// It goes on past a category or a layer that it cannot judge, so the survey is of use even with an error.
func Plan(ctx context.Context, root string) (s Survey, err error) {
	if info, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return s, fmt.Errorf("there is no folder %s; give the one that holds the manifests", root)
	}
	if err := store.Settle(ctx, root); err != nil {
		return s, err
	}
	entries, err := catalog.FindIn(os.DirFS(root), root, root)
	if err != nil {
		return s, err
	}
	var errs []error
	for _, entry := range entries {
		c := &category{root: root, name: entry.Category()}
		if c.Manifest, err = guarded.ReadManifest(filepath.Join(root, entry.Name)); err != nil {
			errs = append(errs, err)
			continue
		}
		for _, layer := range c.Layers {
			if err := s.add(ctx, c, &layer); ctx.Err() != nil {
				return Survey{}, ctx.Err()
			} else if err != nil {
				errs = append(errs, advice.Errorf("%s/%s: %w", c.name, layer.ComponentID, err))
			}
		}
	}
	s.Failed = len(errs)
	return s, errors.Join(errs...)
}

func (s *Survey) add(ctx context.Context, c *category, layer *atlasformat.Layer) error {
	if layer.IsPacked() {
		s.NoSource++
		return nil
	}
	req := Request{Root: c.root, Category: c.name, ID: layer.ComponentID, planned: true}
	reason, err := provenance.Stale(ctx, c.root, layer)
	if err != nil {
		return err
	} else if reason != "" {
		s.Due = append(s.Due, req)
		return nil
	}
	record, _ := provenance.Of(layer) // Stale has read it
	pngs, broken := c.readImages(ctx, layer)
	switch {
	case len(record.Paths) == 0 && broken != nil:
		return advice.Errorf("%w, and %w; bake it from its art, or drop it with %s", broken, ErrNoSource, setting.Remove)
	case len(record.Paths) == 0:
		s.NoSource++
		return nil
	case broken != nil:
		req.repair = broken.Error()
		s.Due = append(s.Due, req)
		return nil
	}
	for p, png := range pngs {
		if record.Judge(ctx, layer, provenance.Part(p), png) != provenance.AsBaked {
			s.Retouched = append(s.Retouched, req)
			return nil
		}
	}
	s.Current++
	return nil
}
