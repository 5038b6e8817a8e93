package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// exportFire writes EXR frames of 32 px: dark smoke, and in its middle a flame of that light.
func exportFire(t *testing.T, lights ...[3]float32) {
	fixture.NeedFFmpeg(t)
	corpus.Long(t)
	require.NoError(t, os.MkdirAll("fire", 0o777))
	for n, light := range lights {
		e := fixture.FlatEXR(32, 32, 0, 0, 0, 1)
		for c, name := range []string{"R", "G", "B"} {
			e.Channels[name] = func(x, y int) float32 {
				switch {
				case x == 1 && y == 1:
					return 5000 // a firefly
				case image.Pt(x, y).In(image.Rect(9, 9, 25, 25)):
					return light[c]
				}
				return 0.02
			}
		}
		require.NoError(t, os.WriteFile(fmt.Sprintf("fire/%04d.exr", n), e.Bytes(), 0o666))
	}
}

func (b bakedExport) lightAt(n, x, y int) []float32 {
	light := imagefile.Peak(b.Peak).Curve().Light(b.at(n, x, y))
	return light[:3]
}

func TestThePeakComesFromTheArtUnlessItIsGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFire(t, [3]float32{0.9, 0.5, 0.1})
	dim := bakeHere(t, "fire")
	assert.Zero(t, dim.Peak, "a firefly does not count")
	assert.NotRegexp(t, "peak|version", string(filesIn(t, "out")["c.manifest.json"]))

	exportFire(t, [3]float32{2, 1, 0.1}, [3]float32{12, 5, 1})
	for _, step := range []struct {
		flags string
		peak  float64
	}{{"", 12}, {"--exposure -1", 6}, {"--peak 32", 32}, {"--fps 12", 32}, {"--peak 1", 0}, {"--peak auto --exposure 5", 64}, {"--exposure 0 --range 0-0", 2}} {
		b := bakeHere(t, step.flags)
		assert.InDelta(t, step.peak, b.Peak, step.peak/20, step.flags)
	}
	b := bakeHere(t, "--range all")
	assert.InEpsilonSlice(t, []float32{12, 5, 1}, b.lightAt(1, 16, 16), 0.03)
	assert.Equal(t, dim.at(0, 4, 4), b.at(0, 4, 4), "dark smoke keeps its bytes")
}

func TestAClipThatWasBakedClippedStaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFire(t, [3]float32{8, 4, 1}, [3]float32{8, 4, 1})
	clipped := bakeHere(t, "fire --peak 1")
	editFile(t, "out/c.manifest.json", func(text []byte) []byte { // as a record that knows of no peak
		return regexp.MustCompile(`"peak": ?1,|"options": ?"\w+",`).ReplaceAll(text, nil)
	})
	assert.Contains(t, succeed(t, "bake", "--all", "-o", "out"), "up to date")
	again := bakeHere(t, "--fps 12")
	assert.Equal(t, clipped.at(0, 16, 16), again.at(0, 16, 16))
	assert.Contains(t, again.stderr, "--peak auto keeps that light")
	assert.Equal(t, 8.0, bakeHere(t, "--peak auto").Peak)
}

func TestStepsMixLight(t *testing.T) {
	t.Chdir(t.TempDir())
	hot, cool := [3]float32{16, 4, 0.5}, [3]float32{0.2, 0.1, 0.05}
	exportFire(t, hot, hot, cool)
	for _, flags := range []string{"fire --make-loop 1", "--motion"} {
		assert.InEpsilonSlice(t, []float32{8.1, 2.05, 0.275}, bakeHere(t, flags).lightAt(0, 16, 16), 0.05, flags)
	}
	faded := bakeHere(t, "--motion=false --make-loop 0 --fade-in 1")
	assert.InEpsilonSlice(t, []float32{8, 2, 0.25}, faded.lightAt(0, 16, 16), 0.04)
	assert.InEpsilonSlice(t, []float32{8.01, 2.01, 0.26}, bakeHere(t, "--fade-in 0 --tile 16").lightAt(0, 4, 8), 0.04, "half of that texel is flame")
}

func TestStraightArtIsMultipliedForItsPeak(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "art", fstest.MapFS{"1.png": {Data: fixture.PNG(fixture.Box(16, 16, image.Rect(0, 0, 16, 16), color.NRGBA{255, 128, 0, 128}))}})
	for _, flags := range []string{"art --source-space linear --exposure 3", "--tile 8"} {
		assert.InDeltaSlice(t, []float32{4.02, 2.02, 0}, bakeHere(t, flags).lightAt(0, 4, 4), 0.1, flags)
	}
	assert.Equal(t, atlasformat.Straight, bakeHere(t, "--exposure 0").Alpha)
}

func TestLightSurvivesShipping(t *testing.T) {
	needHeadlessGL(t)
	t.Chdir(t.TempDir())
	exportFire(t, [3]float32{8, 4, 1}, [3]float32{8, 4, 1})
	bakeHere(t, "fire --motion")
	succeed(t, "compact", "out", "--codec", "bc7,bc3", "--scale", "0.5", "-o", "shipped")
	succeed(t, "compact", "fire", "-o", "direct")
	for _, flags := range []string{"out", "fire", "direct", "shipped", "shipped --codec bc7", "shipped --codec bc3 --crossfade --time 16ms"} {
		succeed(t, strings.Fields("render --exposure -4 -o shot.png "+flags)...)
		p := readPicture(t, "shot.png").RGBAAt(16, 16)
		assert.InDeltaSlice(t, []byte{188, 137, 71}, []byte{p.R, p.G, p.B}, 6, flags)
	}
	succeed(t, "render", "out", "-o", "shot.png")
	assert.Equal(t, color.RGBA{255, 188, 99, 255}, readPicture(t, "shot.png").RGBAAt(16, 16), "without an exposure it draws the stored values")
	assert.Contains(t, succeed(t, "info", "shipped"), "up to 8 times white")
}
