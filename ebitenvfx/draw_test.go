package ebitenvfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/ebitenvfx"
)

func TestLoopModesAndProgress(t *testing.T) {
	for _, c := range []struct {
		mode    string
		options *ebitenvfx.DrawOptions
		want    color.RGBA
		done    bool
	}{
		{"oneshot", nil, red, false},
		{"oneshot", &ebitenvfx.DrawOptions{Age: 100 * ms}, green, false},
		{"oneshot", &ebitenvfx.DrawOptions{Age: 400 * ms, CrossFade: true}, blue, true},
		{"oneshot", &ebitenvfx.DrawOptions{Progress: 1}, blue, true},
		{"loop", &ebitenvfx.DrawOptions{Age: 400 * ms}, green, false},
		{"loop", &ebitenvfx.DrawOptions{Age: 220 * ms, CrossFade: true}, color.RGBA{51, 0, 204, 255}, false},
		{"loop", &ebitenvfx.DrawOptions{Progress: 0.9, CrossFade: true}, blue, false},
		{"loop", &ebitenvfx.DrawOptions{Progress: 0.1, Age: 200 * ms}, red, false},
		{"loop", &ebitenvfx.DrawOptions{Progress: math.NaN()}, red, false},
		{"parameterized", &ebitenvfx.DrawOptions{Age: 200 * ms, Param: 0.5}, green, false},
		{"parameterized", &ebitenvfx.DrawOptions{Progress: 0.7}, blue, false},
	} {
		clip := newClip(t, strip("rgb", []color.RGBA{red, green, blue}, "loopMode", c.mode))
		assert.Equal(t, c.want, colorOf(clip, c.options), "%s %+v", c.mode, c.options)
		assert.Equal(t, c.done, clip.Done(c.options), "%s %+v", c.mode, c.options)
	}
}

func TestBlendsAndColorScale(t *testing.T) {
	brown, grey := color.RGBA{100, 50, 0, 255}, color.RGBA{100, 100, 100, 255}
	covers, adds := newClip(t, flat("covers", brown)), newClip(t, flat("adds", brown, "blend", "additive"))
	var faded, bright ebitenvfx.DrawOptions
	faded.ColorScale.ScaleAlpha(0.4)
	bright.ColorScale.Scale(2, 1, 1, 1)
	for _, c := range []struct {
		clip    *ebitenvfx.Clip
		options ebitenvfx.DrawOptions
		want    color.RGBA
	}{
		{covers, ebitenvfx.DrawOptions{}, brown},
		{adds, ebitenvfx.DrawOptions{}, color.RGBA{200, 150, 100, 255}},
		{covers, faded, color.RGBA{100, 80, 60, 255}},
		{adds, faded, color.RGBA{140, 120, 100, 255}},
		{covers, bright, color.RGBA{200, 50, 0, 255}},
		{covers, ebitenvfx.DrawOptions{Blend: ebiten.BlendLighter}, color.RGBA{200, 150, 100, 255}},
		{adds, ebitenvfx.DrawOptions{Blend: ebiten.BlendSourceOver}, brown},
	} {
		assert.Equal(t, c.want, shot(image.Pt(4, 4), grey, c.clip, &c.options).RGBAAt(1, 1), "%s %+v", c.clip.Model().ID, c.options)
	}
}

func TestAdditiveLightSurvivesATransparentLayer(t *testing.T) {
	layer := ebiten.NewImage(4, 4)
	ebitenvfx.Draw(layer, newClip(t, flat("glow", color.RGBA{100, 0, 0, 255}, "blend", "additive")), nil)
	picture := paint(image.Pt(4, 4), slate, func(dst *ebiten.Image) { dst.DrawImage(layer, nil) })
	assert.Equal(t, color.RGBA{132, 40, 56, 255}, picture.RGBAAt(1, 1))
}

func TestDrawsOnASubImageAsEbitengineDoes(t *testing.T) {
	clip, square, geoM := newClip(t, flat("red", red)), ebiten.NewImage(4, 4), placed(2, 2, 0, 6, 3)
	square.Fill(red)
	part := func(dst *ebiten.Image) *ebiten.Image { return dst.SubImage(image.Rect(8, 5, 12, 16)).(*ebiten.Image) }
	want := paint(image.Pt(16, 16), slate, func(dst *ebiten.Image) { part(dst).DrawImage(square, &ebiten.DrawImageOptions{GeoM: geoM}) })
	got := paint(image.Pt(16, 16), slate, func(dst *ebiten.Image) { ebitenvfx.Draw(part(dst), clip, &ebitenvfx.DrawOptions{GeoM: geoM}) })
	requireAlike(t, want, got, 0)
	assert.Equal(t, red, got.RGBAAt(8, 5))
}

func TestAnchor(t *testing.T) {
	clip := newClip(t, flat("gun", red, "pivot", map[string]int{"x": 1, "y": 2}, "anchors", map[string]any{"tip": map[string]string{"kind": "edge"}}))
	x, y, ok := clip.Anchor("tip", placed(10, 10, math.Pi/2, 100, 200))
	require.True(t, ok)
	assert.InDeltaSlice(t, []float64{100, 230}, []float64{x, y}, 1e-9)
	_, _, ok = clip.Anchor("tail", ebiten.GeoM{})
	assert.False(t, ok)
}

func TestAMissingClipDrawsNothingAndIsDone(t *testing.T) {
	clip, ok := newAtlas(t, load(t, flat("red", red))).Clip("green")
	require.False(t, ok)
	assert.Equal(t, none, colorOf(clip, nil))
	assert.True(t, clip.Done(nil))
	_, _, ok = clip.Anchor("tip", ebiten.GeoM{})
	assert.False(t, ok)
}
