package pngpack

import (
	"encoding/json"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
)

var red = color.NRGBA{255, 0, 0, 255}

func TestFileNames(t *testing.T) {
	for _, c := range []struct {
		file   string
		format sheet.Format
		pages  int
		want   string
	}{
		{"atlas.png", sheet.JSON, 1, "atlas.png atlas.json"},
		{"atlas.png", sheet.CSV, 2, "atlas_0.png atlas_1.png atlas.csv"},
		{"atlas.tga", sheet.XML, 1, "atlas.tga atlas.xml"},
		{"ui.v2.tga", sheet.LibGDX, 2, "ui.v2_0.tga ui.v2_1.tga ui.v2.atlas"},
		{"atlas.png", sheet.TexturePacker, 2, "atlas_0.png atlas_1.png atlas_0.json atlas_1.json"},
	} {
		opts := Exact()
		opts.File, opts.Format, opts.MaxWidth, opts.MaxHeight = c.file, c.format, 4, 4
		var names []string
		for _, file := range mustPack(t, opts, noiseFiles(c.pages, 4, 4)...).Files() {
			names = append(names, file.Name)
		}
		assert.Equal(t, c.want, strings.Join(names, " "))
	}
}

func TestKurotMetadataIsSortedAndSaysWhatWasCropped(t *testing.T) {
	out := mustPack(t, Kurot(), pngFile("z.png", fixture.Box(64, 64, image.Rect(7, 12, 61, 53), red)), pngFile("a.png", fixture.Box(1, 1, image.Rect(0, 0, 1, 1), red)))
	got := string(out.Metadata[0].Data)
	assert.Regexp(t, `(?s)"a": \{"x": \d+, "y": \d+, "w": 1, "h": 1\},.*"z": \{"x": 1, "y": 1, "w": 56, "h": 43, "offX": 6, "offY": 11, "sourceW": 64, "sourceH": 64\}`, got)
}

func TestOurMetadataSaysWhereASpriteLies(t *testing.T) {
	opts := Exact()
	opts.Rotate, opts.Border, opts.PowerOfTwo, opts.MaxWidth, opts.MaxHeight = true, 1, true, 8, 4
	file := pngFile("post.png", fixture.Box(7, 9, image.Rect(2, 3, 3, 8), red))
	for origin, v := range map[sheet.UVOrigin]string{sheet.TopLeft: `"v0": 0.25, "v1": 0.5`, sheet.BottomLeft: `"v0": 0.5, "v1": 0.75`} {
		opts.UVOrigin, opts.Format = origin, sheet.JSON
		var got map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(mustPack(t, opts, file).Metadata[0].Data, &got))
		assert.JSONEq(t, `"`+string(origin)+`"`, string(got["uvOrigin"]))
		assert.JSONEq(t, `[{"index": 0, "file": "atlas.png", "width": 8, "height": 4}]`, string(got["pages"]))
		assert.JSONEq(t, `[{"name": "post", "page": 0, "file": "atlas.png", "x": 1, "y": 1, "width": 5, "height": 1, "rotated": true,
			"offsetX": 2, "offsetY": 3, "originalWidth": 7, "originalHeight": 9, "u0": 0.125, "u1": 0.75, `+v+`}]`, string(got["sprites"]))
	}
	opts.UVOrigin, opts.Format = sheet.TopLeft, sheet.CSV
	assert.Equal(t, []string{
		"name,page,file,x,y,width,height,rotated,offsetX,offsetY,originalWidth,originalHeight,u0,v0,u1,v1",
		"post,0,atlas.png,1,1,5,1,true,2,3,7,9,0.125,0.25,0.75,0.5",
	}, strings.Fields(string(mustPack(t, opts, file).Metadata[0].Data)))
	opts.Format = sheet.XML
	assert.Regexp(t, `(?s)<atlas.*<page index="0" file="atlas.png" width="8" height="4".*<sprite name="post" .* originalHeight="9" u0="0.125"`,
		string(mustPack(t, opts, file).Metadata[0].Data))
}

func TestLibGDXTurnsTheOtherWayWithItsExtrusion(t *testing.T) {
	top, bottom := []byte{1, 2, 3, 255}, []byte{4, 5, 6, 128}
	post := &image.NRGBA{Pix: slices.Concat(top, bottom), Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	opts := Tight()
	opts.Rotate, opts.MaxWidth, opts.MaxHeight = true, 4, 3
	result, err := pack.Pack(t.Context(), []pack.Sprite{{Name: "a", Image: post}, {Name: "twin", Image: post}}, opts.Options)
	require.NoError(t, err)
	for _, c := range []struct {
		format      sheet.Format
		left, right []byte
	}{{sheet.LibGDX, top, bottom}, {sheet.JSON, bottom, top}} { // the second shows that the result was not changed
		opts.Format = c.format
		out, err := Encode(t.Context(), result, opts)
		require.NoError(t, err)
		assert.Equal(t, slices.Repeat(slices.Concat(c.left, c.left, c.right, c.right), 3), pagePixels(t, out), c.format)
	}
}

func TestWhatAFormatCannotSayIsRefused(t *testing.T) {
	opts := Exact()
	opts.Format, opts.MaxWidth, opts.MaxHeight = sheet.Starling, 4, 4
	assert.ErrorContains(t, refusal(t, pack.ErrInvalidOptions, opts, noiseFiles(2, 4, 4)...), "holds one page")
	opts.Format = sheet.CSV
	assert.ErrorContains(t, refusal(t, pack.ErrInvalidOptions, opts, pngFile("=sum.png", fixture.Noise(1, 1, 0))), `"=sum"`)

	turnedByHand := &pack.Result{Pages: []*image.NRGBA{fixture.Noise(2, 1, 0)},
		Sprites: []pack.Placement{{Name: "a", Width: 2, Height: 1, Rotated: true, OriginalWidth: 1, OriginalHeight: 2}}}
	_, err := Encode(t.Context(), turnedByHand, Kurot())
	assert.ErrorContains(t, err, `"a" is rotated`)
	_, err = Encode(t.Context(), nil, opts)
	assert.ErrorIs(t, err, pack.ErrInvalidInput)
}

func TestPremultipliedPagesSaySo(t *testing.T) {
	opts := Tight()
	opts.Premultiplied, opts.Format = true, sheet.LibGDX
	assert.Regexp(t, `pma: ?true`, string(mustPack(t, opts, noiseFiles(1, 2, 2)...).Metadata[0].Data))
}
