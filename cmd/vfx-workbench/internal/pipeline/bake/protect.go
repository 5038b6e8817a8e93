package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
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
	image, vectors := imageFile(req.Root, req.Category, req.ID), imageFile(req.Root, req.Category, motionStem(req.ID))
	if source, ok := firstAmong(slices.Concat(files, req.Sources), image, vectors, filepath.Dir(image), req.Root); ok {
		return fmt.Errorf("%s is a source, and the bake would write to it; keep the art apart from the atlas, or bake to another root", source)
	}
	return nil
}

// refuseLosingArt lets a draft replace or remove the layer's own images only. It reports
// whether any of them is to change.
func (c *category) refuseLosingArt(d draft) (changes bool, err error) {
	if d.dropsMotion() {
		if err := c.sources.refuseChanging(d.Root, d.Category, motionStem(d.ID)); err != nil {
			return false, err
		}
	}
	for _, stem := range stems(&d.layer) {
		image := imageFile(d.Root, d.Category, stem)
		if store.Holds(image, d.images()[stem]) {
			continue // the very bytes harm nothing, and they are what a killed bake leaves
		}
		if err := c.sources.refuseChanging(d.Root, d.Category, stem); err != nil {
			return false, err
		}
		own := d.old != nil && (stem == d.ID || d.old.HasMotion() || d.before.Motion)
		if _, err := os.Stat(image); err == nil && !own {
			return false, fmt.Errorf("%s exists, but no layer lists it, and the bake would replace it; move or delete it, or choose another id", image)
		}
		changes = true
	}
	return changes, nil
}

// refuseSharingFiles refuses a layer whose image would be another's vectors, or the reverse.
func (c *category) refuseSharingFiles(id string, hasMotion bool) error {
	for i := range c.Layers {
		other := &c.Layers[i]
		if other.HasMotion() && oneFileName(motionStem(other.ComponentID), id) || hasMotion && oneFileName(motionStem(id), other.ComponentID) {
			return fmt.Errorf("%s: %q and %q would share a file, as the image of one and the motion vectors of the other; choose another id",
				c.file, id, other.ComponentID)
		}
	}
	return nil
}
