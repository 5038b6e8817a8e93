package gpu

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// marker is blue with a red mark 4 to 8 px right of its pivot and 2 to 4 above.
// The anchor "mark" is at the mark's centre.
func marker(t *testing.T) *loader.Atlas {
	m := tiles(16, 16, blue)
	fill(m, image.Rect(10, 6, 14, 8), red)
	return load(t, still(m, fields{
		"filter": "nearest", "pivot": fields{"x": 6, "y": 10},
		"anchors": fields{"mark": fields{"kind": "pivot", "localOffset": fields{"x": 6, "y": -3}}},
	}))
}

func TestSpriteMovesAboutItsPivot(t *testing.T) {
	s := newStage(t, 64, Options{})
	clip := s.clip(marker(t))
	for name, c := range map[string]struct {
		change func(*Sprite)
		mark   image.Rectangle // from the pivot
	}{
		"as it is":        {func(*Sprite) {}, image.Rect(4, -4, 8, -2)},
		"scale":           {func(s *Sprite) { s.ScaleX, s.ScaleY = 2, 3 }, image.Rect(8, -12, 16, -6)},
		"negative scale":  {func(s *Sprite) { s.ScaleX = -1 }, image.Rect(-8, -4, -4, -2)},
		"flip x":          {func(s *Sprite) { s.FlipX = true }, image.Rect(-8, -4, -4, -2)},
		"flip y":          {func(s *Sprite) { s.FlipY = true }, image.Rect(4, 2, 8, 4)},
		"x turns to y":    {func(s *Sprite) { s.Rotation = math.Pi / 2 }, image.Rect(2, 4, 4, 8)},
		"many turns back": {func(s *Sprite) { s.Rotation = -200.5 * math.Pi }, image.Rect(-4, -8, -2, -4)},
		"turn comes last": {func(s *Sprite) { s.Rotation, s.FlipX, s.ScaleX = math.Pi/2, true, 2 }, image.Rect(2, -16, 4, -8)},
	} {
		sprite := clip.Sprite(30, 34)
		c.change(&sprite)
		want := c.mark.Add(image.Pt(30, 34))
		require.Equal(t, want, extent(s.picture(sprite), red), name)
		at, ok := sprite.Anchor("mark", Facing(s.view))
		require.True(t, ok)
		require.InDeltaSlice(t, []float32{float32(want.Min.X+want.Max.X) / 2, float32(want.Min.Y+want.Max.Y) / 2, 0}, []float32{at.X, at.Y, at.Z}, 1e-3, name)
	}
	_, ok := clip.Sprite(0, 0).Anchor("other", Plane{})
	require.False(t, ok)
}

func TestTintAndBlend(t *testing.T) {
	s := newStage(t, 8, Options{})
	s.background = slate
	art := color.RGBA{100, 80, 60, 255}
	texture := s.upload(load(t, strip("alpha", nil, art), strip("additive", fields{"blend": "additive"}, art)))
	for _, c := range []struct {
		id    string
		blend atlasformat.Blend
		tint  Color
		want  color.RGBA
	}{
		{"alpha", "", Color{1, 1, 1, 1}, art},
		{"alpha", "", Color{2, 0.5, 0, 1}, color.RGBA{200, 40, 0, 255}},
		{"alpha", "", Color{1, 1, 1, 0.5}, color.RGBA{70, 70, 70, 255}},
		{"alpha", "", Color{}, slate},
		{"alpha", atlasformat.BlendAdditive, Color{1, 1, 1, 1}, color.RGBA{140, 140, 140, 255}},
		{"additive", "", Color{1, 1, 1, 0.5}, color.RGBA{90, 100, 110, 255}},
		{"additive", atlasformat.BlendAlpha, Color{1, 1, 1, 1}, art},
	} {
		sprite := clipOf(t, texture, c.id).Sprite(4, 4)
		sprite.Blend, sprite.Tint = c.blend, c.tint
		requireColor(t, c.want, s.pixel(sprite), c)
	}
}

func TestCrossFade(t *testing.T) {
	s := newStage(t, 16, Options{})
	fading := s.clip(load(t, strip("c", nil, red, color.RGBA{}, blue))).Sprite(4, 4)
	fading.CrossFade = true
	for frame, want := range []color.RGBA{{191, 0, 0, 255}, {0, 0, 64, 255}, {64, 0, 191, 255}} {
		fading.Age = frameTime/4 + frameTime*time.Duration(frame)
		stepping := fading
		stepping.X, stepping.CrossFade = 12, false
		m := s.picture(stepping, fading)
		requireColor(t, want, m.RGBAAt(4, 4), frame)
		require.Equal(t, []color.RGBA{red, black, blue}[frame], m.RGBAAt(12, 4))
	}
}

func TestFinishedOneShotHoldsItsLastFrame(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.clip(load(t, strip("c", fields{"loopMode": "oneshot"}, red, blue))).Sprite(4, 4)
	require.False(t, sprite.Done())
	sprite.Age, sprite.CrossFade = 5*frameTime/2, true
	require.True(t, sprite.Done())
	require.Equal(t, blue, s.pixel(sprite))
}

func TestASpriteAtProgressShowsWhatTheSamplerSays(t *testing.T) {
	s := newStage(t, 8, Options{})
	for _, mode := range []string{"oneshot", "loop", "parameterized"} {
		for _, timing := range []fields{{"fps": 29.97}, {"durations": []float64{100, 333.3, 0.5}}} {
			timing["loopMode"] = mode
			sprite := s.clip(load(t, strip("c", timing, red, green, blue))).Sprite(4, 4)
			sprite.CrossFade = true
			for step := range 301 {
				at := sprite.AtProgress(float64(step) / 300)
				want, got := sampler.AtProgress(at.Clip.Model(), float64(step)/300), sampler.At(at.Clip.Model(), at.Age, at.Param)
				require.Equal(t, []any{want.Frame, want.Done}, []any{got.Frame, at.Done()}, "%v at %d", timing, step)
				require.InDelta(t, want.Mix, got.Mix, 0.003)
			}
			requireColor(t, blue, s.pixel(sprite.AtProgress(1)), timing)
		}
	}
	require.Zero(t, Sprite{}.AtProgress(1))
}

func TestACrossFadedParameterRunsFromTheFirstFrameToTheLast(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.clip(load(t, strip("c", fields{"loopMode": "parameterized"}, red, green, blue))).Sprite(4, 4)
	sprite.CrossFade = true
	for param, want := range map[float64]color.RGBA{0: red, 0.25: {128, 128, 0, 255}, 0.5: green, 0.7: {0, 153, 102, 255}, 1: blue} {
		sprite.Param = param
		requireColor(t, want, s.pixel(sprite), param)
	}
	sprite.CrossFade, sprite.Param = false, 0.7
	requireColor(t, blue, s.pixel(sprite))
}
