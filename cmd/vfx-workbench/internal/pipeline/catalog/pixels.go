package catalog

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// LayerOf returns the layer that holds a frame, or an empty one.
func LayerOf(atlas *loader.Atlas, frame atlasformat.Frame) *loader.Layer {
	if i := frame.Layer; i < len(atlas.Layers) && atlas.Layers[i].Index == i { // as in every packed atlas
		return &atlas.Layers[i]
	}
	for i := range atlas.Layers {
		if atlas.Layers[i].Index == frame.Layer {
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

// Upright returns a copy of a frame's texels as its layer holds them, turned back
// and in their place on the canvas.
func (c Clip) Upright(f atlasformat.Frame) resample.Patch {
	layer, placed := LayerOf(c.Atlas, f), f.Placed()
	p := resample.Patch{Image: texel.NewImage(placed.Dx(), placed.Dy()), At: placed.Min, Canvas: c.Texels()}
	start, across, down := Steps(f, layer)
	for y := range p.Height {
		row, from := p.Row(y, 0, p.Width), start+y*down
		if across == 4 {
			copy(row, layer.Pixels[from:])
			continue
		}
		for ; len(row) > 0; row, from = row[4:], from+across {
			copy(row[:4], layer.Pixels[from:])
		}
	}
	return p
}

// Drawn returns a frame as the renderer draws it at scale 1, premultiplied. With
// linear set, it is multiplied and filtered as light, even if it was prepared otherwise.
func (c Clip) Drawn(f atlasformat.Frame, linear bool) resample.Patch {
	p := c.Upright(f)
	switch layer := LayerOf(c.Atlas, f); {
	case layer.Prepared != nil:
		p = p.Cut(layer.Bounds(f, c.Blend)) // which leaves out what a codec spills past the art
		if linear && !layer.Prepared.Linear {
			texel.Relight(p.Pix)
		}
	case c.Alpha != atlasformat.Premultiplied:
		texel.Premultiply(p.Pix, linear)
	case linear:
		texel.Relight(p.Pix)
	}
	magnify := resample.Magnify
	if linear {
		magnify = resample.MagnifyLight
	}
	return magnify(p.Trim(texel.Any), image.Pt(c.Width, c.Height), c.Filter == atlasformat.FilterNearest)
}

// InTexels returns a clip whose canvas and pivot are in the units of its frames.
func InTexels(c atlasformat.Clip) atlasformat.Clip {
	if c.Scaled() {
		texels := c.Texels()
		c.Pivot = atlasformat.Point{X: c.Pivot.X * float64(texels.X) / float64(c.Width), Y: c.Pivot.Y * float64(texels.Y) / float64(c.Height)}
		c.Width, c.Height, c.TexelSize = texels.X, texels.Y, atlasformat.Point{}
	}
	return c
}

// ScaleOf returns the clip's texels for each pixel, along its longer side.
func ScaleOf(c *atlasformat.Clip) float64 {
	return float64(max(c.Texels().X, c.Texels().Y)) / float64(max(c.Width, c.Height))
}

// Images returns all that an atlas is drawn from: its layers, and then those of its motion vectors.
func Images(atlas *loader.Atlas) []loader.Layer {
	if atlas.Motion == nil {
		return atlas.Layers
	}
	return slices.Concat(atlas.Layers, atlas.Motion.Layers)
}

// Vectors returns the part of a field that is not zero, and its place on the canvas of vectors.
func (c Clip) Vectors(f atlasformat.MotionField) resample.Patch {
	layer := ImageOf(LayerOf(c.Atlas.Motion, f.Frame))
	moving := texel.Moving(layer, f.Stored())
	p := resample.Patch{Image: texel.NewImage(moving.Dx(), moving.Dy()), Canvas: atlasformat.MotionCanvas(c.Texels())}
	if !moving.Empty() {
		p.Copy(p.RGBA().Rect, layer, moving.Min)
		p.At = f.PlacedPart(moving).Min
	}
	return p
}
