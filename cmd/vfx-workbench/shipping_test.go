package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/info"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ship compacts the samples' muzzle atlas into a new working directory.
func ship(t *testing.T, flags ...string) (report string) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "samples"), samples.FS))
	t.Chdir(dir)
	return succeed(t, append([]string{"compact", "samples/muzzle.manifest.json", "-o", "out"}, flags...)...)
}

func pictureFrom(t *testing.T, args ...string) *image.RGBA {
	t.Helper()
	succeed(t, append([]string{"render", "--clip", "flash", "--frame", "1", "--background", "#000000", "-o", "shot.png"}, args...)...)
	m, err := png.Decode(bytes.NewReader(filesIn(t, ".")["shot.png"]))
	require.NoError(t, err)
	return &image.RGBA{Pix: fixture.Pixels(m), Stride: 4 * m.Bounds().Dx(), Rect: m.Bounds()}
}

func meanDifference(a, b []byte) (mean float64) {
	for i := range a {
		mean += math.Abs(float64(a[i])-float64(b[i])) / float64(len(a))
	}
	return mean
}

func TestEveryCommandKnowsAShippedAtlas(t *testing.T) {
	report := ship(t, "--codec", "bc7,BC3", "--quality", "35")
	assert.Regexp(t, `scale +png +bc7 +bc3\n +flash +0\.\d\d +3\d\.\d dB +35\.\d dB .*\n(.*\n)* +memory .*\n +with mipmaps .*\n +files `, report)
	assert.Equal(t, 0, execute(t.Context(), "diff", "samples/muzzle.manifest.json", "out", "--min-quality", "35").status)
	succeed(t, "diff", "samples/muzzle.manifest.json", "out", "--codec", "bc7", "--min-quality", "35")
	assert.Equal(t, 1, execute(t.Context(), "diff", "samples/muzzle.manifest.json", "out", "--codec", "bc3", "--min-quality", "35").status)

	var summary info.Summary
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "info", "out", "--json")), &summary))
	a := summary.Atlases[0]
	assert.Equal(t, map[atlasformat.Codec]int64{"bc7": a.TextureBytes / 4, "bc3": a.TextureBytes / 4}, a.Codecs)
	assert.Regexp(t, `in bc7, .* in bc3\n.*stored at scale 0\.`, succeed(t, "info", "out"))

	quarter := fmt.Sprint(a.TextureBytes / 4)
	succeed(t, "check", "out", "--strict", "--max-memory", quarter, "--codec", "bc7")
	for _, flags := range []string{"", "--codec bc7 --mipmaps", "--codec astc"} {
		assert.Contains(t, execute(t.Context(), strings.Fields("check out --max-memory "+quarter+" "+flags)...).stdout, "[max-memory]", flags)
	}

	succeed(t, "unpack", "samples/muzzle.manifest.json", "-o", "before")
	succeed(t, "unpack", "out", "-o", "after")
	after := pixelsIn(t, "after")
	for name, want := range pixelsIn(t, "before") {
		require.Len(t, after[name], len(want), name)
		texel.Premultiply(want, false)
		texel.Premultiply(after[name], false)
		assert.Less(t, meanDifference(want, after[name]), 2.0, name)
	}

	pages, _ := filepath.Glob("out/muzzle/*.bc3.ktx2")
	require.NoError(t, os.Truncate(pages[0], 400))
	assert.Regexp(t, `bc3.ktx2: error: .*cut short.*\[codec-pages\]`, execute(t.Context(), "check", "out").stdout)
	succeed(t, "check", "out", "--ignore", "codec-pages")
}

func TestRenderDrawsFromTheCodecThatIsAskedFor(t *testing.T) {
	gltest.Context(t)
	for _, flags := range [][]string{{"--codec", "bc7"}, {"--codec", "bc7", "--linear"}} {
		ship(t, flags...)
		source := pictureFrom(t, "samples")
		assert.Equal(t, source, pictureFrom(t, "out"))
		assert.Contains(t, refuse(t, 1, "render", "out", "--clip", "flash", "--codec", "bc3", "-o", "a.png"), "has no bc3 pages")

		// A build for known hardware may leave the PNG pages out.
		pages, _ := filepath.Glob("out/muzzle/*.png")
		require.NoError(t, os.Remove(pages[0]))
		drawn := pictureFrom(t, "out", "--codec", "bc7")
		if len(flags) > 2 { // multiplied as light, soft edges are brighter
			atlas, err := loader.Load(t.Context(), loader.FS(samples.FS), "muzzle", loader.Only("flash"), loader.Prepare(loader.Preparation{Linear: true}))
			require.NoError(t, err)
			source.Pix = catalog.Clips([]*loader.Atlas{atlas})[0].Drawn(atlas.Clips[0].Frames[1], true).Cut(source.Rect).Pix
			for i := 3; i < len(source.Pix); i += 4 {
				source.Pix[i] = 255
			}
		}
		off := meanDifference(source.Pix, drawn.Pix)
		assert.True(t, off > 0 && off < 0.5, "%v: off by %g", flags, off)
	}
}

func TestWrongShippingFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"--codec etc2":              `choose from ["bc7" "bc3" "astc"]`,
		"--codec bc7,":              "choose from",
		"--scale 0":                 "above 0 and at most 1",
		"--scale 1.5":               "above 0 and at most 1",
		"--quality NaN":             "such as 35",
		"--budget lots":             "such as 64MiB",
		"--scale 1 --quality 30":    "cannot be used together",
		"--linear":                  "give --codec too",
		"--codec bc7 --max-size 60": "from 64 to",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("compact -o out "+flags)...), want, flags)
	}
	t.Setenv("PATH", t.TempDir())
	assert.Contains(t, refuse(t, 1, "compact", "--codec", "bc7,astc", "-o", "out"), "astcenc")
	assert.NoDirExists(t, "out")
}

func TestTheExampleGameShipsTodaysSamples(t *testing.T) {
	succeed(t, "diff", "../../data/vfx/atlas", "../../examples/game/shipped", "--codec", "bc7", "--min-quality", "30")
}
