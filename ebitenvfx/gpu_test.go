package ebitenvfx_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

// peer is package gpu, in a context beside Ebitengine's.
type peer struct {
	*gpu.Renderer
	gl     glapi.API
	target *glapi.Target
	size   image.Point
	view   [16]float32
}

func newPeer(t *testing.T, size image.Point) *peer {
	p := &peer{gl: gltest.Context(t), size: size, view: gpu.Ortho(0, float32(size.X), float32(size.Y), 0)}
	var err error
	p.target, err = glapi.NewTarget(p.gl, glapi.RGBA8, size.X, size.Y)
	require.NoError(t, err)
	t.Cleanup(p.target.Release)
	p.Renderer, err = gpu.New(gpu.Current(), gpu.Options{Mipmaps: true})
	require.NoError(t, err)
	t.Cleanup(p.Release)
	return p
}

// paint returns what draw leaves on slate.
func (p *peer) paint(t *testing.T, draw func()) *image.RGBA {
	p.gl.Clear(float32(slate.R)/255, float32(slate.G)/255, float32(slate.B)/255, 1)
	p.Begin(p.view)
	draw()
	require.NoError(t, p.End())
	return p.target.Read()
}

func TestASpriteIsTheSameAsInGPU(t *testing.T) {
	p := newPeer(t, image.Pt(320, 320))
	theirRamp, err := p.NewRamp(gpu.Color{A: 1}, gpu.Color{G: 0.2, B: 1, A: 1}, gpu.Color{R: 1, G: 1, B: 1, A: 1})
	require.NoError(t, err)
	ourRamp := newRamp(t, color.Black, color.RGBA{0, 51, 255, 255}, color.White)
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		loaded, err := loader.Load(t.Context(), loader.FS(samples.FS), category)
		require.NoError(t, err)
		texture, err := p.Upload(loaded)
		require.NoError(t, err)
		for i, clip := range newAtlas(t, loaded).Clips() {
			for _, scale := range []float64{1, 1.9, 0.7, 0.3} {
				for _, feature := range []string{"none", "turn", "fade", "ramp", "glow", "erode", "tint", "stretch", "beam", "upright beam"} {
					s := texture.Clips()[i].Sprite(160.3, 160.3)
					s.Age, s.Param, s.ScaleX, s.ScaleY = time.Duration(0.37*float64(clip.Model().Duration())), 0.37, float32(scale), float32(scale)
					op, plane := &ebitenvfx.DrawOptions{Age: s.Age, Param: s.Param, GeoM: placed(scale, scale, 0, 160.3, 160.3)}, gpu.Facing(p.view)
					switch feature {
					case "turn":
						s.Rotation, s.FlipX, op.GeoM = 0.6, true, placed(-scale, scale, 0.6, 160.3, 160.3)
					case "fade":
						s.CrossFade, op.CrossFade = true, true
					case "ramp":
						s.Ramp, op.Ramp = theirRamp, ourRamp
					case "glow":
						s.Glow, op.Glow = 1, 1
					case "erode":
						s.Erode, op.Erode = 0.4, 0.4
					case "tint":
						s.Tint = gpu.Color{R: 1, G: 0.5, B: 0.25, A: 0.5}
						op.ColorScale.Scale(0.5, 0.25, 0.125, 0.5)
					case "stretch":
						s, plane = s.Stretched(p.view, gpu.Vec3{X: -300, Y: 200}, 0.1)
						op.GeoM = clip.Stretched(op.GeoM, -300, 200, 0.1)
					case "upright beam":
						s.Rotation, op.GeoM = math.Pi/2, placed(scale, scale, math.Pi/2, 0, 0)
						fallthrough
					case "beam":
						s, plane = s.Beam(p.view, gpu.Vec3{X: 40.3, Y: 200.3}, gpu.Vec3{X: 270.3, Y: 90.3})
						op.GeoM = clip.Beam(op.GeoM, 40.3, 200.3, 270.3, 90.3)
					}
					want := p.paint(t, func() { p.DrawIn(s, plane) })
					got := paint(p.size, slate, func(dst *ebiten.Image) { ebitenvfx.Draw(dst, clip, op) })
					requireAlike(t, want, got, 2, clip.Model().ID, scale, feature)
				}
			}
		}
	}
}

// With a pivot in the middle of an odd canvas, its edges lie on the centres of pixels.
func TestAnOddCanvasAtAWholePlaceIsTheSameAsInGPU(t *testing.T) {
	p := newPeer(t, image.Pt(48, 48))
	for _, filter := range []string{"linear", "nearest"} {
		loaded := load(t, fixture.Layer{ID: "odd", Tile: 37, Cols: 1, Rows: 1, Image: fixture.Noise(37, 37, 1), Fields: map[string]any{
			"filter": filter, "pivot": map[string]any{"x": 18.5, "y": 18.5},
		}})
		texture, err := p.Upload(loaded)
		require.NoError(t, err)
		clip := newAtlas(t, loaded).Clips()[0]
		for _, flip := range [][2]float64{{1, 1}, {-1, 1}, {1, -1}} {
			for _, erode := range []float32{0, 0.1} { // which takes another shader
				s := texture.Clips()[0].Sprite(25, 25)
				s.FlipX, s.FlipY, s.Erode = flip[0] < 0, flip[1] < 0, erode
				got := shot(p.size, slate, clip, &ebitenvfx.DrawOptions{GeoM: placed(flip[0], flip[1], 0, 25, 25), Erode: erode})
				requireAlike(t, p.paint(t, func() { p.Draw(s) }), got, 2, filter, flip, erode)
			}
		}
	}
}

func TestEverySampleEffectIsTheSameAsInGPU(t *testing.T) {
	p := newPeer(t, image.Pt(gltest.MomentSide, gltest.MomentSide))
	set, err := effect.Load(t.Context(), loader.FS(samples.FS), "samples")
	require.NoError(t, err)
	theirs, ours := gpu.NewEffects(p.Renderer), ebitenvfx.Effects{}
	require.NoError(t, theirs.Upload(set))
	require.NoError(t, ours.Upload(set))
	defer ours.Release(set)
	for name, player := range gltest.Moments(set) {
		want := p.paint(t, func() { theirs.Draw(player) })
		got := paint(p.size, slate, func(dst *ebiten.Image) { require.NoError(t, ours.Draw(dst, player)) })
		requireAlike(t, want, got, 2, name)
	}
}
