package gpu

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/shelf"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Effects holds sets of package effect on a renderer, and draws their players. An atlas that several sets name is
// uploaded once. After a lost context it uploads them again by itself.
type Effects struct {
	// Material shades every particle, unless it is nil. It is given Custom.
	Material *Material
	Custom   [4]float32

	renderer *Renderer
	shelf    shelf.Shelf[Clip, *Ramp]
}

// NewEffects returns one with no sets. Releasing the renderer frees all that it holds.
func NewEffects(r *Renderer) *Effects {
	e := &Effects{renderer: r}
	e.shelf.Start, e.shelf.New, e.shelf.Free = e.start, e.newRamp, (*Ramp).Release
	return e
}

func (e *Effects) check() error {
	if e == nil || e.renderer.released() {
		return fmt.Errorf("gpu: the Renderer was %w, or the Effects did not come from NewEffects", ErrReleased)
	}
	return nil
}

// Upload copies a set's atlases to the GPU, as [Renderer.Upload] does.
func (e *Effects) Upload(set *effect.Set) error {
	if err := e.check(); err != nil {
		return err
	}
	return e.shelf.Upload(set)
}

// UploadStep is Upload spread over frames. Call it in each until it is done; it copies as [Transfer.Step] does.
func (e *Effects) UploadStep(set *effect.Set, budget int) (done bool, err error) {
	if err := e.check(); err != nil {
		return false, err
	}
	return e.shelf.Step(set, budget)
}

// Replace uploads what is new in a set from [effect.Watch], and then calls set.Replace. If it fails, the old set stays.
func (e *Effects) Replace(set, newer *effect.Set) error {
	if err := e.check(); err != nil {
		return err
	}
	return e.shelf.Replace(set, newer)
}

// Release frees a set's atlases, once its live effects have finished and no other set needs them.
func (e *Effects) Release(set *effect.Set) {
	if e.check() == nil {
		e.shelf.Release(set)
	}
}

// Clip returns a clip of an atlas that a set has brought, for sprites of your own. Ask again after Replace.
func (e *Effects) Clip(category, id string) (Clip, bool) {
	if e == nil {
		return Clip{}, false
	}
	return e.shelf.Named(category, id)
}

// Draw adds a player's particles to the renderer's open scene, as [Renderer.Draw] adds a sprite.
func (e *Effects) Draw(player *effect.Player) {
	if e.check() != nil {
		return
	}
	r := e.renderer
	r.scene.layered = true
	e.shelf.Begin(false) // a scene keeps the ramps that it uses
	e.shelf.Uploads(func(atlas *loader.Atlas, u shelf.Upload[Clip]) { r.scene.fail(u.(*effectAtlas).restore(atlas)) })
	var (
		s     = Sprite{ScaleX: 1, ScaleY: 1, Material: e.Material, Custom: e.Custom}
		style *effect.Style
		ramp  *effect.Ramp
	)
	for p := range player.Visible(r.scene.uniforms.viewProjection) {
		var clipErr, rampErr error
		if p.Style != style {
			style, s.Blend, s.CrossFade = p.Style, p.Blend, p.CrossFade
			s.Clip, clipErr = e.shelf.Clip(style)
		}
		if p.Ramp != ramp {
			ramp = p.Ramp
			s.Ramp, rampErr = e.shelf.Ramp(ramp)
		}
		if clipErr != nil || rampErr != nil {
			r.scene.fail(fmt.Errorf("gpu: %w", errors.Join(clipErr, rampErr)))
		}
		s.X, s.Y, s.Z, s.Age, s.Param = p.Position.X, p.Position.Y, p.Position.Z, p.Age, float64(p.Param)
		s.Tint, s.Glow, s.Erode, s.Softness = Color(p.Color), p.Glow, p.Erode, p.Softness
		if r.options.Linear {
			s.Tint = s.Tint.asLight()
		}
		r.draw(&s, &Plane{Right: Vec3(p.Across), Up: Vec3{-p.Down.X, -p.Down.Y, -p.Down.Z}})
	}
}

// asLight converts a colour in sRGB from 0 to 1.
func (c Color) asLight() Color {
	table, _ := texel.LightTables()
	light := func(v float32) float32 {
		at := min(max(v, 0), 1) * 0xff
		below := min(int(at), 0xfe)
		return (float32(table[below]) + (at-float32(below))*float32(table[below+1]-table[below])) / 0xffff
	}
	return Color{light(c.R), light(c.G), light(c.B), c.A}
}

func (e *Effects) start(atlas *loader.Atlas) (shelf.Upload[Clip], error) {
	transfer, err := e.renderer.StartUpload(atlas)
	if err != nil {
		return nil, err
	}
	return &effectAtlas{transfer, transfer.target}, nil
}

func (e *Effects) newRamp(colors []color.NRGBA) (*Ramp, error) {
	values := make([]Color, len(colors))
	for i, c := range colors {
		values[i] = Color{float32(c.R) / 0xff, float32(c.G) / 0xff, float32(c.B) / 0xff, float32(c.A) / 0xff}
		if e.renderer.options.Linear {
			values[i] = values[i].asLight()
		}
	}
	return e.renderer.NewRamp(values...)
}

type effectAtlas struct {
	*Transfer
	texture *Texture
}

func (a *effectAtlas) Complete() error { return a.complete() }

func (a *effectAtlas) Clip(id string) (Clip, bool) { return a.texture.Clip(id) }

func (a *effectAtlas) Release() {
	a.Cancel()
	a.texture.Release()
}

// restore takes one step to bring the atlas back after a lost context. It never waits, so a browser's callback may draw.
func (a *effectAtlas) restore(atlas *loader.Atlas) error {
	if a.texture.NeedsReplace() {
		transfer, err := a.texture.StartReplace(atlas)
		if err != nil {
			return err
		}
		a.Transfer = transfer
	}
	if a.renderer == nil {
		return nil
	}
	const budget = 32 << 20
	_, err := a.Step(budget)
	return err
}
