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
func drawSheet(ctx context.Context, d draft, progress parallel.Meter) (draft, error) {
	l, tiles := &d.layer, d.tiler()
	d.sheet = texel.NewImage(l.GridCols*l.TileSize, l.GridRows*l.TileSize)
	done := progress.Counter(len(d.reel.Frames))
	return d, parallel.Each(ctx, len(d.reel.Frames), func(i int) error {
		defer done()
		return tiles.draw(ctx, d.sheet, gridOf(l).Cell(d.sheet, i).Min, d.reel.Frames[i])
	})
}

// tiler draws the frames of a reel at the size of a layer's tile.
type tiler struct {
	reel   reel.Reel
	tile   int
	scaler resample.Scaler
}

func (d *draft) tiler() tiler {
	l := &d.layer
	nearest, premultiplied := l.Filter == atlasformat.FilterNearest, l.Alpha == atlasformat.Premultiplied
	return tiler{d.reel, l.TileSize, resample.NewScaler(d.reel.Square().Size(), image.Pt(l.TileSize, l.TileSize), nearest, premultiplied)}
}

func (t tiler) draw(ctx context.Context, dst texel.Image, cell image.Point, frame reel.Frame) error {
	m, part, err := frame.Load(ctx)
	if err != nil {
		return err
	}
	square, shift := t.reel.Square(), t.reel.Shift(part)
	origin, kept := square.Min.Sub(shift), part.Intersect(t.reel.Kept.Sub(shift))
	if square.Dx() == t.tile {
		dst.Copy(kept.Sub(origin).Add(cell), m, kept.Min)
	} else if t.reel.Peak != nil {
		t.scaler.DrawLight(dst, cell, m, kept, origin, t.reel.Peak)
	} else {
		t.scaler.Draw(dst, cell, m, kept, origin)
	}
	return nil
}
