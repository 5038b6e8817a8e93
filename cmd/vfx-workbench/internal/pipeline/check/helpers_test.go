package check

import (
	"encoding/json"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

const tile = 32

// drawing gives the colour at each point of a tile.
type drawing func(x, y float64) color.NRGBA

type fields = map[string]any

func whateverTheEnd(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule == "abrupt-end" })
}

func nothing(_, _ float64) color.NRGBA { return color.NRGBA{} }

// disc is orange, and fades over its outer soft pixels.
func disc(cx, cy, radius, soft float64) drawing {
	return func(x, y float64) color.NRGBA {
		cover := min((radius-math.Hypot(x-cx, y-cy))/soft, 1)
		if cover <= 0 {
			return color.NRGBA{}
		}
		return color.NRGBA{250, 140, 40, uint8(255 * cover)}
	}
}

func ball(radius float64) drawing { return disc(16, 16, radius, 4) }

func (a drawing) with(change func(color.NRGBA) color.NRGBA) drawing {
	return func(x, y float64) color.NRGBA { return change(a(x, y)) }
}

func multiplied(c color.NRGBA) color.NRGBA {
	return color.NRGBA(color.RGBAModel.Convert(c).(color.RGBA))
}

func onBlack(c color.NRGBA) color.NRGBA {
	c = multiplied(c)
	c.A = 255
	return c
}

// effect returns a oneshot layer called "fx" with a row of frames.
func effect(more fields, frames ...drawing) fixture.Layer {
	m := image.NewNRGBA(image.Rect(0, 0, tile*len(frames), tile))
	for y := range tile {
		for x := range m.Rect.Dx() {
			m.SetNRGBA(x, y, frames[x/tile](float64(x%tile)+0.5, float64(y)+0.5))
		}
	}
	all := fields{"loopMode": "oneshot"}
	for name, value := range more {
		all[name] = value
	}
	return fixture.Layer{ID: "fx", Tile: tile, Cols: len(frames), Rows: 1, Image: m, Fields: all}
}

// sound returns a layer that no rule minds, but for what more brings.
func sound(id string, more fields) fixture.Layer {
	layer := effect(more, ball(8), ball(12))
	layer.ID = id
	return layer
}

func loadFrom(t *testing.T, files fstest.MapFS) (catalog.Entry, *loader.Atlas) {
	t.Helper()
	entries, err := catalog.FindIn(files, "", "the test")
	require.NoError(t, err)
	atlas, err := entries[0].Load(t.Context())
	require.NoError(t, err)
	return entries[0], atlas
}

var flags = wording.Vocabulary{Prefix: "--"}

func runOn(t *testing.T, location string, options Options) []Finding {
	t.Helper()
	entries, err := catalog.Find(t.Context(), location)
	require.NoError(t, err)
	options.Words = flags
	report, err := Run(t.Context(), entries, options, func(int, int) {})
	require.NoError(t, err)
	return report.Findings
}

func onDisk(t *testing.T, files fstest.MapFS, options Options) []Finding {
	t.Helper()
	return runOn(t, fixture.Write(t, t.TempDir(), files), options)
}

func inGrid(t *testing.T, layers ...fixture.Layer) []Finding {
	t.Helper()
	entry, atlas := loadFrom(t, fixture.Atlas("cat", layers...))
	return Atlas(t.Context(), entry, atlas, Options{Words: flags})
}

// inEveryFormat checks a layer as a grid, and requires the same findings of it
// on another tool's sheet, trimmed and turned each way.
func inEveryFormat(t *testing.T, layer fixture.Layer) []Finding {
	t.Helper()
	want := inGrid(t, layer)
	for _, turn := range []atlasformat.Rotation{atlasformat.Upright, atlasformat.Clockwise, atlasformat.CounterClockwise} {
		require.Equal(t, want, Atlas(t.Context(), catalog.Entry{}, asSheet(t, layer, turn), Options{Words: flags}), "turned by %d", turn)
	}
	return want
}

