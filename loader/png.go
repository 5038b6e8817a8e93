package loader

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// headBytes is how much of a file it takes to know an image's kind, size and stamp.
const headBytes = max(pngdec.HeaderSize, ktx2.HeaderSize, bakestamp.HeadSize)

func isPNG(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG")) }

func pngSize(head []byte) (image.Point, error) {
	header, err := pngdec.ReadHeader(head)
	return image.Pt(header.Width, header.Height), err
}

// decodePNG returns the pixels of a file whose header gave that size. It takes
// their memory only if the file is long enough to hold them.
func decodePNG(ctx context.Context, name string, data []byte, size image.Point) ([]byte, error) {
	if int64(len(data)) < pngdec.LeastSize(data) {
		return nil, fmt.Errorf("%s is cut short: its %d bytes cannot hold %dx%d px; export or copy it again", name, len(data), size.X, size.Y)
	}
	pixels := allocate(int(texel.RGBA8.Bytes(size.X, size.Y, 1)))
	if err := pngdec.Decode(ctx, pixels, data); err != nil {
		return nil, advice.Errorf("%s: %w", name, err)
	}
	return pixels, nil
}
