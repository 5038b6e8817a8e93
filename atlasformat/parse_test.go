package atlasformat

import (
	_ "embed"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

var (
	//go:embed testdata/grid.manifest.json
	gridFile string
	//go:embed testdata/packed.manifest.json
	packedFile string

	// Git may check the files out with CRLF.
	grid   = strings.ReplaceAll(gridFile, "\r", "")
	packed = strings.ReplaceAll(packedFile, "\r", "")
)

// edit replaces the first of each old text with the new text after it.
func edit(doc string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(doc, pairs[i]) {
			panic("the manifest has no " + pairs[i])
		}
		doc = strings.Replace(doc, pairs[i], pairs[i+1], 1)
	}
	return doc
}

func mustParse(t *testing.T, doc string) *Manifest {
	t.Helper()
	m, err := Parse([]byte(doc))
	require.NoError(t, err)
	return m
}

func TestParseGrid(t *testing.T) {
	assert.EqualExportedValues(t, &Manifest{
		Category: "impact", Format: Grid, AtlasDir: "baked/impact",
		Layers: []Layer{{
			ComponentID: "spark é", LayerIndex: 3, TileSize: 8, GridCols: 3, GridRows: 2, FrameCount: 5, FPS: 12.5,
			LoopMode: OneShot, Direction: Forward, Pivot: Point{2, 6.5}, Alpha: Straight, Blend: BlendAlpha, Filter: FilterLinear,
			BakedAt: "2026-01-02T03:04:05Z",
			Anchors: map[string]Anchor{
				"tip": {Kind: AnchorEdge, Direction: "up"},
				"rim": {Kind: AnchorRadial, Radius: 3, LocalOffset: Point{0, 1}},
			},
		}, {
			ComponentID: "glow", TileSize: 5, GridCols: 3, GridRows: 1, FrameCount: 3, FPS: 10, Durations: []float64{50, 100, 150},
			LoopMode: Loop, Direction: PingPong, Pivot: Point{2.5, 2.5}, Alpha: Premultiplied, Blend: BlendAdditive, Filter: FilterNearest,
			BakedAt: "1767323045000",
		}},
	}, mustParse(t, grid))
}

func TestParsePacked(t *testing.T) {
	m := mustParse(t, packed)
	assert.Equal(t, []Page{{File: "impact/0.png", Width: 64, Height: 32}, {File: "impact/1.png", Width: 16, Height: 16}}, m.Pages)
	assert.Equal(t, []Clip{{
		ID: "fire/small", Width: 20, Height: 30, Pivot: Point{10, 15}, LoopMode: Loop, FPS: 24,
		Alpha: Straight, Blend: BlendAlpha, Filter: FilterLinear,
		Frames: []Frame{
			{X: 34, Y: 12, W: 30, H: 20, Rotation: Clockwise},
			{Layer: 1, X: 1, Y: 2, W: 3, H: 4, OffsetX: 5, OffsetY: 6},
		},
	}}, m.Clips())
}

func TestForgivenFormsReadAsTheCleanFile(t *testing.T) {
	forms := []string{
		"\ufeff" + grid,
		"\ufeff\ufeff" + grid,
		strings.ReplaceAll(grid, "\n", "\r\n"),
		edit(grid, `"tileSize": 8`, `"tileSize": 8.0`),
		edit(grid, `"tileSize": 8`, `"tileSize": "8"`, `12.5`, `" 12.5"`, `100.0`, `"100"`),
		edit(grid, `oneshot`, `OneShot`, `png-grid`, `PNG_GRID`),
		edit(grid, `oneshot`, `one-shot`, `pingpong`, `Ping Pong`),
		edit(grid, `loopMode`, `loop_mode`, `fps`, `FPS`),
		edit(grid, `"name"`, `"blend": null, "name"`),
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(grid)
		require.NoError(t, err)
		forms = append(forms, wide)
		_, err = Parse([]byte(wide[2:]))
		assert.ErrorContains(t, err, "UTF-16 with no byte-order mark")
	}
	for i, form := range forms {
		assert.EqualExportedValues(t, mustParse(t, grid), mustParse(t, form), "form %d", i)
	}
	assert.EqualExportedValues(t, mustParse(t, packed), mustParse(t, edit(packed, `true`, `"True"`, `impact/0`, `./impact/0`)))
}

