package bake

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
)

// encode is the stage that makes the sheet a PNG, and the vectors too if there are any.
func (d *draft) encode(ctx context.Context, progress parallel.Meter) error {
	options := d.record.Effort()
	if d.layer.HasMotion() {
		png, err := pngenc.Encode(ctx, d.vectors.Pix, d.vectors.Width, d.vectors.Height, options)
		if err != nil {
			return err
		}
		d.pictures = []picture{{provenance.Vectors, png, provenance.PixelDigest(d.vectors)}}
		d.record.Paired = d.layer.FrameCount
	}
	options.Progress = func(rows int) { progress(float64(rows) / float64(d.sheet.Height)) }
	png, err := pngenc.Encode(ctx, d.sheet.Pix, d.sheet.Width, d.sheet.Height, options)
	if size := int64(len(png)); size > limits.FileBytes {
		return advice.Errorf("%s would be %s, and loading allows %s; give %s %d or less",
			d.Category+"/"+d.ID+provenance.Frames.Suffix(), bytesize.Format(size), bytesize.Format(limits.FileBytes), setting.Tile, powerOfTwo(d.layer.TileSize/2))
	}
	d.pictures = slices.Insert(d.pictures, 0, picture{provenance.Frames, png, provenance.PixelDigest(d.sheet)})
	return err
}
