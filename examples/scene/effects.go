//go:build cgo

package main

import (
	"context"
	"errors"
	"time"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/effect"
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
	uploaded *gpu.Effects
	set      *effect.Set
	player   *effect.Player
	age      time.Duration
}

func newEffects(gl gpu.Context) (*effects, error) {
	// A linear renderer restores the light above white, which the world's bloom then spreads.
	renderer, err := gpu.New(gl, gpu.Options{Linear: true, Mipmaps: true, ResetBlending: true})
	if err != nil {
		return nil, err
	}
	fx := &effects{renderer: renderer, uploaded: gpu.NewEffects(renderer), player: effect.NewPlayer(effect.Options{Space: effect.World3D, PixelSize: pixel})}
	if fx.set, err = effect.Load(context.Background(), loader.FS(samples.FS), "samples", renderer.LoadOption()); err != nil {
		return nil, err
	}
	if fx.uploaded.Material, err = renderer.NewMaterial(fogSource + fogMaterial); err != nil {
		return nil, err
	}
	for i := range 8 { // two rows that go off into the fog
		fx.play("campfire", effect.Vec3{X: float32(i%2*8 - 4), Y: 0.3, Z: float32(1 - i/2*6)}, [2]string{"blue", "green"}[i%2])
	}
	for i := range 3 { // half sunk into the ground, which would cut them in a line
		fx.play("fog", effect.Vec3{X: float32(i-1) * 2.2, Y: -0.3, Z: 2.6}, "")
	}
	fx.play("fountain", effect.Vec3{X: -1.8, Z: -1}, "")
	return fx, errors.Join(fx.uploaded.Upload(fx.set), fx.uploaded.Material.Set("fogColor", fogColor[:]...))
}

func (fx *effects) play(id string, at effect.Vec3, team string) {
	e, _ := fx.set.Effect(id)
	ramp, _ := fx.set.Ramp(team)
	fx.player.Play(e, effect.PlayOptions{Pose: effect.Pose{Position: at}, Ramp: ramp})
}

func (fx *effects) fadeAgainst(depthTexture uint32) error {
	return fx.renderer.SetDepth(gpu.Depth{Texture: gpu.GLTexture(depthTexture)})
}

// moveOn plays up to an age, with an explosion at every third second.
func (fx *effects) moveOn(age time.Duration) {
	if last := age.Truncate(3 * time.Second); last > fx.age {
		fx.player.Update(last - fx.age)
		fx.play("explosion", effect.Vec3{X: 1.6, Y: 1.1, Z: -3}, "")
		fx.age = last
	}
	fx.player.Update(age - fx.age)
	fx.age = age
}

// draw mixes a sprite of its own with the effects, which come sorted by depth.
func (fx *effects) draw(c camera) error {
	lightning, _ := fx.uploaded.Clip("body", "lightning")
	beam := lightning.Sprite(0, 0)
	beam.ScaleY, beam.Age, beam.Material = pixel, fx.age, fx.uploaded.Material

	fx.renderer.Begin(c.viewProjection)
	fx.renderer.DrawIn(beam.Beam(c.viewProjection, gpu.Vec3{X: -5.5, Y: 3.4, Z: -3}, gpu.Vec3{X: 5.5, Y: 3.4, Z: -3}))
	fx.uploaded.Draw(fx.player)
	return errors.Join(fx.uploaded.Material.Set("eye", c.eye.X, c.eye.Y, c.eye.Z), fx.renderer.End())
}
