package check

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/loader"
)

func stale(c *checker) {
	if c.entry.Dir == "" {
		return // a source is a path on disk
	}
	root := filepath.Join(c.entry.Dir, path.Dir(c.atlas.File))
	for _, layer := range c.listed {
		at := Finding{Clip: layer.ComponentID}
		if c.ignores(at.Clip) || c.ctx.Err() != nil {
			continue
		}
		switch reason, err := provenance.Stale(c.ctx, root, layer); {
		case errors.Is(err, fs.ErrNotExist): // a game's checkout need not hold the source art
		case err != nil:
			c.report(at, "the layer cannot be compared with its source: %v", err)
		case reason != "":
			c.report(at, "the layer is out of date: %s; run vfx-workbench bake %s %s", reason, setting.All, root)
		}
	}
}

// staleImage needs no source art, so it also finds a server that pairs a new manifest with an old image.
func staleImage(c *checker) {
	changedPages(c)
	for _, listed := range c.listed {
		baked, _ := provenance.Of(listed) // the stale rule reports one that cannot be read
		image := c.images[listed.LayerIndex]
		if baked.Image == "" || listed.IsPacked() || image == nil || !image.Loaded() || c.entry.Source == nil {
			continue
		}
		for _, part := range provenance.Parts(listed) {
			if file := strings.TrimSuffix(image.File, provenance.Frames.Suffix()) + part.Suffix(); !c.failed(file) {
				c.compareWithRecord(listed, baked, part, file)
			}
		}
	}
}

func (c *checker) failed(file string) bool {
	return slices.ContainsFunc(c.atlas.Failed, func(f *loader.LayerError) bool { return f.File == file })
}

func (c *checker) compareWithRecord(layer *atlasformat.Layer, baked provenance.Record, part provenance.Part, file string) {
	at := Finding{File: file, Clip: layer.ComponentID}
	if c.ignores(at.Clip) || c.ctx.Err() != nil {
		return
	}
	if png, err := guarded.Image.Source(c.ctx, c.entry.Source, file); err != nil {
		c.report(at, "the file could not be read again for its digest: %v; run the check again", err)
	} else if baked.Judge(c.ctx, layer, part, png) != provenance.AsBaked {
		c.report(at, "the image is not the one that its layer was baked with; unless it was retouched on purpose, "+
			"copy the manifest and its images together, or delete it and %s %s", setting.Rebuild, setting.All)
	}
}
