package packing

import (
	"context"
	"errors"
	"image"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// refuseTooLarge stops a run before its sources are all in memory as pixels, which
// a few bytes of each can claim. It leaves a damaged file for the decoding to report.
func refuseTooLarge(ctx context.Context, files []pngpack.File, opts pack.Options) error {
	sizes, room := make([]image.Point, len(files)), opts.MaxPixels
	for i, file := range files {
		size, err := art.Measure(file.Name, file.Data)
		if err != nil {
			continue
		}
		if sizes[i], room = size, room-size.X*size.Y; room < 0 {
			return &pack.Error{Code: pack.ErrInvalidInput, Sprite: spriteName(file), Err: advice.Errorf(
				"%s: its %dx%d px take the sources over the limit of %d pixels; %s, or pack fewer or smaller images",
				file.Name, size.X, size.Y, opts.MaxPixels, advice.RaisePixels)}
		}
	}
	opts.Effort, opts.Dedupe, opts.PlainNames, opts.HiddenColor = pack.EffortFast, false, false, pack.HiddenKeep
	fits := map[image.Point]bool{}
	for i, size := range sizes {
		if _, known := fits[size]; !known {
			_, err := pack.Arrange(ctx, sizes[i:i+1], opts)
			fits[size] = err == nil
		}
		if !fits[size] && size != (image.Point{}) {
			if err := packAlone(ctx, files[i], opts); errors.Is(err, pack.ErrOverflow) {
				return err
			}
		}
	}
	return ctx.Err()
}

// packAlone finds out whether trimming makes an image small enough for a page.
func packAlone(ctx context.Context, file pngpack.File, opts pack.Options) error {
	m, err := art.Decode(ctx, file.Name, file.Data)
	if err == nil {
		pixels := &image.NRGBA{Pix: m.Pix, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
		_, err = pack.Pack(ctx, []pack.Sprite{{Name: spriteName(file), Image: pixels}}, opts)
	}
	return err
}

func spriteName(file pngpack.File) string { return strings.TrimSuffix(file.Name, path.Ext(file.Name)) }
