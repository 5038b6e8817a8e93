package check

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/loader"
)

func maxMemory(c *checker) {
	if most, bytes := c.options.MaxMemory, c.options.Memory.Of(c.atlas); most > 0 && bytes > most {
		remedy := advice.Textf("every slice is as large as the largest image, so shrink %s, or compact the atlas", c.largest().File)
		if codec := c.options.Memory.Codec; codec != "" && footprint.Taken(codec, c.atlas.Manifest.Codecs()) == "" {
			remedy = advice.Textf("it has no %s pages, so it counts as RGBA8; compact it with %s %[1]s", codec, setting.Codec)
		} else if m := c.atlas.Manifest; m != nil && m.Format == atlasformat.Packed {
			remedy = advice.Textf("compact its source with %s, or with a smaller %s", setting.Codec, setting.Budget)
		}
		c.report(Finding{}, "the texture array takes %s; %s", overBudget(bytes, most), remedy)
	}
}

func overBudget(bytes, most int64) string {
	return fmt.Sprintf("%s, which is %s over the budget of %s", bytesize.Format(bytes), bytesize.Format(bytes-most), bytesize.Format(most))
}

func maxSize(c *checker) {
	if most := c.options.MaxSize; most != (image.Point{}) {
		c.imagesOver(most, "the budget")
	}
}

// webGL2Limit holds the array to the least MAX_TEXTURE_SIZE and
// MAX_ARRAY_TEXTURE_LAYERS that OpenGL ES 3.0 allows.
func webGL2Limit(c *checker) {
	const side, mostSlices = 2048, 256
	c.imagesOver(image.Pt(side, side), "WebGL2's guarantee")
	if _, _, slices := c.atlas.Size(); slices > mostSlices {
		c.report(Finding{}, "the array has %d slices, over WebGL2's guarantee of %d; close any gaps in layerIndex, or split or compact the atlas", slices, mostSlices)
	}
}

func (c *checker) imagesOver(most image.Point, limit string) {
	for i := range c.atlas.Layers {
		layer := &c.atlas.Layers[i]
		w, h := layer.Size()
		if w <= most.X && h <= most.Y {
			continue
		}
		remedy := advice.Textf("bake or pack it smaller")
		if tile := min(most.X/layer.GridCols, most.Y/layer.GridRows); layer.TileSize > 1 && tile > 0 {
			remedy = advice.Textf("bake it with %s %d or less", setting.Tile, tile)
		}
		c.report(Finding{File: layer.File, Clip: c.owner(layer)}, "the image is %dx%d px, over %s of %dx%d; %s", w, h, limit, most.X, most.Y, remedy)
	}
}

func area(layer *loader.Layer) int64 {
	w, h := layer.Size()
	return int64(w) * int64(h)
}

// largest returns the largest image of an atlas that has any.
func (c *checker) largest() *loader.Layer {
	return new(slices.MaxFunc(c.atlas.Layers, func(a, b loader.Layer) int { return cmp.Compare(area(&a), area(&b)) }))
}

func mostlyEmpty(c *checker) {
	const leastWaste = 256 << 10 // less is not worth anyone's time
	var images, spare int64
	for i := range c.atlas.Layers {
		images += 4 * area(&c.atlas.Layers[i])
	}
	for _, l := range c.listed {
		spare += 4 * int64(l.GridCols*l.GridRows-l.FrameCount) * int64(l.TileSize*l.TileSize)
	}
	total, used := c.atlas.TextureBytes()-footprint.OfMotion(c.atlas), images-spare
	if 2*used >= total || total-used < leastWaste {
		return
	}
	largest := c.largest()
	// Baking again would keep the spare cells, since a category keeps to one grid.
	at, remedy := Finding{}, "the grids have many spare cells, so compact the atlas for shipping, or give short clips a category of their own"
	width, height, slices := c.atlas.Size()
	gaps := total / int64(slices) * int64(slices-len(c.atlas.Layers))
	switch padding := total - gaps - images; max(gaps, padding, spare) {
	case gaps:
		remedy = "close the gaps in layerIndex"
	case padding:
		at.Clip = c.owner(largest)
		remedy = fmt.Sprintf("every slice is %dx%d px, so shrink %s, move it to another category, or compact the atlas", width, height, largest.File)
	}
	c.report(at, "frames fill only %d%% of the %s texture array; %s", 100*used/total, bytesize.Format(total), remedy)
}
