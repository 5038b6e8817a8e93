package bake

import (
	"context"
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// drawingShare is the percentage of a bake that comes before encoding.
const drawingShare = 20

// encode is the stage that draws every frame into its cell, and makes the sheet
// a PNG. It calls advance with its percentage, one call at a time.
func encode(ctx context.Context, d draft, advance func(percent int)) (draft, error) {
	l, square := &d.layer, d.reel.Square()
	sheet := texel.NewImage(l.GridCols*l.TileSize, l.GridRows*l.TileSize)
	scaler := newScaler(square.Dx(), l.TileSize, l.Filter == atlasformat.FilterNearest, l.Alpha == atlasformat.Premultiplied)
	var mu sync.Mutex
	drawn := 0
	err := d.reel.Each(ctx, func(i int, m art.Image, r image.Rectangle, shift image.Point) {
		cell, origin := gridOf(l).Cell(sheet, i).Min, square.Min.Sub(shift)
		if r = r.Intersect(d.reel.Kept.Sub(shift)); square.Dx() == l.TileSize {
			sheet.Copy(r.Sub(origin).Add(cell), m, r.Min)
		} else {
			scaler.draw(sheet, cell, m, r, origin)
		}
		mu.Lock()
		defer mu.Unlock()
		drawn++
		advance(drawingShare * drawn / len(d.reel.Frames))
	})
	if err != nil {
		return d, err
	}
	options := pngenc.Options{Progress: func(rows int) { advance(drawingShare + (100-drawingShare)*rows/sheet.Height) }}
	if d.preview {
		options.Effort = pngenc.Fastest
	} else if d.record.Smallest {
		options.Effort = pngenc.Smallest
	}
	d.png, err = pngenc.Encode(ctx, sheet.Pix, sheet.Width, sheet.Height, options)
	if size := int64(len(d.png)); size > limits.FileBytes {
		return d, advice.Errorf("%s would be %s, and loading allows %s; give %s %d or less",
			imageName(d.Category, d.ID), bytesize.Format(size), bytesize.Format(limits.FileBytes), setting.Tile, powerOfTwo(l.TileSize/2))
	}
	return d, err
}
