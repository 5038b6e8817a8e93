package catalog

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// otherPages are the extensions, besides PNG's, of the pages that packers write.
var otherPages = []string{".webp", ".jpg", ".jpeg", ".tga"}

// IsPage reports whether a file is named as a page of a sheet that can be read.
func IsPage(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".png" || slices.Contains(otherPages, extension)
}

func withPageFormats(opts []loader.Option) []loader.Option {
	opts = slices.Clone(opts)
	for _, extension := range otherPages {
		page := pageDecoder("this " + extension)
		opts = append(opts, loader.PageFormat(extension, page.decode, page.decodeConfig))
	}
	return opts
}

// pageDecoder reads a page as package art reads any file of this name.
type pageDecoder string

func (name pageDecoder) decodeConfig(r io.Reader) (image.Config, error) {
	data, err := guarded.Image.Rest(string(name), r)
	if err != nil {
		return image.Config{}, err
	}
	size, err := imagefile.Measure(string(name), data)
	return image.Config{Width: size.X, Height: size.Y}, unnamed(err)
}

func (name pageDecoder) decode(r io.Reader) (image.Image, error) {
	data, err := guarded.Image.Rest(string(name), r)
	if err != nil {
		return nil, err
	}
	m, err := imagefile.Decode(context.Background(), string(name), data)
	return &image.NRGBA{Pix: m.Pix, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}, unnamed(err)
}

// unnamed takes off the name that art has wrapped an error in. The loader adds the true one.
func unnamed(err error) error { return cmp.Or(errors.Unwrap(err), err) }
