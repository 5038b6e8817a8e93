package check

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func stale(c *checker) {
	if c.entry.Dir == "" {
		return // a source is a path on disk
	}
	root := filepath.Join(c.entry.Dir, path.Dir(c.atlas.File))
	for _, layer := range c.listed() {
		at := Finding{Clip: layer.ComponentID}
		if c.ignores(at.Clip) || c.ctx.Err() != nil {
			continue
		}
		switch changed, reason, err := provenance.Stale(c.ctx, root, layer); {
		case errors.Is(err, fs.ErrNotExist): // a game's checkout need not hold the source art
		case err != nil:
			c.report(at, "the layer cannot be compared with its source: %v", err)
		case changed:
			c.report(at, "the layer is out of date: %s; run vfx-workbench bake %s %s", reason, setting.All, root)
		}
	}
}
