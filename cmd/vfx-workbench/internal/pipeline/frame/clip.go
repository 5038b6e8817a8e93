package frame

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Clip is a clip with the atlas that it belongs to.
type Clip struct {
	*atlasformat.Clip
	Atlas *loader.Atlas
}

// Name returns "category/id".
func (c Clip) Name() string { return c.Atlas.Category + "/" + c.ID }

// Clips lists the clips of the atlases in order.
func Clips(atlases []*loader.Atlas) []Clip {
	var clips []Clip
	for _, atlas := range atlases {
		for i := range atlas.Clips {
			clips = append(clips, Clip{&atlas.Clips[i], atlas})
		}
	}
	return clips
}

// View returns one of the clip's frames.
func (c Clip) View(f atlasformat.Frame) View { return ViewOf(LayerOf(c.Atlas, f), f) }

// Upright returns a copy of a frame's texels as its layer holds them, in their place on the canvas.
func (c Clip) Upright(f atlasformat.Frame) resample.Patch {
	return resample.Patch{Image: c.View(f).Cut(f.Placed()), At: f.Placed().Min, Canvas: c.Texels()}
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

// Vectors returns the part of a field that is not zero, and its place on the canvas of vectors.
func (c Clip) Vectors(f atlasformat.MotionField) resample.Patch {
	v := ViewOf(LayerOf(c.Atlas.Motion, f.Frame), f.Frame)
	moving := f.PlacedPart(texel.Moving(v.slice, f.Stored()))
	return resample.Patch{Image: v.Cut(moving), At: moving.Min, Canvas: atlasformat.MotionCanvas(c.Texels())}
}
