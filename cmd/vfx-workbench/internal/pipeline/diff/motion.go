package diff

import (
	"bytes"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/motion"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// sameMotion reports whether two clips have the same vectors, or none. Those of clips that are stored
// at different scales always differ, and the quality tells of that.
func sameMotion(a, b frame.Clip) bool {
	if a.Motion == nil || b.Motion == nil || a.Texels() != b.Texels() {
		return (a.Motion == nil) == (b.Motion == nil)
	}
	return a.Motion.Range == b.Motion.Range &&
		slices.EqualFunc(a.Motion.Fields, b.Motion.Fields, func(f, g atlasformat.MotionField) bool {
			p, q := a.Vectors(f), b.Vectors(g)
			return p.Rect() == q.Rect() && bytes.Equal(p.Pix, q.Pix) && (f.Backward == g.Backward || p.Rect().Empty())
		})
}

// halfway returns a clip of the moments between each frame of c and the next.
func halfway(c frame.Clip) frame.Clip {
	clip, atlas := *c.Clip, &loader.Atlas{}
	clip.Alpha, clip.Frames, clip.Motion = atlasformat.Premultiplied, nil, nil
	inTexels, canvas := frame.Clip{Clip: new(frame.InTexels(*c.Clip)), Atlas: c.Atlas}, image.Rectangle{Max: c.Texels()}
	drawn := func(i int) texel.Image { return inTexels.Drawn(c.Frames[i%len(c.Frames)], false).Cut(canvas).Image }
	for i, field := range c.Motion.Fields {
		a, b, vectors := drawn(i), drawn(i+1), c.Vectors(field)
		if field.Backward {
			a, b = b, a
		}
		m := motion.Load(vectors.Image, vectors.At, c.Motion.Range).Blend(a, b, 0.5)
		atlas.Layers = append(atlas.Layers, frame.AsLayer(i, m))
		clip.Frames = append(clip.Frames, atlasformat.Frame{Layer: i, W: m.Width, H: m.Height})
	}
	return frame.Clip{Clip: &clip, Atlas: atlas}
}
