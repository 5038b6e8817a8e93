package bake

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

func filled(side int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := 0; i < len(m.Pix); i += 4 {
		copy(m.Pix[i:], []byte{c.R, c.G, c.B, c.A})
	}
	return m
}

// counting returns frames whose red is their number.
func counting(n int) (frames []image.Image) {
	for i := range n {
		frames = append(frames, filled(4, color.NRGBA{byte(i), 0, 200, 200}))
	}
	return frames
}

func numbers(t *testing.T, req Request) (reds []int) {
	for _, tile := range tiles(t, req) {
		reds = append(reds, int(tile.Pix[0]))
	}
	return reds
}

func TestRangeFollowsFramesAndIsKeptUntilTurnedOff(t *testing.T) {
	plain := studio(t, counting(10)...)
	req := plain
	req.set("frames", 6)
	req.set("range", "3-")
	bake(t, req)
	assert.Equal(t, []int{3, 4, 5}, numbers(t, req))
	assert.False(t, bake(t, plain).Changed)

	req.set("range", "2-6")
	_, err := Bake(t.Context(), req)
	assert.Equal(t, "--range 2-6 goes past the art's 6 frames, which are counted from 0; give one within 0-5, or --range all", flags.Error(err))

	req.set("range", "all")
	bake(t, req)
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5}, numbers(t, req))
}

func TestResampleKeepsTheSpeedFromBakeToBake(t *testing.T) {
	plain := studio(t, counting(25)...)
	resample := func(count int) atlasformat.Layer {
		req := plain
		req.set("resample", count)
		return bake(t, req).Layer
	}
	req := plain
	req.set("fps", 20)
	req.set("resample", 7)
	layer := bake(t, req).Layer
	assert.Equal(t, []int{0, 4, 8, 12, 16, 20, 24}, numbers(t, req))
	assert.Equal(t, 5.0, layer.FPS)
	assert.Empty(t, layer.Durations)
	assert.False(t, bake(t, plain).Changed)
	assert.False(t, bake(t, req).Changed)

	assert.Equal(t, 10.0, resample(13).FPS)
	assert.Equal(t, 20.0, resample(0).FPS)
	assert.Equal(t, 5.0, resample(7).FPS)

	tweak(t, func(l *atlasformat.Layer) { l.FPS = 8 })
	export(t, noise(25, 4, 4)...)
	assert.Equal(t, 8.0, bake(t, plain).Layer.FPS)
	assert.Equal(t, 8.0, bake(t, plain).Layer.FPS)
	assert.Equal(t, 16.0, resample(13).FPS, "the edited speed")
	assert.Equal(t, 32.0, resample(99).FPS)
}

func TestUnevenGapsBecomeDurations(t *testing.T) {
	req := studio(t, counting(10)...)
	req.set("fps", 10)
	req.set("resample", 5)
	assert.Equal(t, []float64{200, 300, 200, 200, 225}, bake(t, req).Layer.Durations)
	assert.Equal(t, []int{0, 2, 5, 7, 9}, numbers(t, req))

	tweak(t, func(l *atlasformat.Layer) { l.LoopMode = atlasformat.Loop })
	survey, err := Plan(t.Context(), req.Root)
	require.NoError(t, err)
	require.Len(t, survey.Due, 1, "a loop keeps other frames")
	layer := bake(t, survey.Due[0]).Layer
	assert.Equal(t, []int{0, 2, 4, 6, 8}, numbers(t, req))
	assert.Equal(t, 5.0, layer.FPS)
	assert.Empty(t, layer.Durations)
}

func TestAGridNeedOnlyHoldTheFramesThatAreKept(t *testing.T) {
	req := studio(t, counting(10)...)
	req.Edits = setting.Edits{"grid": "4x1", "resample": "4"}
	assert.Equal(t, 4, bake(t, req).Layer.GridCols)
}

