package frame

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// LayerOf returns the layer that holds a frame, or an empty one.
func LayerOf(atlas *loader.Atlas, f atlasformat.Frame) *loader.Layer {
	if i := f.Layer; i < len(atlas.Layers) && atlas.Layers[i].Index == i { // as in every packed atlas
		return &atlas.Layers[i]
	}
	for i := range atlas.Layers {
		if atlas.Layers[i].Index == f.Layer {
			return &atlas.Layers[i]
		}
	}
	return &loader.Layer{}
}

// ImageOf returns a layer's pixels, which it shares.
func ImageOf(layer *loader.Layer) texel.Image {
	width, height := layer.Size()
	return texel.Image{Pix: layer.Pixels, Width: width, Height: height}
}

// AsLayer is the reverse of [ImageOf], for a slice of an atlas that is built in memory.
func AsLayer(index int, m texel.Image) loader.Layer {
	return loader.Layer{Index: index, TileSize: 1, GridCols: m.Width, GridRows: m.Height, Pixels: m.Pix}
}

// Images returns all that an atlas is drawn from: its layers, and then those of its motion vectors.
func Images(atlas *loader.Atlas) []loader.Layer {
	if atlas.Motion == nil {
		return atlas.Layers
	}
	return slices.Concat(atlas.Layers, atlas.Motion.Layers)
}

// IsLinear reports whether an atlas's pixels were prepared for a host that lights in linear space.
func IsLinear(atlas *loader.Atlas) bool {
	return slices.ContainsFunc(atlas.Layers, func(l loader.Layer) bool { return l.Prepared != nil && l.Prepared.Linear })
}
