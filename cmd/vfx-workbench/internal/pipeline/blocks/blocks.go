package blocks

import (
	"context"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Options are the choices for [Encode].
type Options struct {
	// Linear says that the texels will be sampled as sRGB. Only ASTC's blocks depend on it.
	Linear bool
	Known  Known // spares encoding those again
	// Progress is told that more blocks are done: from any goroutine, one call at a time. It may be nil.
	Progress func(blocks int)
}

// Check returns nil if the codec can be encoded on this machine, and otherwise says what to do.
func Check(name atlasformat.Codec) error {
	codec, err := find(name)
	if err != nil || codec.check == nil {
		return err
	}
	return codec.check()
}

// Identity returns a text that changes whenever the output of [Encode] may.
func Identity(ctx context.Context, name atlasformat.Codec) (string, error) {
	codec, err := find(name)
	if err != nil {
		return "", err
	}
	return codec.identity(ctx)
}

// Encode compresses premultiplied texels, whose sides are multiples of 4. It uses
// all cores, and stops soon after ctx ends. BC7 and BC3 give the same bytes on any machine.
func Encode(ctx context.Context, name atlasformat.Codec, m texel.Image, o Options) ([]byte, error) {
	codec, err := find(name)
	if err != nil {
		return nil, err
	}
	if err := checkSize(texel.RGBA8, len(m.Pix), m.Width, m.Height); err != nil {
		return nil, advice.Errorf("encoding %s: %w", name, err)
	}
	if o.Progress == nil {
		o.Progress = func(int) {}
	}
	if len(o.Known) > 0 {
		return o.Known.encodeRest(ctx, codec, m, o)
	}
	return codec.encode(ctx, m, o.Linear, o.Progress)
}

// Decode expands any encoder's blocks. With linear set they are in the codec's
// sRGB format. The texels are as stored, with no conversion.
func Decode(ctx context.Context, name atlasformat.Codec, data []byte, width, height int, linear bool) (texel.Image, error) {
	codec, err := find(name)
	if err != nil {
		return texel.Image{}, err
	}
	if err := checkSize(texel.Blocks, len(data), width, height); err != nil {
		return texel.Image{}, advice.Errorf("decoding %s: %w", name, err)
	}
	return codec.decode(ctx, data, width, height, linear)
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
