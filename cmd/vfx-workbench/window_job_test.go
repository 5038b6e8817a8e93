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
	"github.com/vfxatlas/vfxatlas/internal/testsupport/desk"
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
	d := desk.SitAt(t, binary, 1)
	d.Keys("space")

	d.Click("do recent")
	assert.Contains(t, d.Choose(in("my art"), func() { d.Click("menu Open a folder") }), "--directory")
	d.Choose(in("vfx"), func() { d.Click("do output") })
	d.Fill("bake-id", "glow")
	d.Fill("bake-resample", "4")
	d.Fill("bake-tile", "32")
	d.Until("the preview of four frames", func() bool {
		d.Keys("Home", "Right")
		return d.OnStage(d.Screenshot()) == frameColor(0, 1)
	})
	assert.NoFileExists(t, in("vfx/impact.manifest.json"))
	d.Click("do finish")

	d.Point("row impact/glow", 0.5)
	d.Do("click", "3")
	d.Click("menu Rename")
	d.Fill("dialog-field", "spark")
	d.Find("row impact/spark")
	d.Keys("Home", "h", "shift+n")
	d.Fill("anchor anchor", "tip")
	d.Keys("ctrl+s")

	export(1)
	d.Click("do bake-stale")
	d.Keys("Home")
	awaitFrame(d, "the new art", 1, 0)
	d.Click("view Compare")
	awaitFrame(d, "the previous bake, on the left", 0, 0)

	d.Click("do ship")
	d.Click("ship-bc3")
	d.Choose(in("game"), func() { d.Click("do output") })
	d.Click("shipped impact/spark")
	d.Click("do finish")
	d.Until("the shipped atlas", func() bool {
		_, err := os.Stat(in("game/impact.manifest.json"))
		return err == nil
	})
	d.Keys("ctrl+e")
	assert.Contains(t, d.Choose(in("spark.png"), func() { d.Click("answer Enter") }), "--save")
	d.Until("the picture", func() bool {
		_, err := os.Stat(in("spark.png"))
		return err == nil
	})
	d.Keys("ctrl+r")
	d.Click("menu my art")
	d.Find("bake-id")
	d.Keys("ctrl+q")
	require.Zero(t, d.Program.Wait(), d.Program.Output())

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
