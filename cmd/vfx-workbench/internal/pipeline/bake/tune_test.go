package bake

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestTuningIsKeptAndScalesWithTheTile(t *testing.T) {
	req := studio(t, noise(2, 16, 8)...)
	bake(t, req)
	tweak(t, func(l *atlasformat.Layer) {
		l.Durations, l.LoopMode, l.Direction, l.Filter = []float64{10, 30}, atlasformat.Loop, atlasformat.Reverse, atlasformat.FilterNearest
		l.Pivot = atlasformat.Point{X: 4, Y: 12}
		l.Anchors = map[string]atlasformat.Anchor{"tip": {Kind: atlasformat.AnchorRadial, Radius: 6, LocalOffset: atlasformat.Point{X: 2, Y: -1}}}
	})
	assert.False(t, bake(t, req).Changed)

	req.set("tile", 8)
	l := bake(t, req).Layer
	assert.Equal(t, []any{[]float64{10, 30}, atlasformat.Loop, atlasformat.Reverse, atlasformat.FilterNearest, atlasformat.Point{X: 2, Y: 6}},
		[]any{l.Durations, l.LoopMode, l.Direction, l.Filter, l.Pivot})
	assert.Equal(t, atlasformat.Anchor{Kind: atlasformat.AnchorRadial, Radius: 3, LocalOffset: atlasformat.Point{X: 1, Y: -0.5}}, l.Anchors["tip"])

	export(t, noise(3, 32, 16)...)
	req.unset("tile")
	r := bake(t, req)
	assert.Equal(t, []any{8, atlasformat.Point{X: 2, Y: 6}, 50.0}, []any{r.Layer.TileSize, r.Layer.Pivot, r.Layer.FPS})
	assert.Contains(t, said(r), "mean rate")
	req.set("tile", "source")
	assert.Equal(t, atlasformat.Point{X: 8, Y: 24}, bake(t, req).Layer.Pivot)
}

func TestLayerFromAnotherBakerScalesToo(t *testing.T) {
	req := studio(t, noise(2, 12, 7)...)
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "boom", Fields: map[string]any{
		"pivot": map[string]int{"x": 1, "y": 3}, "loopMode": "parameterized", "fps": 0,
	}}))
	req.Force = true
	l := bake(t, req).Layer
	assert.Equal(t, []any{atlasformat.Point{X: 3, Y: 9}, 0.0}, []any{l.Pivot, l.FPS})
	req.set("loop", atlasformat.Loop)
	assert.Equal(t, 30.0, bake(t, req).Layer.FPS)
}

func TestGIFsTimingIsFollowedUntilTheArtistSetsAnother(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"a.gif"}
	timingWith := func(delays ...int) timing {
		g := &gif.GIF{Delay: delays}
		for range delays {
			g.Image = append(g.Image, image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{orange}))
		}
		var file bytes.Buffer
		require.NoError(t, gif.EncodeAll(&file, g))
		save(t, "a.gif", file.Bytes())
		bake(t, req)
		assert.False(t, bake(t, req).Changed)
		m, err := guarded.ReadManifest(manifest)
		require.NoError(t, err)
		return timing{m.Layers[0].FPS, m.Layers[0].Durations}
	}
	assert.Equal(t, timing{25, []float64{20, 60}}, timingWith(2, 6))
	assert.Equal(t, timing{20, []float64{20, 60, 70}}, timingWith(2, 6, 7))
	assert.Equal(t, timing{fps: 33.333333}, timingWith(3, 3))
	assert.Equal(t, timing{fps: 10}, timingWith(10, 10))
	tweak(t, func(l *atlasformat.Layer) { l.FPS = 7 })
	assert.Equal(t, timing{fps: 7}, timingWith(2, 6))
}

func TestEditedFrameCountStandsWhileTheArtKeepsItsLength(t *testing.T) {
	for _, set := range []int{2, 6} {
		req := studio(t, noise(5, 4, 4)...)
		bake(t, req)
		tweak(t, func(l *atlasformat.Layer) { l.FrameCount = set })
		assert.False(t, bake(t, req).Changed)
		export(t, noise(6, 4, 4)[1:]...)
		assert.Equal(t, set, bake(t, req).Layer.FrameCount)

		export(t, noise(4, 4, 4)...)
		assert.Regexp(t, "frameCount was . and is now 4", said(bake(t, req)))
		tweak(t, func(l *atlasformat.Layer) { l.FrameCount = 1 })
		req.set("frames", "all")
		assert.Equal(t, 4, bake(t, req).Layer.FrameCount)
	}
}

func TestPivotLikeAFractionGetsANotice(t *testing.T) {
	req := studio(t, noise(1, 16, 8)...)
	req.set("tile", 4)
	req.set("pivot", "0.5,0.5")
	assert.Contains(t, said(bake(t, req)), "give --pivot 8,4")
	req.set("pivot", "0,0")
	assert.Empty(t, said(bake(t, req)))
}