// asSheet returns a layer's atlas with trimmed frames and no manifest.
func asSheet(t *testing.T, layer fixture.Layer, turn atlasformat.Rotation) *loader.Atlas {
	t.Helper()
	_, atlas := loadFrom(t, fixture.Atlas("cat", layer))
	source := layer.Image.(*image.NRGBA)
	page := image.NewNRGBA(source.Rect)
	for i, f := range atlas.Clips[0].Frames {
		trim := image.Rect(0, 0, 0, 0)
		for j := range tile * tile {
			if x, y := j%tile, j/tile; source.NRGBAAt(f.X+x, y) != (color.NRGBA{}) {
				trim = trim.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		w, h := trim.Dx(), trim.Dy()
		for j := range w * h {
			x, y := j%w, j/w
			to := map[atlasformat.Rotation]image.Point{0: {x, y}, atlasformat.Clockwise: {h - 1 - y, x}, atlasformat.CounterClockwise: {y, w - 1 - x}}[turn]
			page.SetNRGBA(f.X+to.X, to.Y, source.NRGBAAt(f.X+trim.Min.X+x, trim.Min.Y+y))
		}
		if turn != atlasformat.Upright {
			w, h = h, w
		}
		atlas.Clips[0].Frames[i] = atlasformat.Frame{X: f.X, W: w, H: h, Rotation: turn, OffsetX: trim.Min.X, OffsetY: trim.Min.Y}
	}
	atlas.Manifest, atlas.Layers[0].Pixels = nil, page.Pix
	return atlas
}

// onSheet checks a layer's cells as the sprites fx_0, fx_1, ... of a sheet.
func onSheet(t *testing.T, layer fixture.Layer, format sheet.Format, premultiplied bool) (findings []Finding, metadata string) {
	t.Helper()
	width := layer.Image.Bounds().Dx()
	s := &sheet.Sheet{Pages: []sheet.Page{{File: "fx.png", Width: width, Height: tile, Premultiplied: premultiplied}}}
	for i := range width / tile {
		s.Sprites = append(s.Sprites, sheet.Sprite{Name: "fx_" + string(rune('0'+i)), Frame: atlasformat.Frame{X: i * tile, W: tile, H: tile}, Width: tile, Height: tile})
	}
	files, err := sheet.Write(s, format, "fx")
	require.NoError(t, err)
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"fx.png": {Data: fixture.PNG(layer.Image)}, files[0].Name: {Data: files[0].Data}})
	return runOn(t, dir, Options{}), string(files[0].Data)
}

// asSprites checks each frame of a layer as a still on one sheet.
func asSprites(t *testing.T, layer fixture.Layer) []Finding {
	t.Helper()
	atlas := asSheet(t, layer, atlasformat.Upright)
	whole := atlas.Clips[0]
	atlas.Clips = nil
	for i := range whole.Frames {
		still := whole
		still.ID, still.Frames = string(rune('a'+i)), whole.Frames[i:i+1]
		atlas.Clips = append(atlas.Clips, still)
	}
	return Atlas(t.Context(), catalog.Entry{}, atlas, Options{Words: flags})
}

// packed returns a packed atlas whose one still lies on the first of its pages.
func packed(t *testing.T, pages ...string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	var list []fields
	for _, page := range pages {
		list = append(list, fields{"file": page, "width": tile, "height": tile})
		files[page] = &fstest.MapFile{Data: fixture.PNG(effect(nil, ball(9)).Image)}
	}
	data, err := json.Marshal(fields{"category": "cat", "format": "png-packed", "pages": list, "layers": []fields{{
		"componentId": "fx", "loopMode": "loop", "width": tile, "height": tile,
		"frames": []fields{{"page": 0, "x": 0, "y": 0, "w": tile, "h": tile}},
	}}})
	require.NoError(t, err)
	files["cat.manifest.json"] = &fstest.MapFile{Data: data}
	return files
}

// only requires a single finding, of that rule and with those words.
func only(t *testing.T, findings []Finding, rule string, words ...string) Finding {
	t.Helper()
	require.Equal(t, []string{rule}, ruleNames(findings), findings)
	for _, w := range words {
		assert.Contains(t, findings[0].Message, w)
	}
	return findings[0]
}

func ruleNames(findings []Finding) (names []string) {
	for _, f := range findings {
		names = append(names, f.Rule)
	}
	return names
}
