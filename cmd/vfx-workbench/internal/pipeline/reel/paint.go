package reel

import (
	"context"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// picture returns a copy of a frame, in its place on the canvas.
func (r Reel) picture(ctx context.Context, f Frame) (texel.Image, error) {
	m, part, err := f.Load(ctx)
	if err != nil {
		return texel.Image{}, err
	}
	picture := texel.NewImage(r.Canvas.X, r.Canvas.Y)
	picture.Copy(frame.Centre(part.Size(), r.Canvas), m, part.Min)
	return picture, nil
}

// premultiplied is picture with its colour multiplied by alpha, if the art's is not.
func (r Reel) premultiplied(ctx context.Context, f Frame) (texel.Image, error) {
	picture, err := r.picture(ctx, f)
	if r.Alpha != atlasformat.Premultiplied {
		texel.Premultiply(picture.Pix, false)
	}
	return picture, err
}

// AsDrawn changes a picture of the reel's art to what shows of it: premultiplied, and with no
// alpha if it is additive.
func (r Reel) AsDrawn(picture texel.Image) texel.Image {
	if r.Alpha != atlasformat.Premultiplied {
		texel.Premultiply(picture.Pix, false)
	}
	for i := 3; i < len(picture.Pix) && r.Blend == atlasformat.BlendAdditive; i += 4 {
		picture.Pix[i] = 0
	}
	return picture
}

// repainted returns r with paint applied to a copy of each frame's canvas, as it is loaded.
func (r Reel) repainted(paint func(texel.Image)) Reel {
	var repaint func([]Frame) []Frame
	repaint = func(frames []Frame) (painted []Frame) {
		for _, f := range frames {
			load := func(ctx context.Context) (texel.Image, image.Rectangle, error) {
				picture, err := r.picture(ctx, f)
				if err == nil {
					paint(picture)
				}
				return picture, image.Rectangle{Max: r.Canvas}, err
			}
			painted = append(painted, Frame{Duration: f.Duration, Load: load, Dropped: repaint(f.Dropped)})
		}
		return painted
	}
	changed := r
	changed.Frames = repaint(r.Frames)
	return changed
}
