package packing

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func TestKeepHoldsPositionsInEveryFormat(t *testing.T) {
	for i, format := range sheet.Writable() {
		req := tiles(t, 5)
		req.Options, req.Keep, req.ZIP = pngpack.Tight(), true, i%2 == 1
		req.Options.Format, req.Options.Padding = format, 2
		if req.Options.Rotate = format.Rotation() != atlasformat.Upright; req.Options.Rotate {
			req.Options.MaxHeight = 24
		}
		put(t, "art/post.png", fixture.PNG(fixture.Noise(3, 30, 7)))
		first := mustPack(t, req)
		assert.Equal(t, []string{"out holds no layout to keep, so this one is new"}, flags.Texts(first.Notices))
		assert.False(t, mustPack(t, req).Changed, format)

		put(t, "art/big.png", fixture.PNG(fixture.Noise(20, 20, 8)))
		second := mustPack(t, req)
		assert.Len(t, second.Sprites, len(first.Sprites)+1)
		assert.Subset(t, second.Sprites, first.Sprites, format)
		assert.Empty(t, flags.Texts(second.Notices))

		req.Keep = false
		assert.NotSubset(t, mustPack(t, req).Sprites, first.Sprites, "packing afresh moves them")
	}
}

func TestKeepSaysWhatItCouldNotHold(t *testing.T) {
	req := tiles(t, 9)
	req.Options.MaxHeight = 8
	mustPack(t, req)
	for i := range 7 {
		require.NoError(t, os.Remove(fmt.Sprintf("art/%d.png", i)))
	}
	put(t, "art/7.png", fixture.PNG(fixture.Noise(9, 8, 7)))
	req.Keep = true
	assert.Equal(t, []string{
		`dropped, as no longer among the sources: "0", "1", "2", "3", "4" and 2 more`,
		`moved, as the size or the options changed: "7"`,
	}, flags.Texts(mustPack(t, req).Notices))
}

func TestKeepRefusesToKeepNothing(t *testing.T) {
	req := tiles(t, 2)
	mustPack(t, req)
	req.Keep = true
	moved, renamed, misnamed := req, req, req
	moved.Options.Border, renamed.Sources, misnamed.Options.File = 100, []string{"."}, "ui.png"
	refused(t, moved, "would keep nothing: no sprite fits its place in atlas.json")
	refused(t, renamed, `would keep nothing: no source is named like a sprite of atlas.json ("0", "1")`)
	refused(t, misnamed, "give --file atlas.png")
}

func TestKeepGoesByTheMetadataThatMatchesThePages(t *testing.T) {
	for _, formats := range [][2]sheet.Format{{sheet.JSON, sheet.XML}, {sheet.CSV, sheet.JSON}} {
		req := tiles(t, 4)
		req.Options.Format, req.Options.ListOrder = formats[0], true
		mustPack(t, req)
		req.Options.Format, req.Sources = formats[1], []string{"art/3.png", "art/2.png", "art"} // a page of the same size
		current := mustPack(t, req)

		req.Options.Format, req.Keep, req.KeepFormat = sheet.JSON, true, true
		kept := mustPack(t, req)
		assert.Equal(t, current.Sprites, kept.Sprites)
		assert.Equal(t, current.Written, kept.Written)
		assert.Regexp(t, "atlas."+string(formats[0])+" described earlier pages", flags.Texts(kept.Notices))

		for i := range 4 {
			put(t, fmt.Sprintf("art/%d.png", i), fixture.PNG(fixture.Noise(8, 8, uint64(9+i))))
		}
		refused(t, req, "give different layouts")
	}
}

func TestKeepTakesOverAnotherToolsSheet(t *testing.T) {
	req := tiles(t, 2)
	put(t, "out/atlas.png", fixture.PNG(fixture.Noise(32, 8, 0)))
	put(t, "out/atlas.json", []byte(`{"animations": {"walk": ["0.png", "1.tga"]}, "meta": {"image": "atlas.png"}, "frames": {
		"0.png": {"frame": {"x": 20, "y": 0, "w": 9, "h": 8}}, "1.tga": {"frame": {"x": 3, "y": 0, "w": 8, "h": 8}}}}`))
	refused(t, req, "give --keep to take it over")

	put(t, "art/2.png", fixture.PNG(fixture.Noise(8, 8, 2)))
	req.Keep, req.KeepFormat = true, true
	refused(t, req, "give --force to lose them")
	req.Force = true
	report := mustPack(t, req)
	assert.Equal(t, []string{"0.png", "1.tga", "2.png"}, spriteNames(report))
	assert.Equal(t, []int{20, 3}, []int{report.Sprites[0].X, report.Sprites[1].X})
	assert.Equal(t, []string{"the animations of atlas.json are not carried over, as pack writes none"}, flags.Texts(report.Notices))
	written, err := guarded.ReadSheet(os.DirFS("out"), "atlas.json")
	require.NoError(t, err)
	assert.Equal(t, sheet.TexturePacker, written.Format)
}

func TestKeepRefusesALayoutThatCannotBeRead(t *testing.T) {
	req := tiles(t, 1)
	put(t, "out/atlas.json", []byte("{"))
	put(t, "out/atlas.zip", []byte("{"))
	req.Keep = true
	for _, req.ZIP = range []bool{false, true} {
		_, err := Pack(t.Context(), req)
		require.Error(t, err)
		assert.Contains(t, flags.Error(err), "repair it or leave out --keep")
	}
	assert.Equal(t, map[string]string{"atlas.json": "{", "atlas.zip": "{"}, contents(t, "out"))
}
