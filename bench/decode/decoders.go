package main

import (
	"bytes"
	"context"
	"image/png"

	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// A decoder reads a PNG, into dst if it can. Fetching the result as RGBA8 is a
// separate step that is not timed, and is valid until the next decode.
type decoder struct {
	name   string
	decode func(dst, data []byte) (pixels func() []byte, err error)
}

// The places of two decoders in goDecoders.
const (
	baseline = 0
	ours     = 1
)

// goDecoders returns the decoders that need no cgo.
func goDecoders() []decoder {
	inPlace := func(name string, decode func(context.Context, []byte, []byte) error) decoder {
		return decoder{name, func(dst, data []byte) (func() []byte, error) {
			return func() []byte { return dst }, decode(context.Background(), dst, data)
		}}
	}
	return []decoder{
		baseline: {"image/png", func(_, data []byte) (func() []byte, error) {
			img, err := png.Decode(bytes.NewReader(data))
			return func() []byte { return fixture.Pixels(img) }, err
		}},
		ours: inPlace("pngdec", pngdec.Decode),
		inPlace("plain Go", pngdec.DecodePlain),
	}
}
