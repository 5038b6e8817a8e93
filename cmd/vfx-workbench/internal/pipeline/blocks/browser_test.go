package blocks

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

//go:embed testdata/expand.js
var expandScript string

// The images are those with which the encoder uses every mode of BC7.
func TestChromiumReadsOurBlocksAsWeDo(t *testing.T) {
	formats := map[atlasformat.Codec]struct {
		extension, name string
		tolerance       int
	}{
		atlasformat.BC7:  {"EXT_texture_compression_bptc", "COMPRESSED_RGBA_BPTC_UNORM_EXT", 0},
		atlasformat.BC3:  {"WEBGL_compressed_texture_s3tc", "COMPRESSED_RGBA_S3TC_DXT5_EXT", 2},
		atlasformat.ASTC: {"WEBGL_compressed_texture_astc", "COMPRESSED_RGBA_ASTC_4x4_KHR", 1},
	}
	tab := browser.Open(t, "about:blank")
	eachCodec(t, func(t *testing.T, codec atlasformat.Codec) {
		for _, m := range []texel.Image{puffs(124, 116), shadows(), shards(256, 256)} {
			data, ours := roundTrip(t, codec, m, false)
			f, theirs := formats[codec], m
			call := fmt.Sprintf("(%s)(%q, %q, %d, %d, %q)", expandScript, f.extension, f.name, m.Width, m.Height, base64.StdEncoding.EncodeToString(data))
			var err error
			theirs.Pix, err = base64.StdEncoding.DecodeString(browser.Eval[string](t, tab, call))
			require.NoError(t, err)
			most, at := gltest.Difference(t, ours.RGBA(), theirs.RGBA())
			assert.LessOrEqual(t, most, f.tolerance, "at %v", at)
		}
	})
}