var goodManifests = map[string]string{
	"grid":                      grid,
	"packed":                    packed,
	"no layers":                 `{"category": "any name", "format": "png-grid", "layers": [ ]}` + "\n",
	"no pages":                  `{"category":"a","format":"png-packed","pages":[],"layers":[]}` + "\n",
	"a full grid":               edit(grid, `"frameCount": 5`, `"frameCount": 6`),
	"parameterized without fps": edit(grid, `"fps": 12.5,`, ``, `oneshot`, `parameterized`),
	"one frame at 0 fps":        edit(grid, `12.5`, `0`, `"frameCount": 5`, `"frameCount": 1`),
	"a pivot off the tile":      edit(grid, `6.5`, `-40`),
	"no anchors":                edit(packed, `"fps"`, `"anchors": { }, "fps"`),
	"a packed frameCount":       edit(packed, `"fps"`, `"frameCount": 2, "fps"`),
	"the other format's fields": edit(packed, `"fps"`, `"tileSize": 8, "fps"`),
}

const (
	spark = `layers[0] "spark é": `
	glow  = `layers[1] "glow": `
	fire  = `layers[0] "fire/small": `

	badID   = `componentId names the layer's PNG, so it cannot be "." or ".." or hold slashes or control characters; rename it`
	badPath = `; it must be a path below the manifest's folder, with forward slashes and no ".."`
)

