// Package blocks compresses pages for the GPU, and expands them again. BC7 and
// BC3 are encoded here, and ASTC by Arm's astcenc.
//
// Compressed data is rows of 16-byte blocks, top row first, each of 4x4 texels.
// In every codec a block whose colour is all 0 keeps that colour exactly, and so
// does one that is all transparent black or all opaque black.
package blocks

import (
	"context"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/astc"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/bc3"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/bc7"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// The versions of our encoders. Raise one whenever its output changes, so that stored pages are made again.
const (
	bc7Version = 3
	bc3Version = 3
)

var format = texel.Format{BlockSide: 4, BlockBytes: 16}

// Options are the choices for [Encode].
type Options struct {
	// Linear says that the texels will be sampled as sRGB. Only ASTC's blocks depend on it.
	Linear bool
	// Progress is told that more blocks are done: from any goroutine, one call at a time. It may be nil.
	Progress func(blocks int)
}

// Check returns nil if the codec can be encoded on this machine, and otherwise says what to do.
func Check(codec atlasformat.Codec) error {
	switch codec {
	case atlasformat.BC7, atlasformat.BC3:
		return nil
	case atlasformat.ASTC:
		return astc.Check()
	}
	return unknown(codec)
}

func unknown(codec atlasformat.Codec) error {
	return fmt.Errorf("there is no codec %q; use %s, %s or %s", codec, atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC)
}

// Identity returns a text that changes whenever the output of [Encode] may.
func Identity(ctx context.Context, codec atlasformat.Codec) (string, error) {
	switch codec {
	case atlasformat.BC7:
		return fmt.Sprint("vfxatlas bc7 ", bc7Version), nil
	case atlasformat.BC3:
		return fmt.Sprint("vfxatlas bc3 ", bc3Version), nil
	case atlasformat.ASTC:
		return astc.Identity(ctx)
	}
	return "", unknown(codec)
}

// Encode compresses premultiplied texels, whose sides are multiples of 4. It uses
// all cores, and stops soon after ctx ends. BC7 and BC3 give the same bytes on any machine.
func Encode(ctx context.Context, codec atlasformat.Codec, m texel.Image, o Options) ([]byte, error) {
	if err := checkSize(texel.RGBA8, len(m.Pix), m.Width, m.Height); err != nil {
		return nil, fmt.Errorf("encoding %s: %w", codec, err)
	}
	if o.Progress == nil {
		o.Progress = func(int) {}
	}
	switch codec {
	case atlasformat.BC7:
		return encodeRuns(ctx, m, o.Progress, func() blockEncoder { return new(bc7.Encoder) })
	case atlasformat.BC3:
		return encodeRuns(ctx, m, o.Progress, func() blockEncoder { return new(bc3.Encoder) })
	case atlasformat.ASTC:
		return astc.Encode(ctx, m, o.Linear, o.Progress)
	}
	return nil, unknown(codec)
}

// Decode expands any encoder's blocks. With linear set they are in the codec's
// sRGB format. The texels are as stored, with no conversion.
func Decode(ctx context.Context, codec atlasformat.Codec, data []byte, width, height int, linear bool) (texel.Image, error) {
	if err := checkSize(format, len(data), width, height); err != nil {
		return texel.Image{}, fmt.Errorf("decoding %s: %w", codec, err)
	}
	switch codec {
	case atlasformat.BC7:
		return decodeRuns(ctx, data, width, height, bc7.Decode)
	case atlasformat.BC3:
		return decodeRuns(ctx, data, width, height, bc3.Decode)
	case atlasformat.ASTC:
		return astc.Decode(ctx, data, width, height, linear)
	}
	return texel.Image{}, unknown(codec)
}

func checkSize(f texel.Format, length, width, height int) error {
	if width < 0 || height < 0 || width%4 != 0 || height%4 != 0 {
		return fmt.Errorf("the image is %dx%d, but its sides must be multiples of 4", width, height)
	}
	if want := f.Bytes(width, height, 1); int64(length) != want {
		return fmt.Errorf("an image of %dx%d takes %d bytes, but there are %d", width, height, want, length)
	}
	return nil
}
