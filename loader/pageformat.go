package loader

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"io"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// PageFormat lets the pages of a sheet be another kind of image than PNG: those
// whose names end in extension, in any letter case. Give it once for each kind.
// A program links only the decoders that it names here.
//
//	loader.PageFormat(".jpg", jpeg.Decode, jpeg.DecodeConfig)
//
// The size from decodeConfig is held to the limits before decode is called. Both
// may be called from several goroutines at once.
func PageFormat(extension string, decode func(io.Reader) (image.Image, error), decodeConfig func(io.Reader) (image.Config, error)) Option {
	return func(o *options) {
		if o.pageFormats == nil {
			o.pageFormats = pageFormats{}
		}
		o.pageFormats["."+strings.ToLower(strings.TrimPrefix(extension, "."))] = imageFormat{decode, decodeConfig}
	}
}

// pageFormat is an interface so that its code is linked only with [PageFormat].
type pageFormat interface {
	size(name string, data []byte) (image.Point, error)
	// pixels returns the RGBA8 pixels of an image that must have the given size.
	pixels(name string, data []byte, size image.Point) ([]byte, error)
}

// pageFormats holds formats by extension, in lower case.
type pageFormats map[string]pageFormat

// of returns nil for a page that is a PNG, or of a kind that was not asked for.
func (formats pageFormats) of(page *file) pageFormat {
	if isPNG(page.head) {
		return nil
	}
	return formats[strings.ToLower(path.Ext(page.name))]
}

type imageFormat struct {
	decode       func(io.Reader) (image.Image, error)
	decodeConfig func(io.Reader) (image.Config, error)
}

func (f imageFormat) size(name string, data []byte) (image.Point, error) {
	if f.decode == nil || f.decodeConfig == nil {
		return image.Point{}, fmt.Errorf("%s: loader.PageFormat was given a nil function; give it both", name)
	}
	config, err := f.decodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, advice.Errorf("%s: %w", name, err)
	}
	return image.Pt(config.Width, config.Height), nil
}

func (f imageFormat) pixels(name string, data []byte, size image.Point) ([]byte, error) {
	stated, err := f.size(name, data)
	if err != nil {
		return nil, err
	}
	if stated != size {
		return nil, fmt.Errorf("%s changed its size while it was loaded; load it again", name)
	}
	m, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, advice.Errorf("%s: %w", name, err)
	}
	if m == nil || m.Bounds().Size() != size {
		return nil, fmt.Errorf("%s does not hold the %dx%d px that its header states; export it again", name, size.X, size.Y)
	}
	straight, ok := m.(*image.NRGBA)
	if ok && straight.Stride == 4*size.X {
		return straight.Pix[:4*size.X*size.Y], nil
	}
	page := image.NewNRGBA(m.Bounds())
	draw.Draw(page, page.Rect, m, page.Rect.Min, draw.Src)
	return page.Pix, nil
}
