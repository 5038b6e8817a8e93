//go:build cgo

package blocks

import (
	"fmt"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/bc7"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// glFormats holds each codec's formats, plain and sRGB, and how far GL may be from [Decode].
// BC7 is defined to the bit. Vendors round BC3 as they like, and ASTC's 16 bits to 8.
var glFormats = map[atlasformat.Codec]struct {
	plain, srgb uint32
	tolerance   int
}{
	atlasformat.BC7:  {0x8E8C, 0x8E8D, 0},
	atlasformat.BC3:  {0x83F3, 0x8C4F, 2},
	atlasformat.ASTC: {0x93B0, 0x93D0, 1},
}

// agreeWithGL has the current context expand the blocks, and returns its texels.
func agreeWithGL(t *testing.T, codec atlasformat.Codec, data []byte, width, height int, linear bool) texel.Image {
	t.Helper()
	f := glFormats[codec]
	internal := f.plain
	if linear {
		internal = f.srgb
	}
	var texture uint32
	gl.GenTextures(1, &texture)
	defer gl.DeleteTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.CompressedTexImage2D(gl.TEXTURE_2D, 0, internal, int32(width), int32(height), 0, int32(len(data)), gl.Ptr(data))
	theirs := texel.NewImage(width, height)
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(theirs.Pix))
	require.Zero(t, gl.GetError())

	ours, err := Decode(t.Context(), codec, data, width, height, linear)
	require.NoError(t, err)
	most, at := gltest.Difference(t, ours.RGBA(), theirs.RGBA())
	assert.LessOrEqual(t, most, f.tolerance, "at %v, linear %v", at, linear)
	return theirs
}

func TestGLReadsOurBlocksAsWeDo(t *testing.T) {
	corpus.Long(t)
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		gltest.Context(t)
		kinds := map[string]int{}
		for _, m := range []texel.Image{puffs(124, 116), shadows(), shards(256, 256)} {
			for _, linear := range []bool{false, true} {
				data, decoded := roundTrip(t, codec, m, linear)
				theirs := agreeWithGL(t, codec, data, m.Width, m.Height, linear)
				for i, value := range decoded.Pix {
					if value == 0 && m.Pix[i] == 0 && theirs.Pix[i] != 0 {
						require.Fail(t, "GL gives something where there is nothing", "byte %d", i)
					}
				}
				for ; len(data) > 0; data = data[16:] {
					kinds[kindOf(codec, (*[16]byte)(data))]++
				}
			}
		}
		// BC7 has six modes without rotation, mode 5 in four forms and mode 4 in eight.
		want := map[atlasformat.Codec]int{atlasformat.BC7: 6 + 4 + 8, atlasformat.BC3: 2, atlasformat.ASTC: 1}
		assert.Len(t, kinds, want[codec])
	})
}

func kindOf(codec atlasformat.Codec, block *[16]byte) string {
	switch mode := bc7.Mode(block); {
	case codec == atlasformat.BC3:
		return fmt.Sprint("eight alphas: ", block[0] > block[1])
	case codec == atlasformat.ASTC:
		return "any"
	case mode == 4 || mode == 5:
		return fmt.Sprintf("mode %d, form %d", mode, block[0]>>(mode+1))
	default:
		return fmt.Sprint("mode ", mode)
	}
}

func TestGLReadsRandomBlocksAsWeDo(t *testing.T) {
	gltest.Context(t)
	const side = 512 // each partition of each mode, about 30 times
	data := randomBytes(side * side)
	agreeWithGL(t, atlasformat.BC3, data, side, side, false)
	for i := 0; i < len(data); i += 16 {
		data[i] = (data[i]<<1 | 1) << (i / 16 % 8)
	}
	agreeWithGL(t, atlasformat.BC7, data, side, side, false)
}
