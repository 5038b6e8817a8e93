package render

import (
	"cmp"
	"context"
	"image"
	"image/draw"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// contact lays every frame out in playing order, row by row, on a grid that is
// as near to square as can be and has no gutters.
func (c *Camera) contact(ctx context.Context) (*image.NRGBA, error) {
	n, w, h := len(c.clip.Frames), c.target.Width, c.target.Height
	grid := grid.Squarest(n)
	cols, rows := grid.Cols, grid.Rows
	if err := c.checkRoom(cols * rows); err != nil {
		return nil, err
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, cols*w, rows*h))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(c.background), image.Point{}, draw.Src)
	for i := range n {
		frame, err := c.Shot(timeline.At(c.clip, float64(i)))
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		for y := range h {
			copy(sheet.Pix[sheet.PixOffset(i%cols*w, i/cols*h+y):], frame.Pix[y*frame.Stride:][:frame.Stride])
		}
	}
	return sheet, nil
}