// badFields are wrong in a way that the schema can also see.
var badFields = []struct{ doc, want string }{
	{`[1]`, `the file holds a list, but a manifest is an object with category, format and layers`},
	{edit(packed, `"version": 1`, `"version": 4`, `"fps": 24,`, ``), `version is 4, but this release reads up to 3; update vfxatlas`},
	{edit(packed, `"version": 1`, `"version": 0`), `version is 0; it must be a whole number, 1 or more`},
	{edit(grid, `png-grid`, `ktx2-astc`), `format "ktx2-astc" is reserved and cannot be read; bake the atlas as "png-grid"`},
	{edit(grid, `png-grid`, `ktx2-etc2`), `format "ktx2-etc2" is reserved and cannot be read; bake the atlas as "png-grid"`},
	{edit(packed, `png-packed`, `webp`), `format is "webp"; it must be "png-grid" or "png-packed"`},
	{edit(grid, `"format"`, `"x"`), `format is missing; add it as "png-grid" or "png-packed"`},
	{edit(grid, `"category"`, `"x"`), `category is missing; add it as text in double quotes`},
	{edit(grid, `"impact"`, `""`), `category is empty; give it a name`},
	{edit(grid, `"baked/impact"`, `7`), `atlasDir is 7; it must be text in double quotes`},
	{edit(grid, `"layers"`, `"x"`), `layers is missing; add it as a list in [ ]`},
	{edit(grid, `"layers"`, `"layers": {}, "x"`), `layers is an object; it must be a list in [ ]`},
	{edit(grid, `"layers"`, `"layers": [null], "x"`), `layers[0] is null; it must be an object in { }`},
	{edit(grid, `"componentId"`, `"x"`), `layers[0].componentId is missing; add it as text in double quotes`},
	{edit(grid, `spark é`, `..`), `layers[0] "..": ` + badID},
	{edit(grid, `spark é`, `/etc/x`), `layers[0] "/etc/x": ` + badID},
	{edit(grid, `spark é`, `a\\b`), `layers[0] "a\\b": ` + badID},
	{edit(grid, `spark é`, `a\nb`), `layers[0] "a\nb": ` + badID},
	{edit(grid, `"layerIndex": 3`, `"layerIndex": -1`), spark + `layerIndex is -1; it must be a whole number, 0 or more`},
	{edit(grid, `"tileSize": 8`, `"tileSize": 8.5`), spark + `tileSize is 8.5; it must be a whole number, 1 or more`},
	{edit(grid, `"gridCols": 3`, `"gridCols": 0`), spark + `gridCols is 0; it must be a whole number, 1 or more`},
	{edit(grid, `"gridRows"`, `"x"`), spark + `gridRows is missing; add it as a whole number, 1 or more`},
	{edit(grid, `"frameCount": 5`, `"frameCount": 0`), spark + `frameCount is 0; it must be a whole number, 1 or more`},
	{edit(grid, `"fps"`, `"x"`), spark + `fps is missing; add it as a number, such as 12 or 12.5`},
	{edit(grid, `12.5`, `0`), spark + `fps is 0, so the clip would never move; set a rate, or make loopMode "parameterized"`},
	{edit(grid, `12.5`, `null`), spark + `fps is null; it must be a number, such as 12 or 12.5`},
	{edit(grid, `12.5`, `-1`), spark + `fps is -1; it must be from 0 to 1000000`},
	{edit(grid, `12.5`, `"12,5"`), spark + `fps is "12,5"; it must be a number, such as 12 or 12.5`},
	{edit(grid, `12.5`, `"NaN"`), spark + `fps is "NaN"; it must be a number, such as 12 or 12.5`},
	{edit(grid, `12.5`, `1e999`), spark + `fps is 1e999; it must be a number, such as 12 or 12.5`},
	{edit(grid, `oneshot`, `once`), spark + `loopMode is "once"; it must be "oneshot", "loop" or "parameterized"`},
	{edit(grid, `, "y": 6.5`, ``), spark + `pivot.y is missing; add it as a number, such as 12 or 12.5`},
	{edit(grid, `{"x": 2, "y": 6.5}`, `[2, 6]`), spark + `pivot is a list; it must be an object in { }`},
	{edit(grid, `"tip"`, `"a\nb"`, `"edge"`, `"top"`), spark + `anchors.a\nb.kind is "top"; it must be "pivot", "edge" or "radial"`},
	{edit(grid, `1767323045000`, `true`), glow + `bakedAt is true; it must be a date in double quotes, or a number`},
	{edit(grid, `pingpong`, `back`), glow + `direction is "back"; it must be "forward", "reverse" or "pingpong"`},
	{edit(grid, `premultiplied`, `yes`), glow + `alpha is "yes"; it must be "straight" or "premultiplied"`},
	{edit(grid, `additive`, `screen`), glow + `blend is "screen"; it must be "alpha" or "additive"`},
	{edit(grid, `nearest`, `cubic`), glow + `filter is "cubic"; it must be "linear" or "nearest"`},
	{edit(grid, `100.0, 150`, `0, 4e6`), glow + "durations[1] is 0; it must be milliseconds, from 0.001 to 3600000\n" +
		glow + "durations[2] is 4e6; it must be milliseconds, from 0.001 to 3600000"},
	{edit(packed, `"pages"`, `"x"`), `pages is missing; add it as a list in [ ]`},
	{edit(packed, `"pages": [`, `"pages": [7,`), `pages[0] is 7; it must be an object in { }`},
	{edit(packed, `impact/0.png`, `../0.png`), `pages[0].file is "../0.png"` + badPath},
	{edit(packed, `impact/0.png`, `/0.png`), `pages[0].file is "/0.png"` + badPath},
	{edit(packed, `impact/0.png`, `C:/0.png`), `pages[0].file is "C:/0.png"` + badPath},
	{edit(packed, `impact/0.png`, `a\\0.png`), `pages[0].file is "a\\0.png"` + badPath},
	{edit(packed, `impact/0.png`, `./`), `pages[0].file is "./"` + badPath},
	{edit(packed, `"fps"`, `"x"`), fire + `fps is missing; add it as a number, such as 12 or 12.5`},
	{edit(packed, `"width": 20,`, ``), fire + `width is missing; add it as a whole number, 1 or more`},
	{edit(packed, `"frames"`, `"frames": [], "x"`), fire + `frames is empty; a clip needs at least one`},
	{edit(packed, `"w": 3`, `"w": 0`), fire + `frames[1].w is 0; it must be a whole number, 1 or more`},
	{edit(packed, `true`, `90`), fire + "frames[0].rotated is 90; it must be true or false"},
}

