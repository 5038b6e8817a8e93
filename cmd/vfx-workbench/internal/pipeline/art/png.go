package art

import (
	"bytes"
	"context"

	"github.com/vfxatlas/vfxatlas/internal/pngenc"
)

// AsPNG returns any kind of image as a PNG, so that one path serves them all.
func AsPNG(ctx context.Context, name string, data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		return data, nil
	}
	m, err := Decode(ctx, name, data)
	if err != nil {
		return nil, err
	}
	return pngenc.Encode(ctx, m.Pix, m.Width, m.Height, pngenc.Options{Effort: pngenc.Fastest})
}
