package bake

import (
	"cmp"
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
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// ErrNoSource is the error of a Request with no sources, whose layer records none.
var ErrNoSource = errors.New("the layer has no recorded source")

// recordedSources returns what the request's layer was last baked from.
func recordedSources(req Request) ([]string, error) {
	m, err := guarded.ReadManifest(filepath.Join(req.Root, req.Category+atlasformat.Suffix))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoSource
	} else if err != nil {
		return nil, err
	}
	c := category{Manifest: m}
	i := c.find(c.spell(req.ID))
	if i < 0 {
		return nil, ErrNoSource
	}
	r, err := provenance.Of(&m.Layers[i])
	if len(r.Paths) == 0 {
		return nil, cmp.Or(err, ErrNoSource)
	}
	return r.PresentSources(req.Root)
}

// Survey is the state of every layer under a root.
type Survey struct {
	Due      []Request // bakes those that are stale, or whose image is not as it was baked
	Current  int
	NoSource int // packed, or not made by Bake
	Failed   int // layers and categories that the error tells of
}

// Repairs reports whether a request of a [Survey] is due only since the layer's image is not as it was baked.
func (r Request) Repairs() bool { return r.repair != "" }

// Plan finds what to bake again under root. It goes on past a category or a
// layer that it cannot judge, so the survey is of use even with an error.
func Plan(ctx context.Context, root string) (s Survey, err error) {
	if info, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return s, fmt.Errorf("there is no folder %s; give the one that holds the manifests", root)
	}
	entries, err := catalog.FindIn(os.DirFS(root), root, root)
	if err != nil {
		return s, err
	}
	var errs []error
	for _, entry := range entries {
		m, err := guarded.ReadManifest(filepath.Join(root, entry.Name))
		if err != nil {
			errs = append(errs, err)
			continue
		}
		for _, layer := range m.Layers {
			if err := s.add(ctx, root, entry.Category(), &layer); ctx.Err() != nil {
				return Survey{}, ctx.Err()
			} else if err != nil {
				errs = append(errs, fmt.Errorf("%s/%s: %w", entry.Category(), layer.ComponentID, err))
			}
		}
	}
	s.Failed = len(errs)
	return s, errors.Join(errs...)
}

func (s *Survey) add(ctx context.Context, root, category string, layer *atlasformat.Layer) error {
	sources, reason, err := provenance.Examine(ctx, root, layer)
	req := Request{Sources: sources, Root: root, Category: category, ID: layer.ComponentID, planned: true}
	switch {
	case err != nil:
		return err
	case sources == nil:
		if !layer.IsPacked() {
			if err := loadImages(ctx, root, category, layer); err != nil {
				return advice.Errorf("%w, and %w; bake it from its art, or drop it with %s", err, ErrNoSource, setting.Remove)
			}
		}
		s.NoSource++
	case reason != "":
		s.Due = append(s.Due, req)
	default:
		if file := notAsBaked(root, category, layer); file != "" {
			req.repair = file + " is missing or is not the image on record"
			s.Due = append(s.Due, req)
		} else {
			s.Current++
		}
	}
	return nil
}
