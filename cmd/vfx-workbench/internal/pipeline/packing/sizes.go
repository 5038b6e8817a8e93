package packing

import (
	"context"
	"errors"
	"image"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// refuseTooLarge stops a run before its sources are all in memory as pixels, which
// a few bytes of each can claim. It leaves a damaged file for the decoding to report.
func refuseTooLarge(ctx context.Context, files []pngpack.File, opts pack.Options) error {
	sizes, room := make([]image.Point, len(files)), opts.MaxPixels
	for i, file := range files {
		size, err := imagefile.Measure(file.Name, file.Data)
		if err != nil {
			continue
		}
		sizes[i], room = size, room-size.X*size.Y
		if room < 0 {
			return &pack.Error{Code: pack.ErrInvalidInput, Sprite: spriteName(file), Err: advice.Errorf(
				"%s: its %dx%d px take the sources over the limit of %d pixels; %s, or pack fewer or smaller images",
				file.Name, size.X, size.Y, opts.MaxPixels, advice.RaisePixels)}
		}
	}
	opts.Effort, opts.Dedupe, opts.PlainNames, opts.HiddenColor = pack.EffortFast, false, false, pack.HiddenKeep
	overflows := map[image.Point]error{{}: nil} // a damaged file has no size
	for i, size := range sizes {
		if _, known := overflows[size]; !known {
			overflows[size] = overflow(ctx, size, opts)
		}
		switch err := overflows[size]; {
		case err == nil:
		case !opts.Trim || imagefile.StatesOpaque(files[i].Data):
			return &pack.Error{Code: pack.ErrOverflow, Sprite: spriteName(files[i]), Err: err}
		default:
			if err := packAlone(ctx, files[i], opts); errors.Is(err, pack.ErrOverflow) {
				return err
			}
		}
	}
	return ctx.Err()
}

// overflow says why a rectangle cannot have a page even to itself, if it cannot.
func overflow(ctx context.Context, size image.Point, opts pack.Options) error {
	_, err := pack.Arrange(ctx, []image.Point{size}, opts)
	if fault, ok := errors.AsType[*pack.Error](err); ok && fault.Code == pack.ErrOverflow && fault.Option == "" {
		return errors.Unwrap(fault.Err) // without the rectangle's number
	}
	return nil
}

// packAlone finds out whether trimming makes an image small enough for a page.
func packAlone(ctx context.Context, file pngpack.File, opts pack.Options) error {
	m, err := imagefile.Decode(ctx, file.Name, file.Data)
	if err == nil {
		pixels := &image.NRGBA{Pix: m.Pix, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
		_, err = pack.Pack(ctx, []pack.Sprite{{Name: spriteName(file), Image: pixels}}, opts)
	}
	return err
}

func spriteName(file pngpack.File) string { return strings.TrimSuffix(file.Name, path.Ext(file.Name)) }
