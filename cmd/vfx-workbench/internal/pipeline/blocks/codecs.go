package blocks

import (
	"context"
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/astc"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/bc3"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/bc7"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Codec is one row of [Codecs].
type Codec struct {
	Name atlasformat.Codec
	Tip  string // whom it is for

	check    func() error // nil if it needs no other program
	identity func(ctx context.Context) (string, error)
	encode   func(ctx context.Context, m texel.Image, linear bool, progress func(blocks int)) ([]byte, error)
	decode   func(ctx context.Context, data []byte, width, height int, linear bool) (texel.Image, error)
}

// Codecs is every codec that the tool writes. Flags, controls and the names of pages all come
// from it. Raise a version whenever that encoder's output changes, so that stored pages are made again.
var Codecs = []Codec{
	{
		Name: atlasformat.BC7, Tip: "For Windows and Linux, and their browsers",
		identity: version("vfxatlas bc7 5"), encode: encodeRuns[bc7.Encoder], decode: blockDecoder(bc7.Decode).runs,
	},
	{
		Name: atlasformat.BC3, Tip: "For macOS, which has no BC7",
		identity: version("vfxatlas bc3 4"), encode: encodeRuns[bc3.Encoder], decode: blockDecoder(bc3.Decode).runs,
	},
	{
		Name: atlasformat.ASTC, Tip: "For phones and tablets. It needs the program astcenc.",
		check: astc.Check, identity: astc.Identity, encode: astc.Encode, decode: astc.Decode,
	},
}

// Names lists the names of [Codecs].
func Names() (names []atlasformat.Codec) {
	for _, codec := range Codecs {
		names = append(names, codec.Name)
	}
	return names
}

// InWords gives the names of [Codecs] for a sentence.
func InWords() string {
	last := len(Codecs) - 1
	var others []string
	for _, codec := range Codecs[:last] {
		others = append(others, string(codec.Name))
	}
	return fmt.Sprint(strings.Join(others, ", "), " or ", Codecs[last].Name)
}

func find(name atlasformat.Codec) (Codec, error) {
	for _, codec := range Codecs {
		if codec.Name == name {
			return codec, nil
		}
	}
	return Codec{}, fmt.Errorf("there is no codec %q; use %s", name, InWords())
}

func version(identity string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return identity, nil }
}
