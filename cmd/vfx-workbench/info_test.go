package main

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestInfo(t *testing.T) {
	files := fixture.Atlas("impact",
		fixture.Layer{ID: "<boom>", Tile: 8, Cols: 3, Fields: map[string]any{"fps": 29.97, "loopMode": "oneshot"}},
		fixture.Layer{ID: "shield", Rows: 4, Fields: map[string]any{"fps": 0, "loopMode": "parameterized", "blend": "additive", "layerIndex": 2}})
	maps.Copy(files, fixture.Atlas("empty"))
	dir := fixture.Write(t, t.TempDir(), files)

	assert.Equal(t, `empty: 0x0 px, 0 layers, 0 bytes

impact: 24x16 px, 3 layers, 4.5 KiB
  <boom>  8x8  3 frames  29.97 fps  oneshot        alpha
  shield  4x4  8 frames  -          parameterized  additive
`, succeed(t, "info", dir))

	assert.JSONEq(t, `{"atlases": [
		{"category": "empty", "width": 0, "height": 0, "layers": 0, "textureBytes": 0, "clips": []},
		{"category": "impact", "width": 24, "height": 16, "layers": 3, "textureBytes": 4608, "clips": [
			{"id": "<boom>", "frames": 3, "fps": 29.97, "loopMode": "oneshot"},
			{"id": "shield", "frames": 8, "fps": 0, "loopMode": "parameterized"}]}]}`, succeed(t, "info", dir, "--json"))
}

func TestInfoWithoutAPathListsTheSamples(t *testing.T) {
	assert.Regexp(t, `(?s)^body: .*impact: .*explosion .*muzzle: .*persistent: `, succeed(t, "info"))
}

func TestWhatACommandCannotKeepIsSaid(t *testing.T) {
	frame := &fstest.MapFile{Data: fixture.PNG(fixture.Noise(4, 4, 1))}
	t.Chdir(fixture.Write(t, t.TempDir(), fstest.MapFS{
		"p/color.1.png": frame, "p/color.2.png": frame, "p/mv.1.png": frame, "p/mv.2.png": frame,
		"hot.exr": {Data: fixture.FlatEXR(8, 8, 16, 4, 1, 1).Bytes()}, "sun.exr": {Data: fixture.FlatEXR(8, 8, 999, 4, 1, 1).Bytes()},
	}))
	for _, c := range [][2]string{
		{"compact p -o a", "as the passes of a render do; choose one to bake, such as --layer color"},
		{"pack hot.exr -o b", "the light above white in hot.exr is clipped"},
		{"bake sun.exr --category c --id x -o c", "any that is brighter is clipped; a lower --exposure keeps it"},
		{"unpack c -o d", "a peak of 64"},
	} {
		result := execute(t.Context(), strings.Fields(c[0])...)
		assert.Zero(t, result.status, c[0])
		assert.Contains(t, result.stderr, c[1])
	}
}
