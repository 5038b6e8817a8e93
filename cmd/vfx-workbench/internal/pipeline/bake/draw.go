package bake

import (
	"context"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// drawSheet is the stage that draws every frame into its cell.
func (d *draft) drawSheet(ctx context.Context, progress parallel.Meter) error {
	l := &d.layer
	nearest, premultiplied := l.Filter == atlasformat.FilterNearest, l.Alpha == atlasformat.Premultiplied
	d.scaler = resample.NewScaler(d.reel.Square().Size(), image.Pt(l.TileSize, l.TileSize), nearest, premultiplied)
	d.sheet = texel.NewImage(l.GridCols*l.TileSize, l.GridRows*l.TileSize)
	done := progress.Counter(len(d.reel.Frames))
	return parallel.Each(ctx, len(d.reel.Frames), func(i int) error {
		defer done()
		return d.drawTile(ctx, d.sheet, gridOf(l).Cell(d.sheet, i).Min, d.reel.Frames[i])
	})
}

// drawTile draws a frame of the reel at the size of the layer's tile.
func (d *draft) drawTile(ctx context.Context, dst texel.Image, cell image.Point, frame reel.Frame) error {
	m, part, err := frame.Load(ctx)
	if err != nil {
		return err
	}
	square, shift := d.reel.Square(), d.reel.Shift(part)
	origin, kept := square.Min.Sub(shift), part.Intersect(d.reel.Kept.Sub(shift))
	if square.Dx() == d.layer.TileSize {
		dst.Copy(kept.Sub(origin).Add(cell), m, kept.Min)
	} else if d.reel.Peak != nil {
		d.scaler.DrawLight(dst, cell, m, kept, origin, d.reel.Peak)
	} else {
		d.scaler.Draw(dst, cell, m, kept, origin)
	}
	return nil
}
