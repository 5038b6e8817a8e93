package compact

import (
	"encoding/json"
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestClipDataAndUnknownFieldsAreKeptInOrder(t *testing.T) {
	const kept = `"z":1e3,"componentId":"a","frameCount":3,"fps":50,"durations":[10,20,30],"direction":"pingpong","loopMode":"loop",` +
		`"pivot":{"unit":"px","x":1.5,"y":2},"anchors":{"tip":{"kind":"edge","note":[null]}},"bakedAt":17,"blend":"additive","palette":[[1,0.50]]`
	const top = `{"studio":{"b":1,"a":2},"category":"fx","format":"png-grid","atlasDir":"x","layers":[{`
	files := fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 8, Cols: 2, Rows: 2})
	files[manifestName].Data = []byte(top + kept + `,"layerIndex":3,"tileSize":8,"gridCols":2,"gridRows":2}],"last":true}`)
	out := compacted(t, find(t, fixture.Write(t, t.TempDir(), files))[0], Defaults())

	text := regexp.MustCompile(`\s`).ReplaceAllString(tree(t, out.root)[manifestName], "")
	assert.Contains(t, text, strings.Replace(top, "png-grid", "png-packed", 1)+kept+`,"width":8,"height":8,"frames":[`)
	assert.Contains(t, text, `"last":true`)
	assert.NotRegexp(t, "layerIndex|tileSize|grid", text)
	assert.Len(t, out.after.Manifest.Layers[0].Frames, 3)
	assert.Len(t, out.frames("a"), 4)
}

func TestFieldsThatWouldBeLostAreRefused(t *testing.T) {
	_, err := attempt(t, write(t, fixture.Layer{ID: "a", Fields: fields{"Width": 2.5, "height": 4, "frames": []string{"a.png"}}}), t.TempDir(), Defaults())
	assert.EqualError(t, err, `fx.manifest.json: layers[0] "a": "Width" is a field that png-packed needs for itself; rename it`+"\n"+
		`fx.manifest.json: layers[0] "a": "frames" is a field that png-packed needs for itself; rename it`)

	paged := fstest.MapFS{manifestName: {Data: []byte(`{"category":"fx","format":"png-grid","layers":[],"pages":3}`)}}
	_, err = attempt(t, fixture.Write(t, t.TempDir(), paged), t.TempDir(), Defaults())
	assert.ErrorContains(t, err, `fx.manifest.json: "pages" is a field`)
}

func TestUnknownFieldsStayWithFramesThatSwapPlaces(t *testing.T) {
	m, err := atlasformat.Parse([]byte(`{"category":"fx","format":"png-packed","pages":[{"file":"p.png","width":8,"height":4,"tag":"page"}],
		"layers":[{"componentId":"a","fps":1,"loopMode":"loop","width":4,"height":4,"frames":[
		{"page":0,"x":0,"y":0,"w":4,"h":4,"tag":"first"},{"page":0,"x":4,"y":0,"w":4,"h":4,"tag":"second"}]}]}`))
	require.NoError(t, err)
	frames := slices.Clone(m.Layers[0].Frames)
	slices.Reverse(frames)
	data, err := marshalPacked(m, []atlasformat.Page{{File: "q.png", Width: 8, Height: 4}}, nil, []atlasformat.Clip{{Frames: frames}}, Options{})
	require.NoError(t, err)
	type entry struct {
		X   int
		Tag string
	}
	var got struct {
		Pages  []entry
		Layers []struct{ Frames []entry }
	}
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, []entry{{0, "page"}}, got.Pages)
	assert.Equal(t, []entry{{4, "first"}, {0, "second"}}, got.Layers[0].Frames)
}

func TestPackedInput(t *testing.T) {
	gltest.Context(t)
	first := compactLayers(t, Defaults(), everyKind(27)...)
	again := compacted(t, find(t, first.root)[0], Defaults())
	assert.Equal(t, tree(t, first.root), tree(t, again.root))

	smaller := compacted(t, find(t, first.root)[0], within(48))
	assert.Greater(t, smaller.Pages, 1)
	smaller.drawsTheSame(t, render.Options{Scale: 2, CrossFade: true})
}

func TestSheetsAndArtBecomeManifests(t *testing.T) {
	gltest.Context(t)
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
		"page.png": {Data: fixture.PNG(spot(30, image.Rect(0, 0, 25, 22), 1))},
		"hash.json": {Data: []byte(`{"meta":{"image":"page.png"},"frames":{
			"run/1.png":{"frame":{"x":1,"y":2,"w":9,"h":5},"rotated":true,"trimmed":true,"duration":40,"spriteSourceSize":{"x":3,"y":0,"w":9,"h":5},"sourceSize":{"w":20,"h":14}},
			"run/2.png":{"frame":{"x":9,"y":9,"w":20,"h":14},"duration":70.5}}}`)},
		"spine.atlas":  {Data: []byte("page.png\nsize: 30,30\nturned\n  rotate: true\n  xy: 2, 3\n  size: 11, 6\n  orig: 16, 16\n  offset: 2, 4\n")},
		"frames/1.png": {Data: fixture.PNG(spot(20, image.Rect(2, 2, 9, 9), 2))},
		"frames/2.png": {Data: fixture.PNG(fixture.Noise(7, 12, 3))},
	})
	turns := map[atlasformat.Rotation]bool{}
	for _, name := range []string{"hash.json", "spine.atlas", "page.png", "frames"} {
		entry := find(t, filepath.Join(dir, name))[0]
		if name == "page.png" {
			entry.Grid = grid.Grid{Cols: 4, Rows: 2, Frames: 7} // cells of uneven size
		}
		out := compacted(t, entry, Defaults())
		// Not magnified: filtering rounds a turned frame, or one with no margin, differently.
		out.drawsTheSame(t, render.Options{Scale: 1}, render.Options{Scale: 1, CrossFade: true})
		turns[out.before.Clips[0].Frames[0].Rotation] = true
	}
	assert.Len(t, turns, 3)
}

func TestRealSheet(t *testing.T) {
	path := corpus.Path(t, "sheets", "kurot", "eui", "eui.json")
	gltest.Context(t)
	compacted(t, find(t, path)[0], Defaults()).drawsTheSame(t, render.Options{Scale: 2})
}
