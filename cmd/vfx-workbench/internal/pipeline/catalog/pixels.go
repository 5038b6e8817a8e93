package assets

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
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

// StoredAt returns the texel of its layer that a frame shows at a point of the canvas.
func StoredAt(f atlasformat.Frame, at image.Point) image.Point {
	switch at = at.Sub(f.Placed().Min); f.Rotation {
	case atlasformat.Clockwise:
		at = image.Pt(f.W-1-at.Y, at.X)
	case atlasformat.CounterClockwise:
		at = image.Pt(at.Y, f.H-1-at.X)
	}
	return at.Add(f.Stored().Min)
}

// Steps says how to read a frame upright from its layer's pixels: the byte where
// it starts, and the bytes on to the next pixel across and down the canvas.
func Steps(f atlasformat.Frame, layer *loader.Layer) (start, across, down int) {
	width, _ := layer.Size()
	offset := func(x, y int) int {
		at := StoredAt(f, image.Pt(f.OffsetX+x, f.OffsetY+y))
		return 4 * (at.Y*width + at.X)
	}
	start = offset(0, 0)
	return start, offset(1, 0) - start, offset(0, 1) - start
}
