package bake

import (
	"context"
	"fmt"
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// drawingShare is the percentage of a bake that comes before encoding.
const drawingShare = 20

// encode draws every frame into its cell, and returns the sheet as a PNG.
func (j *job) encode(ctx context.Context) ([]byte, error) {
	l, square := &j.layer, j.frames.square()
	sheet := texel.NewImage(l.GridCols*l.TileSize, l.GridRows*l.TileSize)
	scaler := newScaler(square.Dx(), l.TileSize, l.Filter == atlasformat.FilterNearest, l.Alpha == atlasformat.Premultiplied)
	var mu sync.Mutex
	drawn := 0
	err := j.frames.each(ctx, func(i int, m art.Image, r image.Rectangle, shift image.Point) {
		cell, origin := gridOf(l).Cell(sheet, i).Min, square.Min.Sub(shift)
		if r = r.Intersect(j.frames.kept.Sub(shift)); square.Dx() == l.TileSize {
			sheet.Copy(r.Sub(origin).Add(cell), m, r.Min)
		} else {
			scaler.draw(sheet, cell, m, r, origin)
		}
		mu.Lock()
		defer mu.Unlock()
		drawn++
		j.advance(drawingShare * drawn / j.frames.count)
	})
	if err != nil {
		return nil, err
	}
	options := pngenc.Options{Progress: func(rows int) { j.advance(drawingShare + (100-drawingShare)*rows/sheet.Height) }}
	if j.record.Smallest {
		options.Effort = pngenc.Smallest
	}
	png, err := pngenc.Encode(ctx, sheet.Pix, sheet.Width, sheet.Height, options)
	if size := int64(len(png)); size > limits.FileBytes {
		return nil, fmt.Errorf("%s would be %s, and loading allows %s; give --tile %d or less",
			imageName(j.Category, j.ID), assets.Bytes(size), assets.Bytes(limits.FileBytes), powerOfTwo(l.TileSize/2))
	}
	return png, err
}
