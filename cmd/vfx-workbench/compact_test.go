package main

import (
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// sparse returns an atlas root with one small dot in a 64 px tile, then a blank tile.
func sparse(t *testing.T) string {
	dot := fixture.Box(128, 64, image.Rect(9, 9, 23, 23), color.NRGBA{255, 0, 0, 255})
	return fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "dot", Tile: 64, Image: dot}))
}

func TestCompactReportsMemory(t *testing.T) {
	source, root := sparse(t), t.TempDir()
	report := succeed(t, "compact", source, "--max-size", "16x20", "-o", root)
	assert.Equal(t, "fx: 2 frames, 2 stored, on 1 page of 16x20 px; texture memory 32.0 KiB before, 1.2 KiB after (3.9%)\n", report)
	assert.Equal(t, report+"no file changed\n", succeed(t, "compact", source, "--max-size", "16x20", "-o", root))
	assert.Contains(t, succeed(t, "compact", source, "--mip-levels", "0", "--max-size", "17x16", "--smallest", "-o", root), "17x16 px")
	assert.Contains(t, refuse(t, 1, "compact", source, "--max-size", "8", "-o", root), `frame 0 of "dot" needs 16x16 px`)
}

func TestCompactHintsAtAGridForABareImage(t *testing.T) {
	file, root := filepath.Join(sparse(t), "fx", "dot.png"), t.TempDir()
	assert.Contains(t, refuse(t, 1, "compact", file, "--max-size", "8", "-o", root), "dot.png: the image is taken as one frame")
	for grid, hints := range map[grid.Grid]int{{}: 1, {Cols: 2, Rows: 1}: 0} {
		entries, err := catalog.Find(t.Context(), file)
		require.NoError(t, err)
		entries[0].Grid = grid
		results, _, err := compact.Run(t.Context(), entries, root, compact.Defaults(), func(int, int) {})
		require.NoError(t, err)
		assert.Equal(t, hints, strings.Count(strings.Join(flagWords.Texts(results[0].Notices), ""), "--grid"))
	}
}

func TestCompactedSamplesPassTheCheck(t *testing.T) {
	root := t.TempDir()
	assert.Contains(t, succeed(t, "compact", "-o", root), "\nin all: texture memory ")
	assert.Contains(t, succeed(t, "check", root, "--strict", "--json"), `"findings": []`)
}

func TestCompactRefusesWrongUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"":                       "--output is needed",
		"-o out --max-size big":  "is no size",
		"-o out --max-size 3":    "from 4 to 16384",
		"-o out --max-size 1e5":  "is no size",
		"-o out --mip-levels 7":  "from 0 to 6",
		"-o out --mip-levels -1": "from 0 to 6",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("compact "+flags)...), want)
	}
	assert.NoDirExists(t, "out")
}

func TestBakeRefusesACompactedAtlas(t *testing.T) {
	root := t.TempDir()
	succeed(t, "compact", sparse(t), "-o", root)
	art := fixture.Write(t, t.TempDir(), fstest.MapFS{"1.png": {Data: fixture.PNG(fixture.Noise(4, 4, 1))}})
	assert.Contains(t, refuse(t, 1, "bake", art, "--category", "fx", "--id", "new", "-o", root), "compact that again")
	assert.Contains(t, refuse(t, 1, "bake", "--remove", "--category", "fx", "--id", "dot", "-o", root), "compact that again")
	assert.Contains(t, succeed(t, "bake", "--all", root), "0 baked")
}

func TestWorkbenchEditsACompactedAtlas(t *testing.T) {
	root := t.TempDir()
	succeed(t, "compact", sparse(t), "-o", root)
	w := workbench.New(func() {})
	defer w.Close()
	w.Open(filepath.Join(root, "fx.manifest.json"))
	for start := time.Now(); len(w.Items()) == 0; time.Sleep(time.Millisecond) {
		require.Less(t, time.Since(start), 30*time.Second, w.Notice.Text)
		w.Update(0)
	}
	w.SetRate("24")
	w.Press("Ctrl+S")
	assert.Contains(t, succeed(t, "info", root), "24 fps")
}

func TestAnEmptyCategoryIsNotShipped(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 4, Cols: 1, Image: fixture.Noise(4, 4, 1)}))
	fixture.Write(t, "vfx", fixture.Atlas("none"))
	succeed(t, "compact", "vfx", "-o", "out")
	assert.FileExists(t, "out/fx.manifest.json")
	assert.NoFileExists(t, "out/none.manifest.json")
}
