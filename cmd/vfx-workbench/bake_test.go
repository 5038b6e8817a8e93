package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func exportFrames(t *testing.T, dir string, seed uint64, names ...string) {
	for i, name := range names {
		fixture.Write(t, dir, fstest.MapFS{name: {Data: fixture.PNG(fixture.Noise(8, 8, seed+uint64(i)))}})
	}
}

func TestBakeSaysWhatItDid(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFrames(t, "art", 0, "1.png", "2.png", "4.png")
	line := strings.Fields("bake art --category fx --id boom -o vfx")
	flags := strings.Fields("--grid 3x1 --frames 2 --tile 4 --crop --smallest --fps 12.5 --loop Loop --direction ping-pong " +
		"--blend additive --filter nearest --alpha premultiplied --pivot 2,8")
	const layer = "fx/boom: 2 frames of 4 px in a 3x1 grid, 12.5 fps, loop, additive"
	assert.Equal(t, outcome{
		stdout: layer + "\nfx: texture memory 0 bytes before, 192 bytes after\n",
		stderr: "fx/boom: the numbers have a gap between 2.png and 4.png; check whether 3 is missing\n" +
			"fx/boom: kept the first 2 of 3 frames; --frames all keeps every one\n",
	}, execute(t.Context(), append(line, flags...)...))
	manifest, err := os.ReadFile("vfx/fx.manifest.json")
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"x": 1,\s*"y": 4.*pingpong.*premultiplied.*nearest.*"crop":true,"smallest":true`, string(manifest))

	assert.Contains(t, execute(t.Context(), line...).stdout, layer+" (unchanged)")
	assert.Contains(t, execute(t.Context(), append(line, "--tile=source", "--frames=all", "--crop=false")...).stdout, "3 frames of 8 px")
	assert.Equal(t, "fx/boom: removed\nfx: texture memory 768 bytes before, 0 bytes after\n",
		succeed(t, strings.Fields("bake --remove --category fx --id boom -o vfx")...))
}

func TestBakeAllRebuildsWhatIsStale(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "foreign"}))
	for _, id := range []string{"a", "b", "c"} {
		exportFrames(t, id, 0, "1.png", "2.png")
		succeed(t, "bake", id+"/2.png", id+"/1.png", "--tile=4", "--category=fx", "--id", id, "-o", "vfx")
	}
	exportFrames(t, "b", 7, "2.png")
	require.NoError(t, os.Remove("vfx/fx/c.png"))
	got := execute(t.Context(), "bake", "--all", "vfx")
	assert.Zero(t, got.status)
	assert.Regexp(t, `(?s)^fx/b: 2 frames of 4 px.*fx/c: .*2 baked, 1 up to date, 1 with no recorded source\n$`, got.stdout)
	assert.Regexp(t, `^fx/c: .*c.png does not load \(file does not exist\).*\n$`, got.stderr)
	assert.Equal(t, "0 baked, 3 up to date, 1 with no recorded source\n", succeed(t, "bake", "--all", "-o", "vfx"))

	require.NoError(t, os.RemoveAll("a"))
	exportFrames(t, "c", 7, "2.png")
	got = execute(t.Context(), "bake", "--all", "vfx")
	assert.Equal(t, 1, got.status)
	assert.Regexp(t, "fx/a: .*1.png: file does not exist; bring it back", got.stderr)
	assert.Contains(t, got.stdout, "fx/c: 2 frames", "one lost source does not stop the rest")
	assert.Contains(t, got.stdout, "1 baked, 1 up to date, 1 with no recorded source, 1 failed\n")
	assert.Contains(t, refuse(t, 1, "bake", "--all", "nowhere"), "there is no folder nowhere")
}

func TestBakeWithoutSRCUsesTheRecordedSource(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFrames(t, "art", 0, "1.png", "2.png")
	succeed(t, strings.Fields("bake art --grid 8x1 --category fx --id a -o vfx")...)
	assert.Contains(t, succeed(t, strings.Fields("bake --fps 12 --category fx --id a -o vfx")...), "2 frames of 8 px in an 8x1 grid, 12 fps")
	assert.Contains(t, refuse(t, 2, strings.Fields("bake --fps 12 --category fx --id b -o vfx")...), "SRC is needed")
}

func TestBakeRefusesWrongUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	const layer = "--category fx --id a -o vfx "
	for line, want := range map[string]string{
		"art --id a -o vfx":               "--category is needed",
		layer:                             "SRC is needed",
		layer + "art --id a/b":            "not a plain name",
		layer + "art --fps 0":             "above 0",
		layer + "art --fps NaN":           "above 0",
		layer + "art --tile 0":            `or "source"`,
		layer + "art --tile 99999":        "from 1 to 16384",
		layer + "art --pivot 3":           "such as 64,120",
		layer + "art --pivot 3,Inf":       "such as 64,120",
		layer + "art --loop bounce":       "oneshot",
		layer + "a --grid 2x2 --frames 5": "number of cells",
		layer + "art --remove":            "takes no SRC",
		"--all":                           "takes the atlas root",
		"--all vfx --tile 4":              "--tile is for baking one layer",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("bake "+line)...), want, line)
	}
	assert.NoDirExists(t, "vfx")
}
