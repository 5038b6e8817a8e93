package bake

import (
	"image"
	"image/color"
	"maps"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

const vectorsFile = "vfx/fx/boom.motion.png"

// gliding returns frames of 48 px in which a soft ball lies at each x.
func gliding(places ...float64) (frames []image.Image) {
	for _, at := range places {
		m := image.NewNRGBA(image.Rect(0, 0, 48, 48))
		for i := range 48 * 48 {
			if reach := math.Hypot(float64(i%48)+0.5-at, float64(i/48)-23.5); reach < 8 {
				m.SetNRGBA(i%48, i/48, color.NRGBA{255, 128, 0, byte(127 + 127*math.Cos(reach*math.Pi/8))})
			}
		}
		frames = append(frames, m)
	}
	return frames
}

func withMotion(t *testing.T, places ...float64) Request {
	req := studio(t, gliding(places...)...)
	req.set("motion", true)
	return req
}

// travel returns how far to the right each stored field moves what lies at x, on the tile's middle row.
func travel(t *testing.T, source loader.Source, x ...int) []float64 {
	atlas, err := loader.Load(t.Context(), source, "fx")
	require.NoError(t, err)
	return travelIn(atlas, x...)
}

func travelIn(atlas *loader.Atlas, x ...int) (pixels []float64) {
	clip, layer := atlas.Clips[0], atlas.Motion.Layers[0]
	width, _ := layer.Size()
	for i, f := range clip.Motion.Fields {
		v := layer.Pixels[4*((f.Y+f.H/2)*width+f.X+x[i]/4):]
		pixels = append(pixels, (float64(v[0])+float64(v[2])-256)/2/127*clip.Motion.Range)
	}
	return pixels
}

var onDisk = loader.FS(os.DirFS("vfx"))

func TestVectorsFollowTheDroppedFramesAndALoopsSeam(t *testing.T) {
	req := withMotion(t, 16, 18, 20, 22, 24, 22, 20, 18)
	req.set("resample", 2)
	req.set("loop", atlasformat.Loop)
	result := bake(t, req)
	assert.InDeltaSlice(t, []float64{8, -8}, travel(t, onDisk, 20, 20), 1)
	assert.Empty(t, said(result))

	atlas, err := loader.Load(t.Context(), onDisk, "fx")
	require.NoError(t, err)
	assert.Equal(t, atlas.TextureBytes(), result.MemoryAfter)

	req.set("tile", 24)
	preview, _, err := Preview(t.Context(), req)
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{4, -4}, travelIn(preview, 10, 10), 0.5, "vectors are in pixels of the tile")
}

func TestAFrameCountMovesTheSeam(t *testing.T) {
	req := withMotion(t, 18, 21, 24, 27)
	req.set("loop", atlasformat.Loop)
	bake(t, req)
	tweak(t, func(l *atlasformat.Layer) { l.FrameCount = 2 })
	survey, err := Plan(t.Context(), "vfx")
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	bake(t, survey.Due[0])
	assert.InDeltaSlice(t, []float64{3, -3}, travel(t, onDisk, 20, 20), 0.5)
}

func TestVectorsAreKeptRepairedAndTurnedOff(t *testing.T) {
	req := withMotion(t, 20, 22, 24)
	bake(t, req)
	baked := snapshot(t)
	req.unset("motion")
	assert.False(t, bake(t, req).Changed)

	require.NoError(t, os.Remove(vectorsFile))
	survey, err := Plan(t.Context(), "vfx")
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	assert.Contains(t, said(bake(t, survey.Due[0])), "boom.motion.png does not load (file does not exist)")
	assert.Equal(t, baked[vectorsFile], snapshot(t)[vectorsFile])

	req.set("motion", false)
	layer := bake(t, req).Layer
	assert.False(t, layer.HasMotion())
	assert.NoFileExists(t, vectorsFile)
	assert.NotContains(t, snapshot(t)[manifest], "motion")
}

func TestALayersFilesMoveAndGoTogether(t *testing.T) {
	bake(t, withMotion(t, 20, 22, 24))
	vectors := snapshot(t)[vectorsFile]
	_, err := Duplicate(t.Context(), "vfx", Name{"fx", "boom"}, Name{"fx", "copy"})
	require.NoError(t, err)
	_, err = Move(t.Context(), "vfx", Name{"fx", "copy"}, Name{"other", "moved"})
	require.NoError(t, err)
	_, err = Remove(t.Context(), "vfx", "fx", "boom", Despite{})
	require.NoError(t, err)
	files := snapshot(t)
	maps.DeleteFunc(files, func(name, _ string) bool { return name[:4] == "art/" })
	assert.Equal(t, []string{manifest, "vfx/other.manifest.json", "vfx/other/moved.motion.png", "vfx/other/moved.png"}, slices.Sorted(maps.Keys(files)))
	assert.Equal(t, vectors, files["vfx/other/moved.motion.png"])
}

func TestVectorsReplaceNoOtherFile(t *testing.T) {
	req := withMotion(t, 20, 22, 24)
	plain, twin := req, req
	plain.unset("motion")
	twin.unset("motion")
	twin.ID = "boom.motion"
	bake(t, plain)
	save(t, vectorsFile, fixture.PNG(fixture.Noise(8, 8, 1)))
	_, err := Bake(t.Context(), req)
	assert.ErrorContains(t, err, "boom.motion.png exists, but no layer lists it")

	require.NoError(t, os.Remove(vectorsFile))
	bake(t, twin)
	_, err = Bake(t.Context(), req)
	assert.ErrorContains(t, err, "would share a file")
	for _, want := range []bool{false, true} {
		_, err = Remove(t.Context(), "vfx", "fx", "boom", Despite{})
		assert.Equal(t, want, err != nil)
		assert.FileExists(t, vectorsFile, "it is another layer's image")
	}
}

func TestMotionSaysWhenItCannotHelp(t *testing.T) {
	req := withMotion(t, 20, 20, 20)
	assert.Contains(t, said(bake(t, req)), "they are all zero; --motion=false")
	req.set("tile", 4096)
	_, err := Bake(t.Context(), req)
	assert.Equal(t, "the frames of boom are 4096 px, and --motion takes at most 2048; give --tile 2048 or less", flags.Error(err))
}

func TestALoopThatFollowsTheMotionHasNoGhosts(t *testing.T) {
	strongest := func(follow bool) (alpha byte) {
		req := studio(t, gliding(20, 23, 26)...)
		req.set("make-loop", 1)
		req.set("motion", follow)
		bake(t, req)
		for pixel := range slices.Chunk(tiles(t, req)[0].Pix, 4) {
			alpha = max(alpha, pixel[3])
		}
		return alpha
	}
	assert.Less(t, strongest(false), byte(190))
	assert.Greater(t, strongest(true), byte(240))
}

func TestACropLeavesAClearRimForVectorsToReach(t *testing.T) {
	for _, tile := range []any{"source", 9, 64} {
		req := withMotion(t, 16, 24, 32)
		req.set("crop", true)
		req.set("tile", tile)
		bake(t, req)
		for _, frame := range tiles(t, req) {
			whole := frame.RGBA().Rect
			assert.True(t, texel.Bounds(frame, whole, texel.Any).In(whole.Inset(1)), "tile %d", tile)
		}
	}
}
