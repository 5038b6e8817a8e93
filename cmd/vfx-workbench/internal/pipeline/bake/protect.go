package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// firstAmong returns the first of paths that is one of targets on disk, by whatever name.
func firstAmong(paths []string, targets ...string) (path string, ok bool) {
	for _, target := range targets {
		info, err := os.Stat(target)
		if err != nil {
			continue
		}
		for _, path := range paths {
			if other, err := os.Stat(path); err == nil && os.SameFile(info, other) {
				return path, true
			}
		}
	}
	return "", false
}

// refuseOverwritingSources refuses a bake that would replace one of its sources, or write among them.
func refuseOverwritingSources(req Request, files []string) error {
	image := imageFile(req.Root, req.Category, req.ID)
	if source, ok := firstAmong(slices.Concat(files, req.Sources), image, filepath.Dir(image), req.Root); ok {
		return fmt.Errorf("%s is a source, and the bake would write to it; keep the art apart from the atlas, or bake to another root", source)
	}
	return nil
}

// refuseChangingOthersSources refuses to change a layer's image if that would change what any
// other layer under root was baked from.
func refuseChangingOthersSources(root, category, id string) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	image := imageFile(root, category, id)
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), atlasformat.Suffix)
		if !ok {
			continue
		}
		m, err := guarded.ReadManifest(filepath.Join(root, entry.Name()))
		if err != nil {
			continue // a broken category must not block the rest
		}
		for _, layer := range m.Layers {
			if name == category && layer.ComponentID == id || layer.IsPacked() {
				continue
			}
			r, _ := provenance.Of(&layer)
			sources, err := r.Sources(root)
			if err != nil {
				return err
			}
			if _, ok := firstAmong(sources, image, filepath.Dir(image)); ok {
				return fmt.Errorf("changing %s would change the source of %s/%s; first bake that layer from a copy of its art, or remove it", image, name, layer.ComponentID)
			}
		}
	}
	return nil
}

// refuseReplacingOtherArt lets new bytes take the place of the layer's own image only.
func refuseReplacingOtherArt(in *input) error {
	if err := refuseChangingOthersSources(in.Root, in.Category, in.ID); err != nil {
		return err
	}
	image := imageFile(in.Root, in.Category, in.ID)
	if _, err := os.Stat(image); err == nil && in.old == nil {
		return fmt.Errorf("%s exists, but no layer lists it, and the bake would replace it; move or delete it, or choose another id", image)
	}
	return nil
}
