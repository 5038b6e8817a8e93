package ebitenvfx

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A cutout is the part of a canvas that a frame or a field of vectors shows, upright, with a
// rim of one empty texel wherever the canvas goes on. A lookup that is held within it therefore
// fades out past a trimmed edge, and keeps the last texel at the canvas's edge.
type cutout struct {
	*piece
	offset image.Point // of the piece on the canvas
}

// The bytes of an empty texel.
const (
	transparent = 0
	motionless  = 128
)

// cutFrame is a frame of a clip. Its rectangles are in texels of the canvas.
type cutFrame struct {
	art, field cutout // the field has no piece if nothing moves
	visible    [blends]image.Rectangle
	moving     image.Rectangle
}

type cutClip struct {
	model  *atlasformat.Clip
	frames []cutFrame
}

// cutter takes an atlas apart, one layer at a time.
type cutter struct {
	clips  []cutClip
	pieces []*piece
	known  map[source]*piece
	room   int64 // the bytes that pieces may still take
}

// source is what a piece was cut from. Frames that differ only in their place on a canvas share one.
type source struct {
	frame atlasformat.Frame // with its offset counted from the piece's corner
	size  image.Point
	empty byte
}

type frameIndex struct{ clip, frame int }

// cutOut cuts up a prepared atlas. It leaves out the clips that lack an image.
func cutOut(atlas *loader.Atlas) (*cutter, error) {
	// Frames may overlap, and so come to far more than their pages.
	c := &cutter{known: map[source]*piece{}, room: max(atlasformat.Limits{}.WithDefaults().TextureBytes, 2*atlas.TextureBytes())}
	onLayer := map[int][]frameIndex{}
	for i, model := range atlas.Clips {
		if canvas := model.Texels(); max(canvas.X, canvas.Y) > math.MaxUint16 {
			return nil, fmt.Errorf("atlas %q: clip %q has a canvas of %dx%d texels, past the limit of %d a side; make it smaller",
				atlas.Category, model.ID, canvas.X, canvas.Y, math.MaxUint16)
		}
		c.clips = append(c.clips, cutClip{&model, make([]cutFrame, len(model.Frames))})
		for n, frame := range model.Frames {
			onLayer[frame.Layer] = append(onLayer[frame.Layer], frameIndex{i, n})
		}
	}
	err := eachLayer(atlas, func(layer *loader.Layer) error {
		return c.cutLayer(atlas, layer, onLayer[layer.Index])
	})
	c.dropIncomplete()
	return c, err
}

// eachLayer visits the layers that have pixels, and then those that come page by page.
func eachLayer(atlas *loader.Atlas, visit func(*loader.Layer) error) error {
	for i := range atlas.Layers {
		if layer := &atlas.Layers[i]; layer.Loaded() {
			if err := visit(layer); err != nil {
				return err
			}
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for fetched := range atlas.Fetch(ctx) {
		if fetched.Err != nil {
			return fetched.Err
		}
		if err := visit(fetched.Layer); err != nil {
			return err
		}
	}
	return nil
}

// cutLayer measures all of a layer's pieces before it takes memory for any.
func (c *cutter) cutLayer(atlas *loader.Atlas, layer *loader.Layer, frames []frameIndex) error {
	first := len(c.pieces)
	for _, at := range frames {
		model, cut := c.clips[at.clip].model, &c.clips[at.clip].frames[at.frame]
		frame := model.Frames[at.frame]
		cut.visible[alpha] = layer.Bounds(frame, atlasformat.BlendAlpha)
		cut.visible[additive] = layer.Bounds(frame, atlasformat.BlendAdditive)
		cut.art = c.measure(layer, frame, cut.visible[alpha], model.Texels(), transparent)
		if size := cut.art.size; max(size.X, size.Y) > sheetSide {
			return fmt.Errorf("atlas %q: clip %q: frame %d needs %dx%d texels, past the limit of %d a side; "+
				"make it smaller, as vfx-workbench compact --scale does", atlas.Category, model.ID, at.frame, size.X, size.Y, sheetSide)
		}
		if cut.moving = atlas.MotionBounds(model, at.frame); !cut.moving.Empty() {
			field := model.Motion.Fields[at.frame].Frame
			moving := image.Rectangle{Min: cut.moving.Min.Div(atlasformat.MotionScale), Max: atlasformat.MotionCanvas(cut.moving.Max)}
			canvas := atlasformat.MotionCanvas(model.Texels())
			cut.field = c.measure(layerAt(atlas.Motion, field.Layer), field, moving, canvas, motionless)
		}
	}
	if c.room < 0 {
		return fmt.Errorf("atlas %q: the frames on %s overlap so much that they would not fit in memory one by one; "+
			"load fewer clips with loader.Only", atlas.Category, layer.File)
	}
	for _, p := range c.pieces[first:] {
		p.copyOut()
	}
	return nil
}

func layerAt(atlas *loader.Atlas, index int) *loader.Layer {
	for i := range atlas.Layers {
		if atlas.Layers[i].Index == index {
			return &atlas.Layers[i]
		}
	}
	return nil
}

// measure returns the cutout around the visible part of a frame. A new piece has no pixels yet.
func (c *cutter) measure(layer *loader.Layer, frame atlasformat.Frame, visible image.Rectangle, canvas image.Point, empty byte) cutout {
	box := visible.Inset(-1).Intersect(image.Rectangle{Max: canvas})
	frame.OffsetX, frame.OffsetY = frame.OffsetX-box.Min.X, frame.OffsetY-box.Min.Y
	if visible.Empty() { // all blank frames are one empty texel
		frame, box = atlasformat.Frame{}, image.Rect(0, 0, 1, 1)
	}
	from := source{frame, box.Size(), empty}
	if c.known[from] == nil {
		c.known[from] = &piece{source: from, layer: layer}
		c.pieces, c.room = append(c.pieces, c.known[from]), c.room-4*int64(box.Dx())*int64(box.Dy())
	}
	return cutout{c.known[from], box.Min}
}

// copyOut gives the piece its pixels, and lets go of its layer.
func (p *piece) copyOut() {
	p.pixels = bytes.Repeat([]byte{p.empty}, 4*p.size.X*p.size.Y)
	width, _ := p.layer.Size()
	stored := func(x, y int) int {
		at := p.frame.StoredAt(image.Pt(x, y))
		return 4 * (at.Y*width + at.X)
	}
	part, step := p.frame.Placed().Intersect(image.Rectangle{Max: p.size}), stored(1, 0)-stored(0, 0)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row, from := p.pixels[4*(y*p.size.X+part.Min.X):][:4*part.Dx()], stored(part.Min.X, y)
		if step == 4 {
			copy(row, p.layer.Pixels[from:])
			continue
		}
		for to := 0; to < len(row); to, from = to+4, from+step {
			copy(row[to:to+4], p.layer.Pixels[from:])
		}
	}
	p.layer = nil
}

func (c *cutter) dropIncomplete() {
	c.clips = slices.DeleteFunc(c.clips, func(clip cutClip) bool {
		return slices.ContainsFunc(clip.frames, func(f cutFrame) bool { return f.art.piece == nil })
	})
}
