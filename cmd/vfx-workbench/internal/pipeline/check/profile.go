package check

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"

func colorProfile(c *checker) {
	for i := range c.atlas.Layers {
		layer := &c.atlas.Layers[i]
		at := Finding{File: layer.File, Clip: c.owner(layer)}
		if !layer.Loaded() || c.entry.Source == nil || c.entry.Converted() || c.ignores(at.Clip) || c.ctx.Err() != nil {
			continue
		}
		file, err := c.entry.Source.Open(c.ctx, layer.File)
		if err != nil {
			c.report(at, "the file could not be read again for its colour profile: %v; run the check again", err)
			continue
		}
		space := imagefile.ProfileOf(file)
		file.Close()
		if space.Foreign != "" {
			c.report(at, "%s", space.Advice("the file"))
		}
	}
}
