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

// premultiply multiplies a picture's colour by its alpha, if the art's is not.
func (r Reel) premultiply(picture texel.Image) {
	if r.Alpha != atlasformat.Premultiplied {
		texel.Premultiply(picture.Pix, false)
	}
}

// unpremultiply undoes premultiply.
func (r Reel) unpremultiply(picture texel.Image) {
	if r.Alpha != atlasformat.Premultiplied {
		texel.Straighten(picture.Pix, false)
	}
}

// AsDrawn changes a picture of the reel's art to what shows of it: premultiplied, and with no
// alpha if it is additive.
func (r Reel) AsDrawn(picture texel.Image) texel.Image {
	r.premultiply(picture)
	for i := 3; i < len(picture.Pix) && r.Blend == atlasformat.BlendAdditive; i += 4 {
		picture.Pix[i] = 0
	}
	return picture
}

// repainted returns r with paint applied to a copy of each frame's canvas, as it is loaded. A
// dropped frame is told the frame before it, and how far it lies from there to the next.
func (r Reel) repainted(paint func(m texel.Image, frame int, mix float64)) Reel {
	repaint := func(f Frame, frame int, mix float64) Frame {
		return Frame{Duration: f.Duration, Load: func(ctx context.Context) (texel.Image, image.Rectangle, error) {
			picture, err := r.picture(ctx, f)
			if err == nil {
				paint(picture, frame, mix)
			}
			return picture, image.Rectangle{Max: r.Canvas}, err
		}}
	}
	changed := r
	changed.Frames = make([]Frame, len(r.Frames))
	for i, f := range r.Frames {
		changed.Frames[i] = repaint(f, i, 0)
		for j, mix := range f.DroppedMixes() {
			changed.Frames[i].Dropped = append(changed.Frames[i].Dropped, repaint(f.Dropped[j], i, mix))
		}
	}
	return changed
}

// whole is the share of a pixel that does not fade.
const whole int64 = 1 << 32

// fade leaves a share of one pixel of the reel's art. Straight colour fades through its alpha alone.
func (r Reel) fade(pixel []byte, share int64) {
	if r.Peak != nil {
		r.mixLight(pixel, pixel, make([]byte, 4), 1-float32(share)/float32(whole))
		return
	}
	if r.Alpha != atlasformat.Premultiplied {
		pixel = pixel[3:]
	}
	for c, v := range pixel {
		pixel[c] = byte((int64(v)*share + whole/2) / whole)
	}
}

// mixLight stores that share of b's light with the rest of a's.
func (r Reel) mixLight(pixel, a, b []byte, share float32) {
	light, other := r.Peak.Light(a), r.Peak.Light(b)
	for c := range light {
		light[c] += float32((other[c] - light[c]) * share)
	}
	r.Peak.Store(pixel, light)
}
