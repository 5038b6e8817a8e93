package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestASheetsScaleAndDoubtsAreReported(t *testing.T) {
	for width, doubtful := range map[string]bool{"4": false, "8": true} {
		dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
			"p.png": {Data: fixture.PNG(fixture.Noise(4, 4, 1))},
			"p.json": {Data: []byte(`{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}},
				"meta": {"image": "p.png", "scale": "0.5", "size": {"w": ` + width + `, "h": 4}}}`)},
		})
		output := func(args ...string) string {
			var out strings.Builder
			assert.Zero(t, run(t.Context(), append(args, dir), &out, &out))
			return out.String()
		}
		assert.Contains(t, output("info"), "exported at scale 0.5")
		assert.Contains(t, output("info", "--json"), `"scale": 0.5`)
		assert.Equal(t, doubtful, strings.Contains(output("check"), "sheet-metadata"))
	}
}

func TestAZIPIsAPathLikeAnyOther(t *testing.T) {
	looseSprites(t)
	succeed(t, "pack", "art", "-o", "out")
	succeed(t, "pack", "art", "--zip", "-o", "zipped")
	for _, path := range []string{"zipped/atlas.zip", serveFolder(t, "zipped") + "/atlas.zip"} {
		for _, command := range []string{"info", "check"} {
			assert.Equal(t, succeed(t, command, "--json", "out"), succeed(t, command, "--json", path), command, path)
		}
	}
}
