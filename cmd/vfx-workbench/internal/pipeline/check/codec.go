package check

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

const copyTogether = "compact the atlas again, and copy its files together"

// codecPages loads the atlas in each of its codecs, as a device that has it would.
// One that came in a codec is checked in that alone.
func codecPages(c *checker) {
	if c.entry.Source == nil {
		return
	}
	if c.atlas.Codec != "" {
		c.checkBlockHashes(c.atlas)
		return
	}
	for _, codec := range c.atlas.Manifest.Codecs() {
		atlas, err := load(c.ctx, c.entry, codec)
		if err != nil {
			c.report(Finding{}, "%v", err)
			continue
		}
		atlas.Failed = slices.DeleteFunc(atlas.Failed, func(f *loader.LayerError) bool { return strings.HasSuffix(f.File, atlasformat.MotionSuffix) })
		c.reportFailures(atlas) // those of the vectors came with the PNG pages
		c.checkBlockHashes(atlas)
	}
}

// reportFailures reports each image that did not load.
func (c *checker) reportFailures(atlas *loader.Atlas) {
	for _, failure := range atlas.Failed {
		message := advice.Textf("%v", failure.Err)
		switch m := atlas.Manifest; {
		case !errors.Is(failure.Err, fs.ErrNotExist) || m == nil:
		case m.Format == atlasformat.Grid:
			message = advice.Textf("%s; bring the image back, or bake its layer again", message)
		case len(m.Codecs()) > 0 && !strings.HasSuffix(failure.File, atlasformat.MotionSuffix):
			message = advice.Textf("%s; %s, or if the build leaves this form out, give %s the one that it ships", message, copyTogether, setting.Codec)
		default:
			message = advice.Textf("%s; %s", message, copyTogether)
		}
		c.report(Finding{File: failure.File, Clip: failure.Clip}, "%s", message)
	}
}

func (c *checker) checkBlockHashes(atlas *loader.Atlas) {
	for _, page := range c.misnamedPages(atlas) {
		c.report(Finding{File: page.file}, "the file's content does not have the hash in its name; %s", copyTogether)
	}
}

// swappedPages reports the PNG pages that hold another page's picture.
func swappedPages(c *checker) {
	for _, page := range c.misnamedImages() {
		if page.other != "" {
			c.report(Finding{File: page.file}, "the file holds what %s should, by the hashes in their names; %s", page.other, copyTogether)
		}
	}
}

// changedPages reports the other PNG pages that are not as they were named. That
// is no error, since an optimiser changes the bytes and not the picture.
func changedPages(c *checker) {
	for _, page := range c.misnamedImages() {
		if page.other == "" {
			c.report(Finding{File: page.file}, "the file's content does not have the hash in its name; %s", copyTogether)
		}
	}
}

// misnamed is a page whose content does not have the hash in its name.
type misnamed struct {
	file  string
	other string // the page whose name has that hash, if any
}

func (c *checker) misnamedPages(atlas *loader.Atlas) (pages []misnamed) {
	if c.entry.Source == nil || atlas.Manifest == nil || atlas.Manifest.Format != atlasformat.Packed {
		return nil
	}
	named := func(l loader.Layer) string { return pagename.HashIn(path.Base(l.File)) }
	layers := frame.Images(atlas)
	if atlas.Codec != "" && c.atlas.Codec == "" {
		layers = atlas.Layers // the vectors are the same files in every form, and go with the PNG pages
	}
	for _, layer := range layers {
		if !layer.Loaded() || named(layer) == "" || c.ctx.Err() != nil {
			continue
		}
		data, err := guarded.Image.Source(c.ctx, c.entry.Source, layer.File)
		if err != nil {
			c.report(Finding{File: layer.File}, "the file could not be read again for its hash: %v; run the check again", err)
		} else if hash := pagename.Hash(data); hash != named(layer) {
			page := misnamed{file: layer.File}
			if i := slices.IndexFunc(layers, func(l loader.Layer) bool { return named(l) == hash }); i >= 0 {
				page.other = layers[i].File
			}
			pages = append(pages, page)
		}
	}
	return pages
}
