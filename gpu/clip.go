package gpu

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Clip is a handle to a clip of a [Texture]. It follows its id through
// [Texture.Replace]; while the atlas has no such id, it draws nothing and its
// sprites are done.
type Clip struct{ state *clipState }

// Sprite returns the clip with its pivot at x, y: at age 0, scale 1, untinted.
func (c Clip) Sprite(x, y float32) Sprite {
	return Sprite{Clip: c, X: x, Y: y, ScaleX: 1, ScaleY: 1, Tint: Color{1, 1, 1, 1}}
}

// Model returns the clip's size, timing and anchors as they are now, or nil if
// the clip is gone. It shares its frames with the atlas, and must not be changed.
func (c Clip) Model() *atlasformat.Clip {
	if c.state == nil {
		return nil
	}
	return c.state.model
}

type clipState struct {
	texture *Texture
	id      string
	drawable
}

// drawable is a clip in the form that instances are copied from.
type drawable struct {
	model    *atlasformat.Clip
	frames   []drawableFrame
	canvas   vec4
	additive int // 0 or 1
}

type drawableFrame struct {
	placement placement
	visible   [2]box // under alpha, then additive blending
}

// drawables returns the clips of a prepared atlas that have all their images.
func drawables(atlas *loader.Atlas, levels int) []drawable {
	var slice image.Point
	slice.X, slice.Y, _ = atlas.Size()
	layers := make(map[int]*loader.Layer, len(atlas.Layers))
	for i := range atlas.Layers {
		layers[atlas.Layers[i].Index] = &atlas.Layers[i]
	}
	var all []drawable
	for _, clip := range atlas.Clips {
		d := drawable{model: &clip, canvas: vec4{float32(clip.Pivot.X), float32(clip.Pivot.Y), float32(clip.Width), float32(clip.Height)}}
		if clip.Blend == atlasformat.BlendAdditive {
			d.additive = 1
		}
		for _, frame := range clip.Frames {
			if layer := layers[frame.Layer]; layer.Loaded() {
				top := min(texel.TopLevel(frame.Stored(), slice), len(layer.Mipmaps), levels-1)
				d.frames = append(d.frames, drawableFrame{
					placement: place(&clip, frame, top),
					visible:   [2]box{boxOf(layer.Bounds(frame, atlasformat.BlendAlpha)), boxOf(layer.Bounds(frame, atlasformat.BlendAdditive))},
				})
			}
		}
		if len(d.frames) == len(clip.Frames) {
			all = append(all, d)
		}
	}
	return all
}
