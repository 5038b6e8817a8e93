// Package imagefile decodes one file of any kind that artists make, and tells the kinds apart.
//
// Pixels are the file's own values as RGBA8, with colour under alpha 0 kept,
// unless a [Light] says that they are linear or gives them an exposure.
// Sizes are checked against the default [atlasformat.Limits] from headers,
// before memory is taken. Every error names its file.
package imagefile

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/exr"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

var limits = atlasformat.Limits{}.WithDefaults()

// Decode returns the still image in data, which came from a file of that name.
// The content says what kind it is, except for TGA, which has no signature.
// A file that says that it is premultiplied is made straight.
func Decode(ctx context.Context, name string, data []byte) (texel.Image, error) {
	return decodeAs(ctx, name, data, atlasformat.Straight, nil)
}

func decodeAs(ctx context.Context, name string, data []byte, alpha atlasformat.Alpha, seen *Brightness) (texel.Image, error) {
	m, err := DecodeIn(ctx, name, data, Light{Seen: seen})
	if kind, _ := formatOf(name, data, ""); err == nil && alpha != atlasformat.Premultiplied && kind.traits(data).Alpha == atlasformat.Premultiplied {
		texel.Straighten(m.Pix, false)
	}
	return m, err
}

// DecodeIn is [Decode] in a light of the caller's choosing. It leaves alpha as the file has it.
func DecodeIn(ctx context.Context, name string, data []byte, light Light) (texel.Image, error) {
	kind, size, err := inspect(name, data, light.Layer)
	if err != nil {
		return texel.Image{}, err
	}
	m := texel.NewImage(size.X, size.Y)
	if err := kind.decode(ctx, m, data, light); err != nil {
		return texel.Image{}, advice.Errorf("%s: %w", name, err)
	}
	return orientationOf(data).upright(m), nil
}

// Measure returns the size that [Decode] would give, from the file's headers.
func Measure(name string, data []byte) (image.Point, error) {
	_, size, err := inspect(name, data, "")
	return orientationOf(data).shown(size), err
}

// Inspect is [Measure] that also returns what the headers say of the pixels. The layer is as in [Light].
func Inspect(name string, data []byte, layer string) (image.Point, Traits, error) {
	kind, size, err := inspect(name, data, layer)
	if err != nil {
		return size, Traits{}, err
	}
	return orientationOf(data).shown(size), kind.traits(data), nil
}

// StatesOpaque reports whether a file's headers say that it has no transparency.
// False means that only its pixels can tell.
func StatesOpaque(data []byte) bool { return isJPEG(data) || isOpaqueWebP(data) }

func isJPEG(data []byte) bool { return bytes.HasPrefix(data, []byte("\xff\xd8\xff")) }

// format is one kind of file. Its decode fills an image of the size it gave.
type format struct {
	size   func(data []byte) (image.Point, error)
	least  func(data []byte, pixels int64) int64 // the shortest file for so many; nil if size checks
	traits func(data []byte) Traits              // of a file that has a size
	decode decoder
}

type decoder func(ctx context.Context, dst texel.Image, data []byte, light Light) error

// Traits is what a file says of its pixels.
type Traits struct {
	Alpha      atlasformat.Alpha // empty if it has none, or does not say
	MaybeClear bool              // it is read as opaque, but is a blank frame if its neighbours have alpha
	Profile    Profile
	EXR        *EXRShape // nil for any other kind
}

func profileTraits(data []byte) Traits { return Traits{Profile: ProfileOf(bytes.NewReader(data))} }

// eightBit is the decoder for a kind that never has more bits than an Image.
func eightBit(decode func(ctx context.Context, dst texel.Image, data []byte) error) decoder {
	return func(ctx context.Context, dst texel.Image, data []byte, light Light) error {
		err := decode(ctx, dst, data)
		if err == nil && !light.plain() {
			light.Convert(dst, dst.Pix, false)
		}
		return err
	}
}

func formatOf(name string, data []byte, layer string) (format, bool) {
	switch head := string(data[:min(len(data), 12)]); {
	case strings.HasPrefix(head, pngSignature):
		return format{pngSize, leastPNG, profileTraits, decodePNG}, true
	case isJPEG(data):
		return format{jpegSize, leastJPEG, profileTraits, eightBit(decodeJPEG)}, true
	case isGIF(data):
		return format{gifSize, leastPlausible, profileTraits, eightBit(decodeStillGIF)}, true
	case strings.HasPrefix(head, "RIFF") && strings.HasSuffix(head, "WEBP"):
		return format{webpSize, leastPlausible, profileTraits, eightBit(decodeWebP)}, true
	case isTIFF(data):
		return format{tiffSize, leastPlausible, tiffTraits, decodeTIFF}, true
	case isBMP(data):
		return format{bmpSize, leastBMP, bmpTraits, eightBit(decodeBMP)}, true
	case exr.Is(data):
		return exrFormat(layer), true
	}
	return format{tgaSize, nil, profileTraits, eightBit(decodeTGA)}, strings.EqualFold(filepath.Ext(name), ".tga")
}

// inspect returns a file's kind and its size, which is within the limits and
// borne out by the file's length.
func inspect(name string, data []byte, layer string) (format, image.Point, error) {
	kind, ok := formatOf(name, data, layer)
	switch {
	case len(data) == 0:
		return kind, image.Point{}, fmt.Errorf("%s is empty; export it again", name)
	case !ok && bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return kind, image.Point{}, fmt.Errorf("%s is a ZIP; unzip it, and give its images", name)
	case !ok && IsVideo(name):
		return kind, image.Point{}, fmt.Errorf("%s is a video where a still image is needed; bake it alone, or export its frames", name)
	case !ok:
		return kind, image.Point{}, fmt.Errorf("%s is not a %s; export it as one", name, AllKinds)
	}
	size, err := kind.size(data)
	switch {
	case err != nil:
		err = advice.Errorf("%s: %w", name, err)
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > limits.ImageSide:
		err = fmt.Errorf("%s is %dx%d, but a side must be from 1 to %d px; export it at such a size", name, size.X, size.Y, limits.ImageSide)
	case kind.least != nil && int64(len(data)) < kind.least(data, int64(size.X*size.Y)):
		err = fmt.Errorf("%s claims %dx%d px in only %d bytes; export or copy it again, as a PNG if it is all but blank", name, size.X, size.Y, len(data))
	}
	return kind, size, err
}

// leastJPEG allows a bit for each block of 8x8 px, and half that for odd sampling.
func leastJPEG(_ []byte, pixels int64) int64 { return pixels / (64 * 8 * 2) }

// leastPlausible is for GIF, WebP and the like, where a few bytes can be a blank image of
// any size. A modest one is taken on trust, and a larger one must be as long as
// the densest PNG.
func leastPlausible(_ []byte, pixels int64) int64 {
	const trusted, densest = 4096 * 4096, 8 * 1032
	if pixels <= trusted {
		return 0
	}
	return pixels / densest
}

// damaged keeps nil.
func damaged(kind string, cause error) error {
	if cause == nil {
		return nil
	}
	return advice.Errorf("the %s cannot be read (%w); export or copy it again", kind, cause)
}

func jpegSize(data []byte) (image.Point, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	return image.Pt(config.Width, config.Height), damaged("JPEG", err)
}

func decodeJPEG(_ context.Context, dst texel.Image, data []byte) error {
	m, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return damaged("JPEG", err)
	}
	// A JPEG is opaque, so premultiplied colour is straight colour.
	whole := dst.RGBA()
	draw.Draw(whole, whole.Rect, m, image.Point{}, draw.Src)
	return nil
}
