package ebitenvfx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// cutter takes an atlas apart, one layer at a time.
type cutter struct {
	atlas *loader.Atlas
	clips []Clip // whose frames have only their art
	arts  []*art
	known map[source]*art
	room  int64 // the bytes that art may still take
}

type frameIndex struct{ clip, frame int }

// cutOut cuts up an atlas. It leaves out the clips that lack an image.
func cutOut(ctx context.Context, loaded *loader.Atlas) (*cutter, error) {
	atlas, err := prepare(loaded)
	if err != nil {
		return nil, err
	}
	// Frames may overlap, and so come to far more than their pages.
	c := &cutter{atlas: atlas, known: map[source]*art{}, room: max(atlasformat.Limits{}.WithDefaults().TextureBytes, 4*atlas.TextureBytes())}
	onLayer := map[int][]frameIndex{}
	for i, model := range atlas.Clips {
		if canvas := model.Texels(); max(canvas.X, canvas.Y) > mostCanvas {
			return nil, fmt.Errorf("atlas %q: clip %q has a canvas of %dx%d texels, past the limit of %d a side; make it smaller",
				atlas.Category, model.ID, canvas.X, canvas.Y, mostCanvas)
		}
		c.clips = append(c.clips, newClip(&model))
		for n, frame := range model.Frames {
			onLayer[frame.Layer] = append(onLayer[frame.Layer], frameIndex{i, n})
		}
	}
	err = eachLayer(ctx, atlas, func(layer *loader.Layer) error { return c.cutLayer(layer, onLayer[layer.Index]) })
	c.clips = slices.DeleteFunc(c.clips, func(clip Clip) bool {
		return slices.ContainsFunc(clip.frames, func(f frame) bool { return f.art == nil })
	})
	return c, err
}

// prepare returns the atlas with premultiplied sRGB pixels and their mipmaps.
func prepare(loaded *loader.Atlas) (*loader.Atlas, error) {
	switch {
	case loaded == nil:
		return nil, errors.New("the loaded atlas is nil; check the error from loader.Load, or whether loader.Watch has ended")
	case loaded.Codec != "":
		return nil, fmt.Errorf("atlas %q was loaded in %s, and Ebitengine draws no compressed images; "+
			"load it without loader.Codecs, which takes its PNG pages", loaded.Category, loaded.Codec)
	case slices.ContainsFunc(loaded.Layers, func(l loader.Layer) bool { return l.Prepared != nil && l.Prepared.Linear }):
		return nil, fmt.Errorf("atlas %q was prepared with Linear, and Ebitengine blends in sRGB; "+
			"give loader.Prepare a Preparation without that", loaded.Category)
	}
	return loaded.Prepare(loader.Preparation{Mipmaps: true})
}

// eachLayer visits the layers that have pixels, and then those that come page by page.
func eachLayer(ctx context.Context, atlas *loader.Atlas, visit func(*loader.Layer) error) error {
	for i := range atlas.Layers {
		if layer := &atlas.Layers[i]; layer.Loaded() {
			if err := cmp.Or(ctx.Err(), visit(layer)); err != nil {
				return err
			}
		}
	}
	fetching, cancel := context.WithCancel(ctx)
	defer cancel()
	for fetched := range atlas.Fetch(fetching) {
		if fetched.Err != nil {
			return fetched.Err
		}
		if err := visit(fetched.Layer); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// cutLayer measures all of a layer's art before it takes memory for any.
func (c *cutter) cutLayer(layer *loader.Layer, frames []frameIndex) error {
	first := len(c.arts)
	for _, at := range frames {
		model, cut := c.clips[at.clip].model, &c.clips[at.clip].frames[at.frame]
		cut.placed = c.place(c.atlas, layer, model.Frames[at.frame], model.Texels(), transparent)
		if size := cut.art.size; max(size.X, size.Y) > sheetSide {
			return fmt.Errorf("atlas %q: clip %q: frame %d needs %dx%d texels, past the limit of %d a side; "+
				"make it smaller, as vfx-workbench compact --scale does", c.atlas.Category, model.ID, at.frame, size.X, size.Y, sheetSide)
		}
		if moving := c.atlas.MotionBounds(model, at.frame); !moving.Empty() {
			field, vectors := model.Motion.Fields[at.frame].Frame, c.atlas.Motion
			page := &vectors.Layers[slices.IndexFunc(vectors.Layers, func(l loader.Layer) bool { return l.Index == field.Layer })]
			cut.field, cut.moving = c.place(vectors, page, field, atlasformat.MotionCanvas(model.Texels()), motionless), boxOf(moving)
		}
		if c.room < 0 {
			return fmt.Errorf("atlas %q: the frames on %s overlap so much that they would not fit in memory one by one; "+
				"load fewer clips with loader.Only", c.atlas.Category, layer.File)
		}
	}
	for _, a := range c.arts[first:] {
		a.copyOut()
	}
	return nil
}

func (c *cutter) place(atlas *loader.Atlas, layer *loader.Layer, f atlasformat.Frame, canvas image.Point, empty byte) placed {
	from, offset := source{f, texel.Trimmed(f.Placed(), canvas), empty}, f.Placed().Min
	from.frame.OffsetX, from.frame.OffsetY = 0, 0
	if c.known[from] == nil {
		var slice image.Point
		slice.X, slice.Y, _ = atlas.Size()
		a := measure(from, layer, slice)
		c.known[from], c.arts, c.room = a, append(c.arts, a), c.room-4*int64(a.size.X)*int64(a.size.Y)
	}
	return placed{c.known[from], offset}
}
