// Package ktx has our KTX2 files read by ktx-parse, which we did not write.
package ktx

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

type description struct {
	Format, Scheme, Transfer, Writer string
	Size, Block                      []int
	Premultiplied                    bool
	SampleBits                       int
	Levels                           []level
}

type level struct {
	Length int
	Data   []byte
}

func describe(t *testing.T, file []byte) (d description) {
	if _, err := os.Stat("../../node_modules/ktx-parse"); err != nil {
		corpus.Skip(t, errors.New("there is no ktx-parse; run npm ci at the root of the repository"))
	}
	node := exec.CommandContext(t.Context(), "node", "describe.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(file), t.Output()
	out, err := node.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &d))
	return d
}

func TestKTXParseReadsOurPages(t *testing.T) {
	inflater, err := zstd.NewReader(nil)
	require.NoError(t, err)
	defer inflater.Close()
	for codec, name := range map[atlasformat.Codec]string{atlasformat.BC7: "BC7", atlasformat.BC3: "BC3", atlasformat.ASTC: "ASTC_4x4"} {
		for linear, names := range map[bool][2]string{false: {"UNORM", "UNSPECIFIED"}, true: {"SRGB", "SRGB"}} {
			files := fixture.Shipping{Pages: 1, Linear: linear}.Files()
			atlas, err := loader.Load(t.Context(), loader.FS(files), "fx", loader.Codecs(codec), loader.Prepare(loader.Preparation{Linear: linear, Mipmaps: true}))
			require.NoError(t, err)
			want := description{
				Format: "VK_FORMAT_" + name + "_" + names[0] + "_BLOCK", Scheme: "KHR_SUPERCOMPRESSION_ZSTD", Transfer: "KHR_DF_TRANSFER_" + names[1],
				Writer: "vfxatlas", Size: []int{64, 64, 0, 0, 1, 1}, Block: []int{3, 3, 0, 0, 16}, Premultiplied: true, SampleBits: 128,
			}
			for _, blocks := range atlas.Layers[0].Blocks {
				want.Levels = append(want.Levels, level{len(blocks), blocks})
			}
			got := describe(t, files[fixture.ShippedFile(0, codec)].Data)
			for i := range got.Levels {
				got.Levels[i].Data, err = inflater.DecodeAll(got.Levels[i].Data, nil)
				require.NoError(t, err)
			}
			assert.Equal(t, want, got)
		}
	}
}
