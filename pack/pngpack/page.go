package pngpack

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/png"

	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/pack"
)

func encodePage(ctx context.Context, page *image.NRGBA, opts Options) (data []byte, err error) {
	switch {
	case kindOf(opts.File) == ".tga":
		data = encodeTGA(page)
	case page.Opaque():
		var file bytes.Buffer
		err = png.Encode(&file, withAlpha{page})
		data = file.Bytes()
	default:
		var effort pngenc.Effort
		if opts.Smallest {
			effort = pngenc.Smallest
		}
		data, err = pngenc.Encode(ctx, page.Pix, page.Rect.Dx(), page.Rect.Dy(), pngenc.Options{Effort: effort})
	}
	if err != nil && ctx.Err() == nil {
		return nil, &pack.Error{Code: pack.ErrInvalidInput, Err: err}
	}
	return data, ctx.Err()
}

// withAlpha keeps an opaque page from being stored as RGB: engines expect RGBA8.
type withAlpha struct{ *image.NRGBA }

func (withAlpha) Opaque() bool { return false }

// encodeTGA writes uncompressed BGRA, top row first, which every reader takes.
func encodeTGA(page *image.NRGBA) []byte {
	const (
		trueColor     = 2
		topFirst      = 0x20
		alphaBits     = 8
		footer        = "\x00\x00\x00\x00\x00\x00\x00\x00TRUEVISION-XFILE.\x00"
		headerSize    = 18
		bytesPerPixel = 4
	)
	width, height := page.Rect.Dx(), page.Rect.Dy()
	file := make([]byte, headerSize, headerSize+bytesPerPixel*width*height+len(footer))
	file[2], file[16], file[17] = trueColor, 8*bytesPerPixel, topFirst|alphaBits
	binary.LittleEndian.PutUint16(file[12:], uint16(width))
	binary.LittleEndian.PutUint16(file[14:], uint16(height))
	for y := range height {
		for row := page.Pix[y*page.Stride:][:bytesPerPixel*width]; len(row) > 0; row = row[bytesPerPixel:] {
			file = append(file, row[2], row[1], row[0], row[3])
		}
	}
	return append(file, footer...)
}
