package main

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// The files in testdata/exports each stand for a way in which other tools really write.

// bakedExport is the outcome of baking one of them.
type bakedExport struct {
	frame.Clip
	stderr string
}

func inExport(t *testing.T, name string) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "exports", name))))
	t.Chdir(dir)
}

func bakeLine(flags string) []string {
	return strings.Fields("bake --category c --id x -o out " + flags)
}

func bakeHere(t *testing.T, flags string) bakedExport {
	t.Helper()
	got := execute(t.Context(), bakeLine(flags)...)
	require.Zero(t, got.status, got.stderr)
	atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("out")), "c")
	require.NoError(t, err)
	return bakedExport{frame.Clips([]*loader.Atlas{atlas})[0], got.stderr}
}

func (b bakedExport) at(n, x, y int) []byte {
	view := b.View(b.Frames[n])
	p := view.At(image.Pt(x, y))
	return []byte{p.R, p.G, p.B, p.A}
}

func (b bakedExport) visible(n int) image.Rectangle {
	return b.View(b.Frames[n]).Visible(b.Alpha, b.Blend)
}

func TestExportsAreBakedAsTheyLook(t *testing.T) {
	corpus.Long(t)
	fixture.NeedFFmpeg(t)
	middleIs := func(want ...byte) func(*testing.T, bakedExport) {
		return func(t *testing.T, b bakedExport) { assert.InDeltaSlice(t, want, b.at(0, b.Width/2, b.Height/2), 1) }
	}
	redRises := func(t *testing.T, b bakedExport) {
		var reds []byte
		for n := range b.Frames {
			at := b.visible(n).Min
			reds = append(reds, b.at(n, at.X, at.Y)[0])
		}
		assert.True(t, len(reds) == 7 && slices.IsSorted(reds), reds)
		assert.Empty(t, b.stderr)
	}
	for line, check := range map[string]func(*testing.T, bakedExport){
		"exr-parts-wrong-pass frames":                        middleIs(94, 45, 19, 128),
		"exr-parts-wrong-pass frames --layer ALBEDO":         middleIs(0, 255, 0, 255),
		"exr-alpha-outside-layer frames":                     middleIs(94, 45, 19, 128),
		"exr-mixed-depth frames":                             middleIs(94, 45, 19, 128),
		"exr-layer-choice frames --layer Composite.Combined": middleIs(94, 45, 19, 128),
		"exr-layer-choice frames --layer ViewLayer.Combined": middleIs(0, 0, 128, 128),
		"video-untagged-hd green.mp4":                        middleIs(32, 192, 64, 255),
		"frames-negative frames":                             redRises,
		"frames-subframe frames":                             redRises,
		"exr-above-white frames": func(t *testing.T, b bakedExport) {
			light := imagefile.Peak(b.Peak).Curve().Light(b.at(0, 16, 16))
			assert.InEpsilonSlice(t, []float32{8, 5.8, 3.9, 1}, light[:], 0.02)
		},
		"exr-pixel-aspect frames": func(t *testing.T, b bakedExport) {
			assert.Equal(t, 64, b.Width)
			assert.InDelta(t, 2*b.visible(0).Dy(), b.visible(0).Dx(), 2)
		},
		"exr-aces-tag frames": func(t *testing.T, b bakedExport) { assert.Contains(t, b.stderr, "primaries that are not sRGB's") },
		"video-clean-aperture a.mov": func(t *testing.T, b bakedExport) {
			assert.Equal(t, image.Rect(0, 8, 45, 56), b.visible(0))
			assert.InDeltaSlice(t, []byte{229, 92, 46, 102}, b.at(0, 16, 16), 1)
		},
		"prores-reserved-tags a.mov": func(t *testing.T, b bakedExport) {
			assert.InDeltaSlice(t, []byte{229, 92, 46, 102}, b.at(0, 16, 16), 1)
		},
		"exif-turned frames": func(t *testing.T, b bakedExport) {
			assert.Greater(t, min(b.at(0, 10, 2)[0], b.at(0, 21, 2)[0]), byte(200), "its red band is along the top")
		},
		"tiff-g4-inverted dot.tif --grid 1x1": func(t *testing.T, b bakedExport) { assert.Equal(t, image.Rect(8, 8, 16, 16), b.visible(0)) },
		"grid-bottom-up sheet.png --order rows-up": func(t *testing.T, b bakedExport) {
			assert.True(t, slices.IsSortedFunc(b.Frames, func(f, g atlasformat.Frame) int {
				return b.View(f).Visible(b.Alpha, b.Blend).Dx() - b.View(g).Visible(b.Alpha, b.Blend).Dx()
			}), "the ball grows")
		},
		"grid-trailing-gap sheet.png --grid 4x3 --cell 48x48 --spacing 4": func(t *testing.T, b bakedExport) {
			assert.Equal(t, image.Pt(48, 48), b.visible(11).Min.Add(b.visible(11).Max))
		},
	} {
		t.Run(line, func(t *testing.T) {
			name, flags, _ := strings.Cut(line, " ")
			inExport(t, name)
			check(t, bakeHere(t, flags))
			assert.Contains(t, succeed(t, "bake", "--all", "-o", "out"), "up to date")
		})
	}
}

