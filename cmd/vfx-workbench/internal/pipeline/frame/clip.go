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

// Drawn returns a frame as the renderer draws it at scale 1, premultiplied. With linear set, it is
// multiplied and filtered as light. Texels that were prepared otherwise are filtered first, and then converted.
func (c Clip) Drawn(f atlasformat.Frame, linear bool) resample.Patch {
	p, convert := c.Upright(f), false
	switch layer := LayerOf(c.Atlas, f); {
	case layer.Prepared != nil:
		p = p.Cut(layer.Bounds(f, c.Blend)) // which leaves out what a codec spills past the art
		convert = linear && !layer.Prepared.Linear
	case c.Alpha != atlasformat.Premultiplied:
		texel.Premultiply(p.Pix, linear)
	case linear:
		texel.Relight(p.Pix)
	}
	p = p.Trim(texel.Any)
	switch canvas := image.Pt(c.Width, c.Height); {
	case c.Filter == atlasformat.FilterNearest:
		p = c.Enlarged(p)
	case linear && !convert:
		p = resample.MagnifyLight(p, canvas)
	default:
		p = resample.Magnify(p, canvas)
	}
	if convert {
		texel.Relight(p.Pix)
	}
	return p
}

// Enlarged takes some of the clip's texels to its canvas as the nearest filter does, which changes no value.
func (c Clip) Enlarged(p resample.Patch) resample.Patch {
	if !c.Scaled() {
		return p
	}
	canvas := image.Rect(0, 0, c.Width, c.Height)
	out := resample.Patch{Image: texel.NewImage(c.Width, c.Height), Canvas: canvas.Max}
	for y := range c.Height {
		for x := range c.Width {
			if at := TexelAt(c.Clip, image.Pt(x, y)); at.In(p.Rect()) {
				copy(out.Row(y, x, x+1), p.Line(at.Y, at.X, at.X+1))
			}
		}
	}
	return out.Trim(texel.Any)
}

// TexelAt returns the texel that lies under the middle of a pixel of the canvas.
func TexelAt(c *atlasformat.Clip, pixel image.Point) image.Point {
	at := c.InTexels(atlasformat.Point{X: float64(pixel.X) + 0.5, Y: float64(pixel.Y) + 0.5})
	return image.Pt(int(at.X), int(at.Y))
}

// InTexels returns a clip whose canvas and pivot are in the units of its frames.
func InTexels(c atlasformat.Clip) atlasformat.Clip {
	texels := c.Texels()
	c.Pivot = c.InTexels(c.Pivot)
	c.Width, c.Height, c.TexelSize, c.TexelOrigin = texels.X, texels.Y, atlasformat.Point{}, atlasformat.Point{}
	return c
}

// ScaleOf returns the clip's texels for each pixel, along its longer side.
func ScaleOf(c *atlasformat.Clip) float64 {
	if c.Width >= c.Height {
		return 1 / max(c.TexelSize.X, 1)
	}
	return 1 / max(c.TexelSize.Y, 1)
}

// Vectors returns the part of a field that is not zero, and its place on the canvas of vectors.
func (c Clip) Vectors(f atlasformat.MotionField) resample.Patch {
	v := ViewOf(LayerOf(c.Atlas.Motion, f.Frame), f.Frame)
	moving := f.PlacedPart(texel.Moving(v.slice, f.Stored()))
	return resample.Patch{Image: v.Cut(moving), At: moving.Min, Canvas: atlasformat.MotionCanvas(c.Texels())}
}
