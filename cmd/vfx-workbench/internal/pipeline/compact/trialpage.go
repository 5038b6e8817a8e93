package compact

import (
	"context"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A trial needs no tight layout. Its blocks hold what those of the real pages would, so where they lie does not matter.

// throughCodec returns an atlas as it would be drawn from a codec. With none, it has the texels that one would be given.
func throughCodec(ctx context.Context, atlas *loader.Atlas, codec atlasformat.Codec, o Options) (*loader.Atlas, error) {
	o.MaxSize = image.Pt(math.MaxInt32, math.MaxInt32)
	pieces, uses, err := cutPieces(ctx, atlas, o)
	if err != nil {
		return nil, err
	}
	l := layout{paging: paging{pieces, shelve(pieces, o.block()), 1}, clips: withFrames(atlas.Clips, uses)}
	prepared, err := l.prepare(0, l.drawPage(0), loader.Preparation{Linear: o.Linear})
	if err != nil || codec == "" {
		return prepared, err
	}
	page := &prepared.Layers[0]
	data, err := blocks.Encode(ctx, codec, frame.ImageOf(page), blocks.Options{Linear: o.Linear})
	if err != nil {
		return nil, err
	}
	prepared.Codec, page.Pixels, page.Blocks = codec, nil, [][]byte{data}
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
