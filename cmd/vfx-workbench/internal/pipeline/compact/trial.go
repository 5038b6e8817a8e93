package compact

import (
	"context"
	"image"
	"math"
	"sort"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/loader"
)

// scaleSteps is how many scales are tried: the multiples of 1/scaleSteps.
const scaleSteps = 64

// trials finds how far one clip can shrink, by shrinking it. It remembers each result.
type trials struct {
	catalog.Clip
	options Options
	known   map[trial]quality.DB
}

type trial struct {
	texels image.Point
	codec  atlasformat.Codec
}

// smallest returns the least canvas on which the clip reaches a quality, or else its own.
func (t *trials) smallest(ctx context.Context, target quality.DB) (_ image.Point, err error) {
	at := func(step int) image.Point { return texelsAt(t.Clip.Clip, float64(step)/scaleSteps) }
	reaches := func(step int, codec atlasformat.Codec, margin quality.DB) bool {
		var q quality.DB
		if err == nil {
			q, err = t.measure(ctx, trial{at(step), codec})
		}
		return err != nil || q >= target+margin
	}
	// PNG is quick to try, and a codec does no better.
	low := 1 + sort.Search(scaleSteps-1, func(i int) bool { return reaches(i+1, "", 0) })
	// On the real page a frame has other neighbours, or shares another clip's texels.
	const margin = 0.05
	codec := t.options.judged()
	inCodec := func(step int) bool { return reaches(step, codec, margin) }
	if codec == "" || low == scaleSteps || inCodec(low) {
		return at(low), err
	}
	if !inCodec(scaleSteps) {
		return at(scaleSteps), err
	}
	high := low + 1
	for stride := 2; !inCodec(high); stride *= 2 { // it is seldom far
		low, high = high, min(high+stride, scaleSteps)
	}
	step := low + 1 + sort.Search(high-low-1, func(i int) bool { return inCodec(low + 1 + i) })
	return at(step), err
}

func (t *trials) measure(ctx context.Context, try trial) (quality.DB, error) {
	if q, ok := t.known[try]; ok {
		return q, nil
	}
	atlas, err := shrink(ctx, t.Atlas, []atlasformat.Clip{*t.Clip.Clip}, []image.Point{try.texels})
	if err == nil && try.codec != "" {
		atlas, err = throughCodec(ctx, atlas, try.codec, t.options)
	}
	if err != nil {
		return 0, err
	}
	q, err := quality.Measure(ctx, t.Clip, catalog.Clip{Clip: &atlas.Clips[0], Atlas: atlas})
	if err == nil {
		t.known[try] = q
	}
	return q, err
}

// throughCodec returns an atlas as it would be drawn from that codec. Its blocks
// hold what those of the real pages would, so where they lie does not matter.
func throughCodec(ctx context.Context, atlas *loader.Atlas, codec atlasformat.Codec, o Options) (*loader.Atlas, error) {
	o.MaxSize = image.Pt(math.MaxInt32, math.MaxInt32)
	pieces, uses, err := cutPieces(ctx, atlas, o)
	if err != nil {
		return nil, err
	}
	l := layout{pieces: pieces, size: shelve(pieces, o.block()), pages: 1, clips: withFrames(atlas.Clips, uses)}
	prepared, err := l.prepare(0, l.drawPage(0), loader.Preparation{Linear: o.Linear})
	if err != nil {
		return nil, err
	}
	page := &prepared.Layers[0]
	data, err := blocks.Encode(ctx, codec, catalog.ImageOf(page), blocks.Options{Linear: o.Linear})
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
