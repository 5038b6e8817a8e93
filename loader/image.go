package loader

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func imageBudget(pixelBytes int64, o options, oversize chan struct{}) budget {
	// Even stored without compression at 16 bits, a PNG is no larger than this.
	expected := 2*min(pixelBytes, 1<<40) + 1<<20
	// Whatever sizes are claimed, all workers together hold little more than one file's limit.
	share := o.limits.FileBytes / 4 / int64(o.workers)
	return budget{most: o.limits.FileBytes, limit: "FileBytes", expected: min(expected, share), oversize: oversize}
}

// decode reads the layer's image. It takes memory only once the header has shown
// the size that was promised, and the file is long enough.
func (l *Layer) decode(ctx context.Context, f *file, formats pageFormats, b budget) error {
	format, size := formats.of(f), l.imageSize()
	if format == nil {
		if err := cmp.Or(l.checkStamp(f.head), l.checkPNGSize(f.head)); err != nil {
			return err
		}
	}
	data, err := f.readAll(ctx, b)
	if err != nil {
		return err
	}
	var pixels []byte
	if format == nil {
		pixels, err = decodePNG(ctx, l.File, data, size)
	} else {
		pixels, err = format.pixels(l.File, data, size)
	}
	if err == nil {
		l.Pixels = l.blank.clearIn(pixels, size.X)
	}
	return err
}

// imageSize returns the size that the layer's file must have.
func (l *Layer) imageSize() image.Point {
	width, height := l.Size()
	return image.Pt(width, height-l.blank.addedRows)
}

func (l *Layer) checkPNGSize(head []byte) error {
	size, err := pngSize(head)
	if err != nil {
		return advice.Errorf("%s: %w", l.File, err)
	}
	if promised := l.imageSize(); size != promised {
		want := fmt.Sprintf("its %dx%d grid of %d px tiles needs", l.GridCols, l.GridRows, l.TileSize)
		if l.isPage() {
			want = "it is listed as"
		}
		return fmt.Errorf("%s is %dx%d, but %s %dx%d; correct the numbers or export it again",
			l.File, size.X, size.Y, want, promised.X, promised.Y)
	}
	return nil
}
