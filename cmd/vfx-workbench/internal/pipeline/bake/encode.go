package bake

import (
	"context"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
)

// encode is the stage that makes the sheet a PNG, and the vectors too if there are any.
func encode(ctx context.Context, d draft, progress parallel.Meter) (_ draft, err error) {
	options := d.record.Effort()
	if d.layer.HasMotion() {
		if d.vectorsPNG, err = pngenc.Encode(ctx, d.vectors.Pix, d.vectors.Width, d.vectors.Height, options); err != nil {
			return d, err
		}
	}
	options.Progress = func(rows int) { progress(float64(rows) / float64(d.sheet.Height)) }
	d.png, err = pngenc.Encode(ctx, d.sheet.Pix, d.sheet.Width, d.sheet.Height, options)
	if size := int64(len(d.png)); size > limits.FileBytes {
		return d, advice.Errorf("%s would be %s, and loading allows %s; give %s %d or less",
			d.Category+"/"+d.ID+provenance.Frames.Suffix(), bytesize.Format(size), bytesize.Format(limits.FileBytes), setting.Tile, powerOfTwo(d.layer.TileSize/2))
	}
	return d, err
}
