package atlasformat

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

func mustMarshal(t *testing.T, m *Manifest) string {
	t.Helper()
	data, err := m.Marshal()
	require.NoError(t, err)
	return string(data)
}

func newManifest() *Manifest {
	return &Manifest{Category: "body", Format: Grid, Layers: []Layer{{
		ComponentID: "a&b", FrameCount: 2, TileSize: 8, GridCols: 2, GridRows: 1, LoopMode: Loop, Pivot: Point{4, 4},
		Durations: []float64{100, 200}, Anchors: map[string]Anchor{"tip": {Kind: AnchorEdge}},
	}}}
}

const tidy = `{
  "category": "body",
  "format": "png-grid",
  "layers": [
    {
      "componentId": "a&b",
      "layerIndex": 0,
      "frameCount": 2,
      "tileSize": 8,
      "gridCols": 2,
      "gridRows": 1,
      "fps": 6.666667,
      "durations": [100, 200],
      "loopMode": "loop",
      "pivot": {"x": 4, "y": 4},
      "anchors": {
        "tip": {"kind": "edge"}
      }
    }
  ]
}
`

func TestANewManifestIsTidy(t *testing.T) {
	assert.Equal(t, tidy, mustMarshal(t, newManifest()))
}

func TestAnUnchangedManifestKeepsItsBytes(t *testing.T) {
	for name, doc := range goodManifests {
		assert.Equal(t, doc, mustMarshal(t, mustParse(t, strings.TrimSpace(doc))), name)
	}
	for _, doc := range []string{
		strings.ReplaceAll(grid, "\n", "\r\n"),
		strings.ReplaceAll(packed, "  ", "\t"),
		edit(grid, `"tileSize": 8`, `"tileSize" : 8.0 `, `spark é`, `spark \u00e9`),
		edit(packed, `"fps"`, `"durations": null, "Durations": 3, "bakedAt": null, "pivot": null, "fps"`),
	} {
		assert.Equal(t, doc, mustMarshal(t, mustParse(t, doc)))
	}
}

func TestForgivenSpellingsAreWrittenPlain(t *testing.T) {
	doc := "\ufeff" + edit(grid, `oneshot`, `One-Shot`, `"tileSize": 8`, `"tile_size": "8"`)
	assert.Equal(t, grid, mustMarshal(t, mustParse(t, doc)))
}

func TestAnEditChangesOnlyItsOwnText(t *testing.T) {
	const next = ",\n      "
	for _, c := range []struct {
		doc    string
		change func(*Layer)
		want   []string
	}{
		{grid, func(l *Layer) { l.FPS = 30 }, []string{`12.5`, `30`}},
		{grid, func(l *Layer) { l.Pivot = Point{4, 4} }, []string{`{"x": 2, "y": 6.5}`, `{"x": 4, "y": 4}`}},
		{grid, func(l *Layer) { l.Blend = BlendAdditive }, []string{`0, 0]]`, `0, 0]]` + next + `"blend": "additive"`}},
		{grid, func(l *Layer) { l.BakedAt = "today" }, []string{`2026-01-02T03:04:05Z`, `today`}},
		{grid, func(l *Layer) { l.BakedAt = "" }, []string{`"bakedAt": "2026-01-02T03:04:05Z"` + next, ``}},
		{grid, func(l *Layer) { l.Anchors["tip"] = Anchor{Kind: AnchorEdge, Direction: "down"} }, []string{`"up"`, `"down"`}},
		{grid, func(l *Layer) { l.Anchors["top"] = l.Anchors["tip"]; delete(l.Anchors, "tip") }, []string{
			`"tip": {"kind": "edge", "direction": "up", "note": "flame"}` + next + "  ", ``,
			"\n      }", next + `  "top": {"kind": "edge", "direction": "up", "note": "flame"}` + "\n      }",
		}},
		{grid, func(l *Layer) { delete(l.Anchors, "tip") }, []string{`"tip": {"kind": "edge", "direction": "up", "note": "flame"}` + next + "  ", ``}},
		{tidy, func(l *Layer) { l.Durations[0] = 300 }, []string{`[100,`, `[300,`, `6.666667`, `4`}},
		{tidy, func(l *Layer) { l.Durations = nil }, []string{`"durations": [100, 200]` + next, ``}},
		{edit(tidy, `"loopMode"`, `"Durations": [1, 1], "loopMode"`), func(l *Layer) { l.Durations = nil },
			[]string{`"durations": [100, 200]` + next + `"Durations": [1, 1], `, ``, "\n      \"loopMode", ` "loopMode`}},
		{packed, func(l *Layer) { l.Frames[0].X = 0 }, []string{`"x": 34`, `"x": 0`}},
	} {
		m := mustParse(t, c.doc)
		c.change(&m.Layers[0])
		assert.Equal(t, edit(c.doc, c.want...), mustMarshal(t, m))
	}
}

