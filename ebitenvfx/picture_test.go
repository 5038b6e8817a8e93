package ebitenvfx_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// lookUp filters a frame at a point of its canvas, straight from its layer.
func lookUp(atlas *loader.Atlas, f atlasformat.Frame, canvas image.Point, x, y, empty float64) (sum [4]float64) {
	layer := &atlas.Layers[f.Layer]
	width, _ := layer.Size()
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	for _, tap := range [4][2]float64{{left, top}, {left + 1, top}, {left, top + 1}, {left + 1, top + 1}} {
		weight := (1 - math.Abs(tap[0]+0.5-x)) * (1 - math.Abs(tap[1]+0.5-y))
		at := image.Pt(min(max(int(tap[0]), 0), canvas.X-1), min(max(int(tap[1]), 0), canvas.Y-1))
		for c := range sum {
			value := empty
			if stored := f.StoredAt(at); at.In(f.Placed()) {
				value = float64(layer.Pixels[4*(stored.Y*width+stored.X)+c])
			}
			sum[c] += weight * value
		}
	}
	return sum
}

// expected draws a prepared atlas's clip on nothing, pixel by pixel over its whole canvas.
func expected(atlas *loader.Atlas, clip *atlasformat.Clip, size image.Point, op *ebitenvfx.DrawOptions) *image.RGBA {
	picture, back, at := image.NewRGBA(image.Rectangle{Max: size}), op.GeoM, sampler.At(clip, op.Age, op.Param)
	back.Invert()
	if !op.CrossFade {
		at.Mix = 0
	}
	canvas := clip.Texels()
	read := func(frame int, x, y float64) [4]float64 {
		if clip.Filter == atlasformat.FilterNearest {
			x, y = math.Floor(x)+0.5, math.Floor(y)+0.5
		}
		return lookUp(atlas, clip.Frames[frame], canvas, x, y, 0)
	}
	for i := range size.X * size.Y {
		x, y := back.Apply(float64(i%size.X)+0.5, float64(i/size.X)+0.5)
		x, y = (x+clip.Pivot.X)/max(clip.TexelSize.X, 1), (y+clip.Pivot.Y)/max(clip.TexelSize.Y, 1)
		if x < 0 || y < 0 || x > float64(canvas.X) || y > float64(canvas.Y) {
			continue
		}
		var moved [4]float64 // of the frame, and of the next
		if clip.Motion != nil && !op.IgnoreMotion {
			const scale = atlasformat.MotionScale
			w := clip.Motion.Weights(at.Frame, at.Mix)
			uv := lookUp(atlas.Motion, clip.Motion.Fields[at.Frame].Frame, atlasformat.MotionCanvas(canvas), x/scale, y/scale, 128)
			for n := range moved {
				moved[n] = (float64(w[n&2])*(uv[n&1]-128) + float64(w[n&2+1])*(uv[n&1+2]-128)) / 127
			}
		}
		from, to := read(at.Frame, x+moved[0], y+moved[1]), read(at.Next, x+moved[2], y+moved[3])
		for c := range from {
			if c < 3 || clip.Blend != atlasformat.BlendAdditive {
				picture.Pix[4*i+c] = uint8(math.Round(from[c] + float64(at.Mix)*(to[c]-from[c])))
			}
		}
	}
	return picture
}

func pageOf(index int, m *image.NRGBA) loader.Layer {
	return loader.Layer{Index: index, TileSize: 1, GridCols: m.Rect.Dx(), GridRows: m.Rect.Dy(), Pixels: m.Pix}
}