// badRelations are wrong in a way that only Parse can see.
var badRelations = []struct{ doc, want string }{
	{edit(grid, `"seed"`, `seed`), `line 5, column 3: expected a field name in double quotes, but found 's'`},
	{edit(grid, `spark é`, `glow`), glow + `componentId is also that of layers[0]; give each layer its own`},
	{edit(grid, `"layerIndex": 3`, `"layerIndex": 0`), glow + `layerIndex is 0, as in layers[0]; give each layer its own`},
	{edit(grid, `"frameCount": 5`, `"frameCount": 7`), spark + `frameCount is 7, but the 3x2 grid holds 6; lower it or enlarge the grid`},
	{edit(grid, `"tileSize": 8`, `"tileSize": 1e30`), spark + `tileSize is 1e30; it must be at most 268435456`},
	{edit(grid, `"tileSize": 8`, `"tileSize": 1e8`), spark + `tileSize and the grid make an image 300000000 px across; correct them`},
	{edit(grid, `"name"`, `"fps": 1, "name"`), spark + `fps is given 2 times; keep one`},
	{edit(grid, `"rim"`, `"tip"`), spark + `anchors.tip is given twice; keep one`},
	{edit(grid, `, 150]`, `]`), glow + `durations has 2 entries for 3 frames; give one for each frame`},
	{edit(packed, `"fps"`, `"frameCount": 3, "fps"`), fire + `frameCount is 3, but frames lists 2; make them agree`},
	{edit(packed, `"fps"`, `"frameCount": 2, "frameCount": 2, "fps"`), fire + `frameCount is given 2 times; keep one`},
	{edit(packed, `"page": 1`, `"page": 2`), fire + `frames[1].page is 2, but pages lists 2; count them from 0`},
	{edit(packed, `"x": 34`, `"x": 35`), fire + `frames[0].x and y put 30x20 px at 35,12, past the edge of the 64x32 page; correct them or the size`},
	{edit(packed, `"offsetX": 5`, `"offsetX": 18`),
		fire + `frames[1].offsetX and offsetY put 3x4 px at 18,6, past the edge of the 20x30 canvas; correct them or the size`},
}

func TestEachFaultHasItsMessage(t *testing.T) {
	for _, c := range append(badRelations, badFields...) {
		m, err := Parse([]byte(c.doc))
		assert.Nil(t, m)
		assert.EqualError(t, err, c.want)
		assert.IsType(t, &Error{}, err)
	}
}

func TestAllProblemsAreReportedAtOnce(t *testing.T) {
	_, err := Parse([]byte(edit(grid, `"impact"`, `""`, `12.5`, `-1`, `additive`, `x`)))
	report, ok := errors.AsType[*Error](err)
	require.True(t, ok)
	require.Len(t, report.Problems, 3)
	for i, clip := range []string{"", "spark é", "glow"} {
		assert.Equal(t, clip, report.Problems[i].Clip)
	}
	report.File = "a.json"
	assert.EqualError(t, err, "a.json: category is empty; give it a name\n"+
		"a.json: "+spark+"fps is -1; it must be from 0 to 1000000\n"+
		"a.json: "+glow+`blend is "x"; it must be "alpha" or "additive"`)
}
