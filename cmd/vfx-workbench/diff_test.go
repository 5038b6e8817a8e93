package main

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestDiffNamesEachChange(t *testing.T) {
	t.Chdir(t.TempDir())
	tile := func(id string, level uint8, fields map[string]any) fixture.Layer {
		return fixture.Layer{ID: id, Tile: 4, Cols: 1, Rows: 1, Fields: fields, Image: fixture.Box(4, 4, image.Rect(0, 0, 2, 2), color.NRGBA{level, 0, 0, 255})}
	}
	fixture.Write(t, "a", fixture.Atlas("fx", tile("kept", 9, nil), tile("dim", 200, nil), tile("tuned", 9, nil), tile("gone", 9, nil), tile("longer", 9, nil)))
	fixture.Write(t, "b", fixture.Atlas("fx", tile("new", 9, nil), tile("kept", 9, nil), tile("dim", 149, nil), tile("tuned", 9, map[string]any{"fps": 3, "filter": "nearest"}),
		fixture.Layer{ID: "longer", Tile: 4, Cols: 2, Rows: 1}))
	fixture.Write(t, "b", fixture.Atlas("other", tile("kept", 9, nil)))

	assert.JSONEq(t, `{"clips": [
		{"category": "fx", "id": "kept", "change": "same"}, {"category": "fx", "id": "dim", "change": "changed", "quality": 28.966},
		{"category": "fx", "id": "tuned", "change": "changed"}, {"category": "fx", "id": "gone", "change": "removed"},
		{"category": "fx", "id": "longer", "change": "changed"}, {"category": "fx", "id": "new", "change": "added"},
		{"category": "other", "id": "kept", "change": "added"}]}`, succeed(t, "diff", "a", "b", "--json"))
	assert.Regexp(t, `(?s)fx/dim +changed: 28.9 dB.*changed: timing, filter linear to nearest.*frames 1 to 2.*1 same, 3 changed, 2 added, 1 removed`, succeed(t, "diff", "a", "b"))

	got := execute(t.Context(), "diff", "a", "b", "--min-quality", "29.5")
	assert.Equal(t, 1, got.status)
	assert.Regexp(t, `^.*fx/dim has 28.9 dB, below the least of 29.5 dB\n.*fx/gone is missing.*\n.*fx/longer has another canvas.*\n$`, got.stderr)
	got = execute(t.Context(), "diff", "a", "b", "--codec", "bc7")
	assert.Contains(t, got.stderr, "fx.manifest.json has no bc7 pages, so it is compared by the PNG pages that such a device takes")
	assert.Contains(t, got.stdout, "28.9 dB")
	refuse(t, 2, "diff", "a")
	refuse(t, 2, "diff", "a", "b", "--min-quality", "high")
}

func TestDiffSeesThroughEveryForm(t *testing.T) {
	inReleasedProject(t)
	assert.Contains(t, succeed(t, "diff", "grid", "compacted", "--min-quality", "100"), "5 same, 0 changed")
	succeed(t, "pack", "art/spark", "--format", "libgdx", "-o", "other")
	assert.Contains(t, succeed(t, "diff", "sheet", "other"), "6 same, 0 changed, 0 added, 0 removed")
	succeed(t, "compact", "art/ring.png", "--grid", "4x2", "-o", "ring")
	assert.Contains(t, succeed(t, "diff", "art/ring.png", "ring", "--grid", "4x2"), "1 same, 0 changed")
}

func TestDiffFailsVectorsThatAreLostOrWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	good, lost, wrong := fixture.Sliding("box"), fixture.Sliding("box"), fixture.Sliding("box")
	lost.Motion, wrong.Motion = nil, fixture.Noise(24, 8, 1)
	for folder, layer := range map[string]fixture.Layer{"good": good, "lost": lost, "wrong": wrong} {
		fixture.Write(t, folder, fixture.Atlas("fx", layer))
	}
	succeed(t, "compact", "good", "-o", "compacted")
	assert.Contains(t, succeed(t, "diff", "good", "compacted"), "1 same")
	assert.Contains(t, succeed(t, "info", "compacted", "--json"), `"motion": true`)
	assert.Contains(t, succeed(t, "diff", "lost", "good", "--min-quality", "99"), "changed: motion vectors")
	assert.Contains(t, execute(t.Context(), "diff", "good", "lost", "--min-quality", "20").stderr, "has lost its motion vectors")
	assert.Contains(t, execute(t.Context(), "diff", "good", "wrong", "--min-quality", "20").stderr, "below the least")
}

func TestDiffAllowsAClipItsOwnQuality(t *testing.T) {
	t.Chdir(t.TempDir())
	layer := fixture.Layer{ID: "a", Tile: 32, Cols: 1, Image: fixture.Box(32, 32, image.Rect(5, 5, 26, 26), color.NRGBA{200, 90, 0, 255}),
		Fields: map[string]any{"ship": map[string]any{"quality": 20}}}
	files := fixture.Atlas("fx", layer)
	files["fx.manifest.json"].Data = bytes.Replace(files["fx.manifest.json"].Data, []byte("{"), []byte(`{"version": 3,`), 1)
	fixture.Write(t, "a", files)
	succeed(t, "compact", "a", "--quality", "35", "-o", "b")
	assert.Regexp(t, `changed: 2\d\.\d dB`, succeed(t, "diff", "a", "b", "--min-quality", "35"))
}
