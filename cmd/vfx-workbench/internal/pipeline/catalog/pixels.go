package catalog

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/loader"
)

// LayerOf returns the layer that holds a frame, or an empty one.
func LayerOf(atlas *loader.Atlas, frame atlasformat.Frame) *loader.Layer {
	for i := range atlas.Layers {
		if atlas.Layers[i].Index == frame.Layer {
			return &atlas.Layers[i]
		}
	}
	return &loader.Layer{}
}

// ImageOf returns a layer's pixels, which it shares.
func ImageOf(layer *loader.Layer) art.Image {
	width, height := layer.Size()
	return art.Image{Pix: layer.Pixels, Width: width, Height: height}
}

// Steps says how to read a frame upright from its layer's pixels: the byte where
// it starts, and the bytes on to the next pixel across and down the canvas.
func Steps(f atlasformat.Frame, layer *loader.Layer) (start, across, down int) {
	width, _ := layer.Size()
	offset := func(x, y int) int {
		at := f.StoredAt(image.Pt(f.OffsetX+x, f.OffsetY+y))
		return 4 * (at.Y*width + at.X)
	}
	start = offset(0, 0)
	return start, offset(1, 0) - start, offset(0, 1) - start
}
