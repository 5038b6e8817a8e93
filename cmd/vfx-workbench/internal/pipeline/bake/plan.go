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
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
)

// Stale reports whether the art that a layer under root was baked from, or its
// recorded options, have changed since. It is false for a layer with no record,
// and for a packed one. If the art is gone, the error is [io/fs.ErrNotExist].
func Stale(root string, layer *atlasformat.Layer) (stale bool, reason string, err error) {
	_, reason, err = examine(context.Background(), root, layer)
	return reason != "", reason, err
}

// examine returns a layer's sources, if it records any, and why it is stale, if it is.
func examine(ctx context.Context, root string, layer *atlasformat.Layer) (sources []string, reason string, err error) {
	r, err := recordOf(layer)
	if len(r.Paths) == 0 || layer.TileSize == 0 {
		return nil, "", err
	}
	if sources, err = r.presentSources(root); err != nil {
		return nil, "", err
	}
	files, err := art.List(sources)
	if err != nil {
		return nil, "", err
	}
	hash, err := art.Hash(ctx, files)
	switch {
	case err != nil:
	case r.Options != "" && r.Options != r.options():
		reason = fmt.Sprintf("the options in its %s have been edited since it was baked", recordField)
	case hash == r.SHA256:
	case len(r.Paths) > 1:
		reason = fmt.Sprintf("its frames, from %s on, have changed since it was baked", r.Paths[0])
	default:
		reason = fmt.Sprintf("%s has changed since it was baked", r.Paths[0])
	}
	return sources, reason, err
}

// ErrNoSource is the error of a Request with no sources, whose layer records none.
var ErrNoSource = errors.New("the layer has no recorded source")

// recordedSources returns what the request's layer was last baked from.
func recordedSources(req Request) ([]string, error) {
	m, err := assets.ReadManifest(filepath.Join(req.Root, req.Category+atlasformat.Suffix))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoSource
	} else if err != nil {
		return nil, err
	}
	i := (&category{Manifest: m}).find(req.ID)
	if i < 0 {
		return nil, ErrNoSource
	}
	r, err := recordOf(&m.Layers[i])
	if len(r.Paths) == 0 {
		return nil, cmp.Or(err, ErrNoSource)
	}
	return r.presentSources(req.Root)
}

// presentSources is sources, with an error if one is gone.
func (r record) presentSources(root string) ([]string, error) {
	sources, err := r.sources(root)
	for _, source := range sources {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("its source %s: %w; bring it back, bake the layer from where the art is now, or drop the layer with --remove", source, fs.ErrNotExist)
		}
	}
	return sources, err
}

// Survey is the state of every layer under a root.
type Survey struct {
	Due      []Request // bakes those that are stale, or whose image is not as it was baked
	Current  int
	NoSource int // packed, or not made by Bake
	Failed   int // layers and categories that the error tells of
}

// Plan finds what to bake again under root. It goes on past a category or a
// layer that it cannot judge, so the survey is of use even with an error.
func Plan(ctx context.Context, root string) (s Survey, err error) {
	if info, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return s, fmt.Errorf("there is no folder %s; give the one that holds the manifests", root)
	}
	entries, err := assets.FindIn(os.DirFS(root), root, root)
	if err != nil {
		return s, err
	}
	var errs []error
	for _, entry := range entries {
		m, err := assets.ReadManifest(filepath.Join(root, entry.Name))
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
	sources, reason, err := examine(ctx, root, layer)
	req := Request{Sources: sources, Root: root, Category: category, ID: layer.ComponentID, planned: true}
	switch {
	case err != nil:
		return err
	case sources == nil:
		if layer.TileSize > 0 {
			if err := loadImage(ctx, root, category, layer); err != nil {
				return fmt.Errorf("%w, and %w; bake it from its art, or drop it with --remove", err, ErrNoSource)
			}
		}
		s.NoSource++
	case reason != "":
		s.Due = append(s.Due, req)
	case !asBaked(root, category, layer):
		req.repair = imageFile(root, category, req.ID) + " is missing or is not the image on record"
		s.Due = append(s.Due, req)
	default:
		s.Current++
	}
	return nil
}
