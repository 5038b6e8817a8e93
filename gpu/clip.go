package gpu

import (
	"cmp"
	"image"
	"math"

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
	model          *atlasformat.Clip
	frames         []drawableFrame
	fields         []field     // for each frame; nil without motion vectors
	canvas         image.Point // in texels
	pivotX, pivotY float32     // in texels
	texelX, texelY float32     // pixels of the canvas for each
	additive       int         // 0 or 1
	stops          float32     // of the peak that the renderer restores
	converted      bool        // its texels are not light, though the renderer's are
	sampling       sampling    // that its most demanding frame needs
}

type drawableFrame struct {
	placement placement
	outlines  [2]outline // under alpha, then additive blending
}

// drawables gathers an atlas's clips as the layers that they lie on arrive.
type drawables struct {
	slice   image.Point
	levels  int
	linear  bool
	clips   []drawable
	missing []int                // for each clip, the frames whose layer has yet to come
	onSlice map[int][]frameIndex // the frames on each
}

type frameIndex struct{ clip, frame int }

func newDrawables(atlas *loader.Atlas, levels int, linear bool) *drawables {
	d := &drawables{levels: levels, linear: linear, onSlice: map[int][]frameIndex{}}
	d.slice.X, d.slice.Y, _ = atlas.Size()
	for i, clip := range atlas.Clips {
		x, y, texels := cmp.Or(clip.TexelSize.X, 1), cmp.Or(clip.TexelSize.Y, 1), clip.Texels()
		pivot := clip.InTexels(clip.Pivot)
		c := drawable{
			model: &clip, frames: make([]drawableFrame, len(clip.Frames)), texelX: float32(x), texelY: float32(y),
			fields: fieldsOf(atlas, &clip), canvas: texels, pivotX: float32(pivot.X), pivotY: float32(pivot.Y),
		}
		if clip.Blend == atlasformat.BlendAdditive {
			c.additive = 1
		}
		if linear {
			c.stops = float32(math.Log2(max(clip.Peak, 1)))
		}
		d.clips, d.missing = append(d.clips, c), append(d.missing, len(clip.Frames))
		for n, frame := range clip.Frames {
			d.onSlice[frame.Layer] = append(d.onSlice[frame.Layer], frameIndex{i, n})
		}
	}
	return d
}

// add fills in the frames on a prepared layer, and keeps none of its pixels.
func (d *drawables) add(layer *loader.Layer) {
	top := min(max(len(layer.Mipmaps), len(layer.Blocks)-1), d.levels-1)
	for _, at := range d.onSlice[layer.Index] {
		clip := &d.clips[at.clip]
		frame := clip.model.Frames[at.frame]
		clip.frames[at.frame] = drawableFrame{
			placement: place(clip.model, frame, min(texel.TopLevel(frame.Stored(), d.slice), top)),
			outlines: [2]outline{
				outlineOf(layer, clip.model, frame, atlasformat.BlendAlpha), outlineOf(layer, clip.model, frame, atlasformat.BlendAdditive),
			},
		}
		if d.linear && !layer.Prepared.Linear {
			clip.converted = true
			clip.frames[at.frame].placement[3] |= 1 << convertShift
		}
		if clip.model.Filter == atlasformat.FilterNearest || fadesAtAnEdge(layer, frame, clip.canvas) {
			clip.sampling = fullSampling
		}
		d.missing[at.clip]--
	}
}

// fadesAtAnEdge reports whether a frame shows anything along a trimmed edge. If not,
// holding its last texel is as good as fading it out.
func fadesAtAnEdge(layer *loader.Layer, frame atlasformat.Frame, canvas image.Point) bool {
	placed, visible := frame.Placed(), layer.Bounds(frame, atlasformat.BlendAlpha)
	if layer.Blocks != nil { // a block may tint the clear texels beside the art
		visible = placed
	}
	return !visible.Empty() && !visible.Inset(-1).Intersect(image.Rectangle{Max: canvas}).In(placed)
}

// whole returns the clips that have all their images.
func (d *drawables) whole() (clips []drawable) {
	for i, clip := range d.clips {
		if d.missing[i] == 0 {
			clips = append(clips, clip)
		}
	}
	return clips
}
