package check

import (
	"errors"

	"github.com/vfxatlas/vfxatlas/loader"
)

// codecPages loads the atlas in each of its codecs, as a device that has it would.
func codecPages(c *checker) {
	if c.entry.Source == nil {
		return
	}
	for _, codec := range c.atlas.Manifest.Codecs() {
		atlas, err := c.entry.LoadIn(c.ctx, codec)
		if errors.As(err, new(*loader.LayerError)) && worthLoadingAgain(c.entry, err) {
			atlas, err = c.entry.LoadIn(c.ctx, codec, loader.Partial())
		}
		if err != nil {
			c.report(Finding{}, "%v", err)
			continue
		}
		for _, failure := range atlas.Failed {
			c.report(Finding{File: failure.File}, "%v", failure.Err)
		}
	}
}
