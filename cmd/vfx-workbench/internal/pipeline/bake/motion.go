package bake

import (
	"context"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/motion"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// mostMoments is how many of the frames dropped between two others their vectors are fitted
// to. More would take longer, and tell nothing new about a straight path.
const mostMoments = 7

// planMotion makes room for the vectors, so that the layout counts their memory.
func (d *draft) planMotion() error {
	d.layer.MotionRange = 0
	if !d.record.Motion {
		return nil
	}
	d.layer.MotionRange = motion.Range(nil)
	if d.layer.TileSize > motion.LargestSide {
		return advice.Errorf("the frames of %s are %d px, and %s takes at most %d; give %s %[4]d or less",
			d.ID, d.layer.TileSize, setting.Motion, motion.LargestSide, setting.Tile)
	}
	return nil
}

// findMotion is the stage that finds the vectors from each frame of the sheet to the next.
func (d *draft) findMotion(ctx context.Context, progress parallel.Meter) error {
	l := &d.layer
	fields, err := motion.Clip{
		Frames: l.FrameCount, Wraps: d.record.Wraps, PixelArt: l.Filter == atlasformat.FilterNearest,
		Frame: func(i int) texel.Image {
			tile := texel.NewImage(l.TileSize, l.TileSize)
			tile.Copy(tile.RGBA().Rect, d.sheet, gridOf(l).Cell(d.sheet, i).Min)
			return d.reel.AsDrawn(tile)
		},
		Between: func(ctx context.Context, i int) ([]motion.Moment, error) {
			// A frameCount that the artist set moves the seam, and nothing was dropped there.
			if count := len(d.reel.Frames); i >= count || i == l.FrameCount-1 && l.FrameCount != count {
				return nil, nil
			}
			return d.moments(ctx, d.reel.Frames[i])
		},
		Found: progress.Counter(l.FrameCount),
	}.Find(ctx)
	if err != nil {
		return err
	}
	side := atlasformat.MotionCanvas(image.Pt(l.TileSize, 0)).X
	l.MotionRange, d.vectors = motion.Range(fields), motion.NewImage(l.GridCols*side, l.GridRows*side)
	for i, field := range fields {
		field.Store(d.vectors, gridOf(l).Cell(d.vectors, i), l.MotionRange)
	}
	if texel.Moving(d.vectors, d.vectors.RGBA().Rect).Empty() {
		d.notices.add("no motion vectors would look better than a cross-fade here, so they are all zero; %s=false saves their memory", setting.Motion)
	}
	return nil
}

// moments draws some of the frames that were dropped after one, evenly spread.
func (d *draft) moments(ctx context.Context, kept reel.Frame) (moments []motion.Moment, err error) {
	mixes, count := kept.DroppedMixes(), min(len(kept.Dropped), mostMoments)
	for n := range count {
		i := (n+1)*(len(mixes)+1)/(count+1) - 1
		tile := texel.NewImage(d.layer.TileSize, d.layer.TileSize)
		if err := d.drawTile(ctx, tile, image.Point{}, kept.Dropped[i]); err != nil {
			return nil, err
		}
		moments = append(moments, motion.Moment{T: float32(mixes[i]), Picture: d.reel.AsDrawn(tile)})
	}
	return moments, nil
}
