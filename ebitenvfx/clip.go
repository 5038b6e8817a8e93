package ebitenvfx

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// Clip is an animation of an [Atlas]. It holds no playing state, so one serves any number of
// effects. It follows its id through [Atlas.Replace]. While the atlas has no such id it draws
// nothing and is done, as a nil or zero Clip is.
type Clip struct {
	model         *atlasformat.Clip
	frames        []frame
	corner, texel vec // the canvas's top left from the pivot, and one texel, in pixels
	blend         int
	flags         float32 // nearestFlag or 0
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

func sample(model *atlasformat.Clip, options *DrawOptions) sampler.Sample {
	if options.Progress != 0 {
		return sampler.AtProgress(model, options.Progress)
	}
	return sampler.At(model, options.Age, options.Param)
}

// The blends that a frame has visible bounds for.
const (
	alpha = iota
	additive
	blends
)

// frame is one of a clip's frames, in the form that vertices are made from.
type frame struct {
	sheets           [slots]*sheet // of itself, its record, the next frame and any vectors
	at, size, offset vec           // of its cutout
	record           vec           // its place in the table, on that sheet
	reach            float32       // the vectors' range, negative if they play backward; 0 if nothing moves
	boxes            [samplings][blends]box
}

type vec struct{ x, y float32 }

func vecOf(p image.Point) vec { return vec{float32(p.X), float32(p.Y)} }

// box is what a sprite draws of its canvas, in texels. The zero value is nothing.
type box struct{ low, high vec }

// boxOf adds the half texel by which filtering spreads what is visible.
func boxOf(visible image.Rectangle, canvas image.Point) box {
	if visible.Empty() {
		return box{}
	}
	return box{
		vec{max(float32(visible.Min.X)-0.5, 0), max(float32(visible.Min.Y)-0.5, 0)},
		vec{min(float32(visible.Max.X)+0.5, float32(canvas.X)), min(float32(visible.Max.Y)+0.5, float32(canvas.Y))},
	}
}

// newClip writes the clip's records too.
func newClip(cut cutClip, t *table) Clip {
	model, first := cut.model, cut.model.Quad(atlasformat.Frame{W: 1, H: 1}, 1, 1)
	c := Clip{
		model: model, frames: make([]frame, len(cut.frames)),
		corner: vec{float32(first[0].X), float32(first[0].Y)},
		texel:  vec{float32(first[3].X - first[0].X), float32(first[3].Y - first[0].Y)},
	}
	if model.Blend == atlasformat.BlendAdditive {
		c.blend = additive
	}
	if model.Filter == atlasformat.FilterNearest {
		c.flags = nearestFlag
	}
	for i := range c.frames {
		f, this, next := &c.frames[i], &cut.frames[i], &cut.frames[(i+1)%len(cut.frames)]
		f.at, f.size, f.offset = vecOf(this.art.at), vecOf(this.art.size), vecOf(this.art.offset)
		f.record = vecOf(t.add(this.art, next.art, this.field))
		f.sheets = [slots]*sheet{this.art.sheet, t.piece.sheet, next.art.sheet}
		if this.field.piece != nil {
			f.sheets[3], f.reach = this.field.sheet, float32(model.Motion.Range)
			if model.Motion.Fields[i].Backward {
				f.reach = -f.reach
			}
		}
		for blend := range blends {
			both := this.visible[blend].Union(next.visible[blend])
			f.boxes[still][blend] = boxOf(this.visible[blend], model.Texels())
			f.boxes[fading][blend] = boxOf(both, model.Texels())
			f.boxes[moving][blend] = boxOf(both.Union(this.moving), model.Texels())
		}
	}
	return c
}