// noisy has frames of every turn, whole, trimmed and blank, with noise right up against each.
// So has its first page of vectors, which play both ways.
func noisy(t *testing.T, change func(*atlasformat.Clip)) *loader.Atlas {
	second := fixture.Noise(40, 40, 2)
	draw.Draw(second, image.Rect(20, 20, 40, 40), image.Transparent, image.Point{}, draw.Src)
	clip := atlasformat.Clip{
		ID: "noise", Width: 18, Height: 14, Pivot: atlasformat.Point{X: 7, Y: 5}, LoopMode: atlasformat.Loop, FPS: 10,
		Frames: []atlasformat.Frame{
			{X: 3, Y: 2, W: 18, H: 14},
			{X: 22, Y: 1, W: 6, H: 9, Rotation: atlasformat.Clockwise, OffsetX: 4, OffsetY: 3},
			{Layer: 1, X: 1, Y: 1, W: 14, H: 5, Rotation: atlasformat.CounterClockwise, OffsetX: 13},
			{Layer: 1, X: 25, Y: 25, W: 8, H: 8, OffsetX: 2, OffsetY: 2},
			{Layer: 1, X: 22, Y: 16, W: 10, H: 9, Rotation: atlasformat.HalfTurn, OffsetY: 5},
			{X: 22, Y: 1, W: 6, H: 9, Rotation: atlasformat.Clockwise, OffsetX: 9, OffsetY: 7},
			{X: 39, Y: 39, W: 1, H: 1, OffsetX: 8, OffsetY: 8},
		},
		Motion: &atlasformat.Motion{Range: 3, Fields: []atlasformat.MotionField{
			{Frame: atlasformat.Frame{X: 1, Y: 1, W: 5, H: 4}},
			{Frame: atlasformat.Frame{X: 6, Y: 2, W: 2, H: 2, OffsetX: 2, OffsetY: 1}, Backward: true},
			{Frame: atlasformat.Frame{X: 2, Y: 5, W: 5, H: 4}, Backward: true},
			{Frame: atlasformat.Frame{X: 8, Y: 8, W: 1, H: 1, OffsetX: 1, OffsetY: 2}},
			{Frame: atlasformat.Frame{Layer: 1, W: 1, H: 1}},
			{Frame: atlasformat.Frame{X: 7, Y: 0, W: 3, H: 4, OffsetX: 2}},
			{Frame: atlasformat.Frame{X: 1, Y: 1, W: 5, H: 4}, Backward: true},
		}},
	}
	change(&clip)
	atlas, err := (&loader.Atlas{
		Layers: []loader.Layer{pageOf(0, fixture.Noise(40, 40, 1)), pageOf(1, second)}, Clips: []atlasformat.Clip{clip},
		Motion: &loader.Atlas{Layers: []loader.Layer{
			pageOf(0, fixture.Noise(10, 10, 3)), pageOf(1, fixture.Box(1, 1, image.Rect(0, 0, 1, 1), color.NRGBA{128, 128, 128, 128})),
		}},
	}).Prepare(loader.Preparation{})
	require.NoError(t, err)
	return atlas
}

func placed(scaleX, scaleY, turn, x, y float64) (g ebiten.GeoM) {
	g.Scale(scaleX, scaleY)
	g.Rotate(turn)
	g.Translate(x, y)
	return g
}

func TestDrawsWhatTheFormatSays(t *testing.T) {
	size := image.Pt(128, 128)
	for name, change := range map[string]func(*atlasformat.Clip){
		"plain":         func(*atlasformat.Clip) {},
		"additive":      func(c *atlasformat.Clip) { c.Blend = atlasformat.BlendAdditive },
		"premultiplied": func(c *atlasformat.Clip) { c.Alpha = atlasformat.Premultiplied },
		"scaled":        func(c *atlasformat.Clip) { c.Width, c.Height, c.TexelSize = 36, 21, atlasformat.Point{X: 2, Y: 1.5} },
		"nearest":       func(c *atlasformat.Clip) { c.Filter, c.Motion = atlasformat.FilterNearest, nil },
	} {
		t.Run(name, func(t *testing.T) {
			loaded := noisy(t, change)
			clip := newAtlas(t, loaded).Clips()[0]
			// No pixel's centre lies on the canvas's edge or between texels, where either side would be right.
			for _, geoM := range []ebiten.GeoM{
				placed(1, 1, 0, 60.25, 60.25), placed(4, 4, 0, 44, 40), placed(-2.5, 3.5, 0, 70.2, 50.2),
				placed(3, 3, math.Pi/2, 64.2, 40.2), placed(3*math.Sqrt2, 3*math.Sqrt2, math.Pi/4, 50.3, 50), placed(0.25, 0.5, 0, 9.1, 9.1),
			} {
				for frame := range loaded.Clips[0].Frames {
					for _, op := range []ebitenvfx.DrawOptions{{}, {CrossFade: true}, {CrossFade: true, IgnoreMotion: true}} {
						op.GeoM, op.Age, op.DisableMipmaps = geoM, time.Duration(frame)*100*ms+35*ms, true
						requireAlike(t, expected(loaded, &loaded.Clips[0], size, &op), shot(size, none, clip, &op), 1, op)
					}
				}
			}
		})
	}
}

