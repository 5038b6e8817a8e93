package packing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

func TestStalePagesGoAndNothingElse(t *testing.T) {
	for format, steps := range map[sheet.Format][]string{
		sheet.JSON:   {"atlas.json atlas_0.png atlas_1.png", "atlas.json atlas.png"},
		sheet.LibGDX: {"atlas.atlas atlas_0.png atlas_1.png", "atlas.atlas atlas.png"},

		sheet.TexturePacker: {"atlas_0.json atlas_0.png atlas_1.json atlas_1.png", "atlas.json atlas.png"},
	} {
		req := tiles(t, 4)
		req.Options.Format, req.Options.MaxHeight = format, 8
		put(t, "out/atlas_9.png", []byte("named like a page, but never listed"))
		put(t, "out/notes.txt", nil)
		req.Options.MaxWidth = 8
		require.Len(t, mustPack(t, req).Pages, 4)
		for i, width := range []int{16, 32, 16} {
			req.Options.MaxWidth = width
			assert.NotEmpty(t, mustPack(t, req).Removed)
			assert.Equal(t, steps[i%2]+" atlas_9.png notes.txt", listing(t, "out"), format)
		}

		req.Options.Format, req.Options.File = sheet.CSV, "atlas.tga"
		mustPack(t, req)
		assert.Equal(t, "atlas.csv atlas_0.tga atlas_1.tga atlas_9.png notes.txt", listing(t, "out"), format)
	}
}

func TestOnlyOurOwnNamesAreRemoved(t *testing.T) {
	req := tiles(t, 1)
	req.Options.File = "atlas_0.png"
	mustPack(t, req)
	put(t, "out/atlas.json", []byte(strings.ReplaceAll(contents(t, "out")["atlas_0.json"], "atlas_0.png", "precious.png")))
	put(t, "out/precious.png", nil)
	req.Options.File, req.Keep = "atlas.png", true
	assert.Empty(t, mustPack(t, req).Removed)
	assert.Equal(t, "atlas.json atlas.png atlas_0.json atlas_0.png precious.png", listing(t, "out"))
}
