//go:build cgo && linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// doTheWholeJob works as an artist would, and never leaves the window.
func doTheWholeJob(t *testing.T, binary string) {
	project := t.TempDir()
	in := func(name string) string { return filepath.Join(project, name) }
	export := func(version int) {
		for i := range 7 {
			frame := fixture.Box(64, 64, image.Rect(4, 4, 60, 60), color.NRGBA(frameColor(version, i/2)))
			fixture.Write(t, in("my art"), fstest.MapFS{fmt.Sprintf("f%d.png", i): {Data: fixture.PNG(frame)}})
		}
	}
	export(0)
	require.NoError(t, os.Mkdir(in("vfx"), 0o777))
	d := sitAt(t, binary, 1)
	d.keys("space")

	d.click("do recent")
	assert.Contains(t, d.choose(in("my art"), func() { d.click("menu Open a folder") }), "--directory")
	d.choose(in("vfx"), func() { d.click("do output") })
	d.fill("bake-id", "glow")
	d.fill("bake-resample", "4")
	d.fill("bake-tile", "32")
	d.until("the preview of four frames", func() bool {
		d.keys("Home", "Right")
		return d.onStage(d.Screenshot()) == frameColor(0, 1)
	})
	assert.NoFileExists(t, in("vfx/impact.manifest.json"))
	d.click("do finish")

	d.point("row impact/glow", 0.5)
	d.Do("click", "3")
	d.click("menu Rename")
	d.fill("dialog-field", "spark")
	d.find("row impact/spark")
	d.keys("Home", "h", "shift+n")
	d.fill("anchor anchor", "tip")
	d.keys("ctrl+s")

	export(1)
	d.click("do bake-stale")
	d.keys("Home")
	d.awaitFrame("the new art", 1, 0)
	d.click("view Compare")
	d.awaitFrame("the previous bake, on the left", 0, 0)

	d.click("do ship")
	d.click("ship-bc3")
	d.choose(in("game"), func() { d.click("do output") })
	d.click("shipped impact/spark")
	d.click("do finish")
	d.until("the shipped atlas", func() bool {
		_, err := os.Stat(in("game/impact.manifest.json"))
		return err == nil
	})
	d.keys("ctrl+e")
	assert.Contains(t, d.choose(in("spark.png"), func() { d.click("answer Enter") }), "--save")
	d.until("the picture", func() bool {
		_, err := os.Stat(in("spark.png"))
		return err == nil
	})
	d.keys("ctrl+r")
	d.click("menu my art")
	d.find("bake-id")
	d.keys("ctrl+q")
	require.Zero(t, d.program.Wait(), d.program.Output())

	shipped, err := guarded.ReadManifest(in("game/impact.manifest.json"))
	require.NoError(t, err)
	layer := shipped.Layers[0]
	assert.Equal(t, []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3}, shipped.Codecs())
	assert.Equal(t, []any{"spark", 4, 32}, []any{layer.ComponentID, layer.FrameCount, layer.Width})
	assert.InDelta(t, 2, layer.Durations[0]/layer.Durations[1], 0.001, "the hold outlives the second bake")
	assert.Contains(t, layer.Anchors, "tip")

	var out strings.Builder
	args := []string{"compact", in("vfx"), "--codec", "bc7,bc3", "--quality", "35", "-o", in("game")}
	require.Zero(t, run(t.Context(), args, &out, &out), out.String())
	assert.Contains(t, out.String(), "no file changed", "the command makes the very same files")
}
