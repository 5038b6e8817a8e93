//go:build cgo

package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Smoke takes on the fog's colour. Light only dims, since an additive sprite has alpha 0.
const fogMaterial = `
vec4 shade(Fragment f) {
	vec4 color = f.texel * f.tint;
	return vec4(mix(color.rgb, fogColor * color.a, fogAt(f.world)), color.a);
}`

const pixel = 1.0 / 48 // of a canvas, in the world

type effects struct {
	renderer *gpu.Renderer
	clips    map[string]gpu.Clip
	fog      *gpu.Material
	teams    [2]*gpu.Ramp
	sorted   []gpu.Sprite
}

func newEffects(gl gpu.Context) (*effects, error) {
	renderer, err := gpu.New(gl, gpu.Options{Mipmaps: true, ResetBlending: true})
	if err != nil {
		return nil, err
	}
	fx := &effects{renderer: renderer, clips: map[string]gpu.Clip{}}
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		atlas, err := loader.Load(context.Background(), loader.FS(samples.FS), category, renderer.LoadOption())
		if err != nil {
			return nil, err
		}
		texture, err := renderer.Upload(atlas)
		if err != nil {
			return nil, err
		}
		for _, clip := range texture.Clips() {
			fx.clips[clip.Model().ID] = clip
		}
	}
	black, white := gpu.Color{A: 1}, gpu.Color{R: 1, G: 1, B: 1, A: 1}
	for i, team := range []gpu.Color{{R: 0.05, G: 0.35, B: 1, A: 1}, {R: 0.1, G: 0.8, B: 0.1, A: 1}} {
		if fx.teams[i], err = renderer.NewRamp(black, team, white); err != nil {
			return nil, err
		}
	}
	if fx.fog, err = renderer.NewMaterial(fogSource + fogMaterial); err != nil {
		return nil, err
	}
	return fx, fx.fog.Set("fogColor", fogColor[:]...)
}

func (fx *effects) fadeAgainst(depthTexture uint32) error {
	return fx.renderer.SetDepth(gpu.Depth{Texture: gpu.GLTexture(depthTexture)})
}

func (fx *effects) sprite(id string, at gpu.Vec3, size float32, age time.Duration) gpu.Sprite {
	s := fx.clips[id].Sprite(at.X, at.Y)
	s.Z, s.ScaleX, s.ScaleY, s.Age = at.Z, size*pixel, size*pixel, age
	s.CrossFade, s.Material = true, fx.fog
	return s
}

// draw makes one draw call for all of it.
func (fx *effects) draw(c camera, age time.Duration) error {
	fx.renderer.Begin(c.viewProjection)
	ring := fx.sprite("shockwave", gpu.Vec3{Y: 0.02}, 1.6, 0).AtProgress(math.Mod(age.Seconds()/2, 1))
	fx.renderer.DrawIn(ring, gpu.Plane{Right: gpu.Vec3{X: 1}, Up: gpu.Vec3{Z: -1}})
	fx.drawFiresAndSmoke(c, age)
	fx.renderer.DrawIn(fx.sprite("lightning", gpu.Vec3{}, 1, age).Beam(c.viewProjection, gpu.Vec3{X: -5.5, Y: 3.4, Z: -3}, gpu.Vec3{X: 5.5, Y: 3.4, Z: -3}))
	fx.drawSparks(c, age)
	return errors.Join(fx.fog.Set("eye", c.eye.X, c.eye.Y, c.eye.Z), fx.renderer.End())
}

func (fx *effects) drawFiresAndSmoke(c camera, age time.Duration) {
	fx.sorted = fx.sorted[:0]
	for i := range 8 { // two rows that go off into the fog
		fire := fx.sprite("fire", gpu.Vec3{X: float32(i%2*8 - 4), Y: 0.3, Z: float32(1 - i/2*6)}, 1, age+time.Duration(i)*300*time.Millisecond)
		fire.Ramp = fx.teams[i%2]
		fx.sorted = append(fx.sorted, fire)
	}
	for i := range 9 { // half sunk into the ground, which would cut them in a line
		smoke := fx.sprite("smoke", gpu.Vec3{X: float32(i-4) * 0.9, Y: -1.4, Z: 2.4 + float32(i*5%3)*0.4}, 1.2, age+time.Duration(i)*470*time.Millisecond)
		smoke.ScaleX, smoke.Softness = 2*smoke.ScaleX, 2
		fx.sorted = append(fx.sorted, smoke)
	}
	m := &c.viewProjection
	depth := func(s gpu.Sprite) float32 { return m[3]*s.X + m[7]*s.Y + m[11]*s.Z }
	slices.SortFunc(fx.sorted, func(a, b gpu.Sprite) int { return cmp.Compare(depth(b), depth(a)) })
	for _, sprite := range fx.sorted {
		fx.renderer.Draw(sprite)
	}
}

// drawSparks throws a fountain. Light adds up in any order, so it needs no sorting.
func (fx *effects) drawSparks(c camera, age time.Duration) {
	const count, lifetime, gravity = 60, 1.3, 9
	for i := range count {
		t := float32(math.Mod(age.Seconds()+float64(i)*lifetime/count, lifetime))
		sin, cos := math.Sincos(2.4 * float64(i))
		thrown := gpu.Vec3{X: 2 * float32(cos), Y: 5.8 + float32(i%4)/3, Z: 2 * float32(sin)}
		spark := fx.sprite("fireball", gpu.Vec3{X: thrown.X * t, Y: (thrown.Y - gravity*t/2) * t, Z: thrown.Z * t}, 0.12, age)
		spark.Tint.A = 1 - t*t/(lifetime*lifetime)
		fx.renderer.DrawIn(spark.Stretched(c.viewProjection, gpu.Vec3{X: thrown.X, Y: thrown.Y - gravity*t, Z: thrown.Z}, 0.12))
	}
}
