package ebitenvfx

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// Clip is an animation of an [Atlas]. It holds no playing state, so one serves any number of
// effects. It follows its id through [Atlas.Replace]. While the atlas has no such id it draws
// nothing and is done, as a nil or zero Clip is.
type Clip struct {
	model         *atlasformat.Clip
	frames        []frame
	corner, texel vec // the canvas's top left from the pivot, and one texel, in pixels
	canvas        vec // its size in texels
	blend         int
	nearest       bool
}

// Model returns the clip's size, timing and anchors as they are now, or nil if the clip is
// gone. It shares its frames with the loaded atlas, and must not be changed.
func (c *Clip) Model() *atlasformat.Clip {
	if c == nil {
		return nil
	}
	return c.model
}

// Done reports whether an effect drawn with these options can be dropped: it is a oneshot that
// has played to its end, or its clip is gone. A finished oneshot that is still drawn shows its
// last frame. Other clips are never done, even at a Progress of 1. The options may be nil.
func (c *Clip) Done(options *DrawOptions) bool { return sample(c.Model(), orDefault(options)).Done }

// Anchor returns where one of the clip's anchors lands when the clip is drawn with geoM.
// It reports false if the clip is gone, or has no place for that name.
func (c *Clip) Anchor(name string, geoM ebiten.GeoM) (x, y float64, ok bool) {
	model := c.Model()
	if model == nil {
		return 0, 0, false
	}
	at, ok := model.Anchor(name)
	if !ok {
		return 0, 0, false
	}
	x, y = geoM.Apply(at.X-model.Pivot.X, at.Y-model.Pivot.Y)
	return x, y, true
}

func sample(model *atlasformat.Clip, o *DrawOptions) sampler.Sample {
	param := o.Param
	switch {
	case o.Progress == 0:
	case o.CrossFade && model != nil && model.LoopMode == atlasformat.Parameterized:
		param = sprite.ParamAt(model, o.Progress)
	default:
		return sampler.AtProgress(model, o.Progress)
	}
	if o.CrossFade {
		return sampler.CrossFaded(model, o.Age, param)
	}
	return sampler.At(model, o.Age, param)
}

// frame is one of a clip's frames, in the form that vertices are made from.
type frame struct {
	placed
	field  placed // with no art if nothing moves
	moving box
	record image.Point // its place on the index sheet
	next   *frame
	held   *holding
	views  []view // for each level that may be drawn
	canvas vec
	crisp  float32 // 1 under the nearest filter
}

// placed is art at its offset on a canvas.
type placed struct {
	art    *art
	offset image.Point
}

// view is a level of a frame: where the canvas's top left lies on the sheet, and what shows of the canvas.
type view struct {
	origin       vec
	alone, pairs [blends]box // by itself, and blended with the next level
}

func newClip(model *atlasformat.Clip) Clip {
	first := model.Quad(atlasformat.Frame{W: 1, H: 1}, 1, 1)
	c := Clip{
		model: model, frames: make([]frame, len(model.Frames)), canvas: vecOf(model.Texels()), nearest: model.Filter == atlasformat.FilterNearest,
		corner: vec{float32(first[0].X), float32(first[0].Y)},
		texel:  vec{float32(first[3].X - first[0].X), float32(first[3].Y - first[0].Y)},
	}
	if model.Blend == atlasformat.BlendAdditive {
		c.blend = additive
	}
	return c
}

func (c *Clip) topLevel(f *frame) int {
	if c.nearest {
		return 0
	}
	return len(f.art.levels) - 1
}

// settle finishes the frames, once their art has its place.
func (c *Clip) settle(held *holding) {
	for i := range c.frames {
		f := &c.frames[i]
		f.next, f.held, f.canvas = &c.frames[(i+1)%len(c.frames)], held, c.canvas
		if c.nearest {
			f.crisp = 1
		}
		levels := f.art.levels[:c.topLevel(f)+1]
		for n, l := range levels {
			at, corner, step := vecOf(f.art.at.Add(l.cutout.Min)), vecOf(f.offset.Add(l.corner)), float32(int(1)<<n)
			v := view{origin: vec{at.x - corner.x/step, at.y - corner.y/step}}
			for blend, visible := range l.visible {
				v.alone[blend] = visible.moved(vecOf(f.offset)).within(c.canvas)
				v.pairs[blend] = visible.union(levels[min(n+1, len(levels)-1)].visible[blend]).moved(vecOf(f.offset)).within(c.canvas)
			}
			f.views = append(f.views, v)
		}
	}
}
