package compact

import (
	"context"
	"errors"
	"image"
	"math"
	"sort"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/loader"
)

// scaleSteps is how many scales are tried: the multiples of 1/scaleSteps.
const scaleSteps = 64

// trials finds how far one clip can shrink, by shrinking it. It remembers each result.
type trials struct {
	frame.Clip
	options Options
	known   map[trial]quality.DB
	largest image.Point // the canvas that it may not pass
}

type trial struct {
	texels image.Point
	codec  atlasformat.Codec
}

// at returns the canvas at one of the scales that are tried.
func (t *trials) at(step int) image.Point {
	if texels := texelsAt(t.Clip.Clip, float64(step)/scaleSteps); area(texels) < area(t.largest) {
		return texels
	}
	return t.largest
}

// fitPages lowers the largest canvas until every frame fits a page. A clip that
// cannot be made to is left for the layout to refuse.
func (t *trials) fitPages(ctx context.Context) (err error) {
	overflows := func(step int) bool {
		texels, room := t.at(step), t.options.room()
		if err != nil || texels.X <= room.X && texels.Y <= room.Y {
			return false
		}
		var atlas *loader.Atlas
		if atlas, err = t.shrunk(ctx, texels); err != nil {
			return false
		}
		_, _, refusal := cutPieces(ctx, atlas, t.options)
		return errors.As(refusal, new(noRoomError))
	}
	if overflows(scaleSteps) {
		t.largest = t.at(max(sort.Search(scaleSteps-1, func(i int) bool { return overflows(i + 1) }), 1))
	}
	return err
}

// smallest returns the least canvas on which the clip reaches a quality, or else its largest.
func (t *trials) smallest(ctx context.Context, target quality.DB, progress parallel.Meter) (_ image.Point, err error) {
	left := 1.0
	reaches := func(step int, codec atlasformat.Codec, margin quality.DB) bool {
		var q quality.DB
		if err == nil {
			q, err = t.measure(ctx, trial{t.at(step), codec})
		}
		left *= 0.85 // the number of trials is not known ahead
		progress(1 - left)
		return err != nil || q >= target+margin
	}
	switch target {
	case 0:
		return t.at(1), nil
	case quality.Equal:
		return t.largest, nil
	}
	// PNG is quick to try, and a codec does no better.
	low := 1 + sort.Search(scaleSteps-1, func(i int) bool { return reaches(i+1, "", 0) })
	codec := t.options.judged()
	if codec == "" {
		return t.at(low), err
	}
	// On the real page a frame has other neighbours, or shares another clip's texels.
	const margin = 0.05
	inCodec := func(step int) bool { return reaches(step, codec, margin) }
	// From here on low fails, and high passes or is the last. Earlier searches narrow that.
	low, high := low-1, scaleSteps
	for step := low + 1; step < high; step++ {
		if q, ok := t.known[trial{t.at(step), codec}]; ok && q >= target+margin {
			high = step
		} else if ok {
			low = step
		}
	}
	for stride := 1; low+stride < high; stride *= 2 { // it is seldom far
		if inCodec(low + stride) {
			high = low + stride
		} else if low += stride; stride == 4 && high == scaleSteps && !inCodec(high) {
			return t.largest, err
		}
	}
	step := low + 1 + sort.Search(high-low-1, func(i int) bool { return inCodec(low + 1 + i) })
	return t.at(step), err
}

func (t *trials) shrunk(ctx context.Context, texels image.Point) (*loader.Atlas, error) {
	return shrink(ctx, t.Atlas, []atlasformat.Clip{*t.Clip.Clip}, []image.Point{texels}, t.options.Linear)
}

// measure judges a scale by itself as [quality.Comparison.Stacked] does. What a codec
// does to faint art it does at any scale, so there the plain measure serves.
func (t *trials) measure(ctx context.Context, try trial) (quality.DB, error) {
	if q, ok := t.known[try]; ok {
		return q, nil
	}
	atlas, err := t.shrunk(ctx, try.texels)
	if err == nil && try.codec != "" {
		atlas, err = throughCodec(ctx, atlas, try.codec, t.options)
	}
	if err != nil {
		return 0, err
	}
	c, err := quality.Measure(ctx, t.Clip, frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}, t.options.Linear)
	if err != nil {
		return 0, err
	}
	t.known[try] = c.Quality
	if try.codec == "" {
		t.known[try] = c.Stacked()
	}
	return t.known[try], nil
}

// throughCodec returns an atlas as it would be drawn from that codec. Its blocks
// hold what those of the real pages would, so where they lie does not matter.
func throughCodec(ctx context.Context, atlas *loader.Atlas, codec atlasformat.Codec, o Options) (*loader.Atlas, error) {
	o.MaxSize = image.Pt(math.MaxInt32, math.MaxInt32)
	pieces, uses, err := cutPieces(ctx, atlas, o)
	if err != nil {
		return nil, err
	}
	l := layout{paging: paging{pieces, shelve(pieces, o.block()), 1}, clips: withFrames(atlas.Clips, uses)}
	prepared, err := l.prepare(0, l.drawPage(0), loader.Preparation{Linear: o.Linear})
	if err != nil {
		return nil, err
	}
	page := &prepared.Layers[0]
	data, err := blocks.Encode(ctx, codec, frame.ImageOf(page), blocks.Options{Linear: o.Linear})
	prepared.Codec, page.Pixels, page.Blocks = codec, nil, [][]byte{data}
	if err != nil {
		return nil, err
	}
	return quality.Expand(ctx, prepared)
}

// shelve lays pieces out in rows on one page, and returns its size.
func shelve(pieces []*piece, block int) (size image.Point) {
	const width = 2048
	var at image.Point
	for _, p := range pieces {
		cell := roundUp(p.size(), block)
		if at.X > 0 && at.X+cell.X > width {
			at = image.Pt(0, size.Y)
		}
		p.at, size = at, maxPoint(size, at.Add(cell))
		at.X += cell.X
	}
	return size
}