func TestMakeLoopBlendsPremultipliedColour(t *testing.T) {
	frames := counting(8)
	frames[5], frames[6], frames[7] = filled(4, color.NRGBA{0, 255, 0, 0}), filled(4, orange), filled(4, orange)
	req := studio(t, frames...)
	req.set("make-loop", 3)
	assert.Equal(t, atlasformat.Loop, bake(t, req).Layer.LoopMode)
	var firsts [][]byte
	for _, tile := range tiles(t, req) {
		firsts = append(firsts, tile.Pix[:4])
	}
	assert.Equal(t, [][]byte{
		{0, 0, 200, 50}, // the green cannot be seen, so it tints nothing
		{143, 72, 88, 228}, {77, 38, 140, 214}, {3, 0, 200, 200}, {4, 0, 200, 200},
	}, firsts)

	req.set("make-loop", 5)
	_, err := Bake(t.Context(), req)
	assert.Equal(t, "--make-loop 5 needs 10 frames, and the clip has 8; give at most 4", flags.Error(err))
}

func TestBlackToAlphaDrawsTheSameOverBlack(t *testing.T) {
	source := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		source.SetNRGBA(i%256, i/256, color.NRGBA{byte(i), byte(i / 256), byte(i) / 3, 255})
	}
	req := studio(t, source)
	req.set("black-to-alpha", true)
	assert.Equal(t, atlasformat.BlendAlpha, bake(t, req).Layer.Blend)
	want, got := pixels(source).Pix, tiles(t, req)[0].Pix
	for i := 0; i < len(want); i += 4 {
		want[i+3] = max(want[i], want[i+1], want[i+2])
	}
	texel.Premultiply(got, false)
	assert.Equal(t, want, got)
}

func TestFadeEdgesEmptiesTheRimAndLeavesTheMiddle(t *testing.T) {
	for alpha, half := range map[atlasformat.Alpha][]byte{atlasformat.Straight: {255, 128, 0, 128}, atlasformat.Premultiplied: {128, 64, 0, 128}} {
		req := studio(t, filled(12, orange), filled(12, orange))
		req.set("fade-edges", 4)
		req.set("alpha", alpha)
		bake(t, req)
		tile := tiles(t, req)[1]
		var alphas []byte
		for x := range 12 {
			alphas = append(alphas, tile.Row(6, x, x+1)[3])
			assert.Zero(t, tile.Row(11, x, x+1)[3])
		}
		assert.Equal(t, []byte{0, 40, 128, 215, 255, 255, 255, 255, 215, 128, 40, 0}, alphas)
		assert.Equal(t, half, tile.Row(2, 5, 6))

		req.set("fade-edges", 7)
		_, err := Bake(t.Context(), req)
		assert.Equal(t, "--fade-edges 7 would fade all of a 12x12 px frame; give at most 6", flags.Error(err))
	}
}

func TestPreviewIsTheBakeWithoutTheWriting(t *testing.T) {
	req := studio(t, noise(9, 8, 8)...)
	req.Edits = setting.Edits{"resample": "3", "fade-edges": "2"}
	shown, previewed, err := Preview(t.Context(), req)
	require.NoError(t, err)
	assert.NoDirExists(t, req.Root)

	baked := bake(t, req)
	stored, err := loader.Load(t.Context(), loader.FS(os.DirFS(req.Root)), req.Category)
	require.NoError(t, err)
	assert.Equal(t, stored.Clips, shown.Clips)
	assert.EqualExportedValues(t, stored.Layers, shown.Layers)
	assert.Equal(t, stored.File, shown.File)
	assert.Equal(t, baked.MemoryAfter, previewed.MemoryAfter)
}

func TestFramesIsKeptForAFolder(t *testing.T) {
	plain := studio(t, counting(5)...)
	req := plain
	req.set("frames", 2)
	bake(t, req)
	assert.Equal(t, 2, bake(t, plain).Layer.FrameCount)
}

func TestARecordSurvivesAToolThatGivesEveryNumberAPoint(t *testing.T) {
	req := studio(t, counting(9)...)
	req.set("resample", 3)
	bake(t, req)
	before := snapshot(t)[manifest]
	after := strings.ReplaceAll(before, `"resample":3`, `"resample":3.0`)
	require.NotEqual(t, before, after)
	save(t, manifest, []byte(after))
	survey, err := Plan(t.Context(), "vfx")
	require.NoError(t, err)
	assert.Equal(t, 1, survey.Current)
}