func TestUnknownFieldsFollowWhatMoves(t *testing.T) {
	m := mustParse(t, packed)
	slices.Reverse(m.Pages)
	layer := &m.Layers[0]
	layer.Frames, layer.FrameCount = layer.Frames[1:], 1
	doc := mustMarshal(t, m)
	assert.NotContains(t, doc, `"whole"`)
	assert.Contains(t, doc, `"height": 32, "hash": "aa"`)
	assert.Contains(t, doc, `"height": 16, "hash": "bb"`)

	m = mustParse(t, grid)
	slices.Reverse(m.Layers)
	assert.JSONEq(t, `"Étincelle"`, string(mustParse(t, mustMarshal(t, m)).Layers[1].Extra("name")))
}

func TestGridToPackedAndBack(t *testing.T) {
	m := mustParse(t, grid)
	want := m.Clips()
	m.Format, m.Pages = Packed, slices.Repeat([]Page{{File: "0.png", Width: 24, Height: 16}}, 4)
	for i := range m.Layers {
		l := &m.Layers[i]
		l.Width, l.Height, l.Frames = l.TileSize, l.TileSize, want[i].Frames[:l.FrameCount]
	}
	doc := mustMarshal(t, m)
	for _, name := range gridFields {
		assert.NotContains(t, doc, name)
	}
	assert.Contains(t, doc, `"palette": [[1, 0.50, 0], [0, 0, 0]]`)
	assert.Contains(t, doc, "\n        "+`{"page": 3, "x": 8, "y": 0, "w": 8, "h": 8, "offsetX": 0, "offsetY": 0, "rotated": false},`+"\n")

	m = mustParse(t, doc)
	assert.Equal(t, want, m.Clips())
	m.Format = Grid
	for i, old := range mustParse(t, grid).Layers {
		l := &m.Layers[i]
		l.LayerIndex, l.TileSize, l.GridCols, l.GridRows = old.LayerIndex, old.TileSize, old.GridCols, old.GridRows
	}
	assert.JSONEq(t, grid, mustMarshal(t, m))
}

func TestMarshalRefusesWhatParseWould(t *testing.T) {
	for want, change := range map[string]func(*Layer){
		`fps is "NaN"`:                   func(l *Layer) { l.FPS = math.NaN() },
		`loopMode is ""`:                 func(l *Layer) { l.LoopMode = "" },
		`w is -3`:                        func(l *Layer) { l.Frames[1].W = -3 },
		`rotated is "counter-clockwise"`: func(l *Layer) { l.Frames[0].Rotation = CounterClockwise },
	} {
		m := mustParse(t, packed)
		change(&m.Layers[0])
		data, err := m.Marshal()
		assert.ErrorContains(t, err, want)
		assert.Nil(t, data)
	}
}

func TestRealManifests(t *testing.T) {
	files, err := filepath.Glob(corpus.Path(t, "atlases", "*"+Suffix))
	require.NoError(t, err)
	clips, schema := 0, compileSchema(t)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		m := mustParse(t, string(data))
		clips += len(m.Clips())
		assert.Equal(t, filepath.Base(file), m.Category+Suffix)
		assert.Equal(t, strings.TrimSpace(string(data))+"\n", mustMarshal(t, m), file)
		assert.NoError(t, schema.Validate(decodeJSON(t, string(data))), file)
	}
	assert.Equal(t, 9, clips)
}

func FuzzRoundTrip(f *testing.F) {
	for _, doc := range goodManifests {
		f.Add(doc)
	}
	for _, c := range badRelations {
		f.Add(c.doc)
	}
	f.Add(movingGrid)
	f.Add(movingPacked)
	f.Fuzz(func(t *testing.T, doc string) {
		m, err := Parse([]byte(doc))
		if err != nil {
			require.IsType(t, &Error{}, err)
			return
		}
		once := mustMarshal(t, m)
		again := mustParse(t, once)
		require.Equal(t, m.Clips(), again.Clips())
		require.Equal(t, m.Pages, again.Pages)
		if slices.ContainsFunc(m.Layers, func(l Layer) bool { return l.HasMotion() }) { // they go with the last vectors
			require.Equal(t, m.MotionPages, again.MotionPages)
		}
		require.Equal(t, once, mustMarshal(t, again))
	})
}