func TestRedBesideGreenNeverBleeds(t *testing.T) {
	layer := strip("flag", []color.RGBA{green, red, red, green})
	layer.Motion = fixture.Noise(4, 1, 7) // which reach far past a frame
	clip := newClip(t, layer)
	for i := range 60 {
		n := float64(i)
		op := &ebitenvfx.DrawOptions{Age: 150 * ms, CrossFade: i%2 == 0, IgnoreMotion: i%4 == 0}
		op.GeoM = placed(0.4+n*n/400, 0.4+n/7, n/3, 64+n/60, 64-n/41)
		picture, reds := shot(image.Pt(128, 128), none, clip, op), 0
		for p := range 128 * 128 {
			if c := picture.RGBAAt(p%128, p/128); c != none {
				require.Equal(t, red, c, op)
				reds++
			}
		}
		require.NotZero(t, reds, op)
	}
}

func TestNearestStaysEvenBetweenPixels(t *testing.T) {
	clip := newClip(t, fixture.Layer{ID: "dots", Tile: 63, Fields: map[string]any{"filter": "nearest"}})
	size, inner := image.Pt(700, 80), image.Rect(602, 10, 660, 68)
	want := shot(size, none, clip, &ebitenvfx.DrawOptions{GeoM: placed(1, 1, 0, 630.5, 39.5)})
	got := shot(size, none, clip, &ebitenvfx.DrawOptions{GeoM: placed(1, 1, 0, 631, 40)})
	assert.Equal(t, fixture.Pixels(want.SubImage(inner)), fixture.Pixels(got.SubImage(inner)))
}

func TestVectorsCarryTheArt(t *testing.T) {
	clip, size := newClip(t, fixture.Sliding("box")), image.Pt(32, 32)
	halfway := fixture.Box(32, 32, image.Rect(8, 12, 16, 20), color.NRGBA(white))
	requireAlike(t, (*image.RGBA)(halfway), shot(size, none, clip, &ebitenvfx.DrawOptions{Age: 50 * ms, CrossFade: true}), 1)

	ghosts := shot(size, none, clip, &ebitenvfx.DrawOptions{Age: 50 * ms, CrossFade: true, IgnoreMotion: true})
	assert.InDelta(t, 128, ghosts.RGBAAt(5, 15).A, 1)
	assert.InDelta(t, 128, ghosts.RGBAAt(18, 15).A, 1)
}

func TestCrossFadeKeepsWhiteOpaque(t *testing.T) {
	clip := newClip(t, strip("white", []color.RGBA{white, white}))
	assert.Equal(t, white, shot(image.Pt(4, 4), slate, clip, &ebitenvfx.DrawOptions{Age: 50 * ms, CrossFade: true}).RGBAAt(1, 1))
}

func TestDrawsOnlyTheVisibleBox(t *testing.T) {
	op := &ebitenvfx.DrawOptions{Blend: ebiten.BlendClear, GeoM: placed(2, 2, 0, 0, 0)}
	want := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(want, want.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(want, image.Rect(8, 24, 24, 40).Inset(-1), image.Transparent, image.Point{}, draw.Src)
	requireAlike(t, want, shot(image.Pt(64, 64), white, newClip(t, fixture.Sliding("box")), op), 0)
}