func TestExportsThatWouldComeOutWrongAreRefused(t *testing.T) {
	corpus.Long(t)
	fixture.NeedFFmpeg(t)
	for line, want := range map[string]string{
		"exr-layer-choice frames":               `"Composite.Combined", "ViewLayer.Combined"; choose one to bake, such as --layer Composite.Combined`,
		"exr-parts-wrong-pass frames --layer P": `no layer "P", but has "N", "albedo", "C"`,
		"frames-negative frames --layer C":      "has no layers or passes",
		"hevc-alpha-dropped puff.mov":           "HEVC with alpha, which this ffmpeg would drop; export it as ProRes 4444",
		"cut-short-animation cut.apng":          "states 24 frames, and ends after 12",
		"apng-valid-refused over16.png":         "blends frames of 16 bits",
		"apng-valid-refused fctl-first.png":     "fcTL chunk before its acTL",
		"grid-bottom-up sheet.png":              "best guess is --grid 4x4 --order rows-up;",
		"grid-2x2-as-1x2 bolts.png":             "best guess is --grid 2x2;",
		"grid-trailing-gap sheet.png":           "best guess is --grid 4x3 --cell 48x48 --spacing 4;",
		"spine-polygon-overlap info page.atlas": `"wedge" and "ball" are packed as polygons`,
		"sparrow-flip info s.xml":               "flipX and flipY cannot be applied",
		"binary-called-text info a.dds":         "not a kind of file that can be read; give a manifest",
		"binary-called-text info a.psd":         "not a kind of file that can be read; give a manifest",
	} {
		t.Run(line, func(t *testing.T) {
			name, flags, _ := strings.Cut(line, " ")
			inExport(t, name)
			args := bakeLine(flags)
			if strings.HasPrefix(flags, "info") {
				args = strings.Fields(flags)
			}
			assert.Contains(t, refuse(t, 1, args...), want)
		})
	}
}

func TestAVideoThatIsCutShortAnywhereIsRefused(t *testing.T) {
	corpus.Long(t)
	t.Chdir(t.TempDir())
	var frames []image.Image
	for seed := range uint64(12) {
		frames = append(frames, fixture.Noise(32, 32, seed))
	}
	for file, options := range map[string]string{"a.mov": "-c:v prores_ks -movflags +faststart", "a.webm": "-c:v libvpx-vp9 -pix_fmt yuva420p -cluster_size_limit 1", "a.apng": ""} {
		fixture.Video(t, file, frames, "24", options)
		assert.Len(t, bakeHere(t, file).Frames, 12)
		whole, err := os.ReadFile(file)
		require.NoError(t, err)
		// Cuts at the ends of frames leave nothing that is half there.
		ends := []int{len(whole) / 2}
		for _, mark := range []string{"icpf", "\x1f\x43\xb6\x75", "fcTL"} {
			if at := bytes.LastIndex(whole, []byte(mark)); at > 0 {
				ends = append(ends, at, at-4)
			}
		}
		for _, end := range ends {
			require.NoError(t, os.WriteFile(file, whole[:end], 0o666))
			assert.Contains(t, refuse(t, 1, bakeLine(file)...), "again", "%s at %d", file, end)
		}
	}
}

func TestAGrowingBeamHasAllItsFrames(t *testing.T) {
	inExport(t, "run-growing-beam")
	assert.Regexp(t, `beam +36x2 +6 frames`, succeed(t, "info", "beam.json"))
}

func TestOpaqueArtStaysOpaqueInBC7(t *testing.T) {
	inExport(t, "bc7-opaque-254")
	source := bakeHere(t, "frames")
	succeed(t, "compact", "out", "--codec", "bc7", "-o", "shipped")
	atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("shipped")), "c", loader.Codecs(atlasformat.BC7))
	require.NoError(t, err)
	atlas, err = quality.Expand(t.Context(), atlas)
	require.NoError(t, err)
	shipped := bakedExport{Clip: frame.Clips([]*loader.Atlas{atlas})[0]}
	for i := range source.Width * source.Height {
		if x, y := i%source.Width, i/source.Width; source.at(0, x, y)[3] == 255 {
			require.EqualValues(t, 255, shipped.at(0, x, y)[3], "at %d,%d", x, y)
		}
	}
}

func TestOnePassOfAFolderIsChosenAndRecorded(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFrames(t, "render", 1, "boom_color.0001.png", "boom_color.0002.png")
	exportFrames(t, "render", 5, "boom_normal.0001.png", "boom_normal.0002.png", "boom_normal.0003.png")
	assert.Contains(t, refuse(t, 1, bakeLine("render")...), "such as --layer boom_color")
	assert.Contains(t, refuse(t, 1, bakeLine("render --layer depth")...), "boom_color, boom_normal")
	for name, frames := range map[string]int{"boom_normal": 3, "COLOR": 2, "boom_color.*.png": 2} {
		assert.Len(t, bakeHere(t, "render --layer "+name).Frames, frames, name)
	}
	bakeHere(t, "--layer color")
	exportFrames(t, "render", 9, "boom_normal.0001.png")
	assert.Contains(t, succeed(t, "bake", "--all", "-o", "out"), "up to date", "another pass has changed")
	exportFrames(t, "render", 9, "boom_color.0003.png")
	assert.Contains(t, succeed(t, "bake", "--all", "-o", "out"), "3 frames")

	exportFrames(t, "sheets", 1, "fire_8x8.png", "smoke_8x8.png", "spark_8x8.png")
	assert.NotContains(t, execute(t.Context(), strings.Fields("bake sheets --category c --id y -o out")...).stderr, "passes")
}

func TestOneFrameWithNoTimingIsAStill(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFrames(t, "art", 1, "1.png")
	assert.False(t, sampler.At(bakeHere(t, "art").Clip.Clip, time.Hour, 0).Done)
	assert.False(t, sampler.At(bakeHere(t, "--tile 4").Clip.Clip, time.Hour, 0).Done)
	exportFrames(t, "art", 2, "2.png")
	assert.True(t, sampler.At(bakeHere(t, "art").Clip.Clip, time.Second, 0).Done, "it was only the start of an export")
	require.NoError(t, os.RemoveAll("out"))
	assert.True(t, sampler.At(bakeHere(t, "art --frames 1 --fps 10").Clip.Clip, time.Second, 0).Done)
}
