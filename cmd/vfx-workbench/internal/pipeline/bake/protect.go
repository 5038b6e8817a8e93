package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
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

// refuseReplacingOtherArt lets new bytes take the place of the layer's own image only.
func (c *category) refuseReplacingOtherArt(in *input) error {
	if err := c.sources.refuseChanging(in.Root, in.Category, in.ID); err != nil {
		return err
	}
	image := imageFile(in.Root, in.Category, in.ID)
	if _, err := os.Stat(image); err == nil && in.old == nil {
		return fmt.Errorf("%s exists, but no layer lists it, and the bake would replace it; move or delete it, or choose another id", image)
	}
	return nil
}
