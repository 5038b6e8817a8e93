package views

import (
	"cmp"
	"image/color"
	"iter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// cast says how some particles are drawn.
type cast struct {
	placed       // the effect's own place is its origin
	shipped bool // from the shipped form, if one is chosen
	faint   bool
}

// drawParticles uses the textures that the clips have anyway, so an effect takes no memory, and an edit no upload.
func (a *App) drawParticles(renderer *gpu.Renderer, particles iter.Seq[effect.Particle], how cast) {
	clips := map[*effect.Style]playable{}
	for p := range particles {
		clip, known := clips[p.Style]
		if !known {
			d := a.w.Documents.Of(p.Atlas.Category)
			if how.shipped {
				d = a.w.Form.Of(d)
			}
			clip, _ = a.scene.clip(d, p.Clip.ID)
			clips[p.Style] = clip
		}
		if clip.Clip.Model() == nil || p.Across == (effect.Vec3{}) || p.Down == (effect.Vec3{}) {
			continue
		}
		ramp, err := a.scene.ramps.Ramp(p.Ramp)
		a.scene.err = cmp.Or(a.scene.err, err)
		// The pivot may have been edited since the clip was sent.
		x, y := float32(clip.Clip.Model().Pivot.X-p.Clip.Pivot.X), float32(clip.Clip.Model().Pivot.Y-p.Clip.Pivot.Y)
		s := clip.Sprite(how.origin.X+how.scale*(p.Position.X+x*p.Across.X+y*p.Down.X), how.origin.Y+how.scale*(p.Position.Y+x*p.Across.Y+y*p.Down.Y))
		s.Z, s.ScaleX, s.ScaleY = how.scale*(p.Position.Z+x*p.Across.Z+y*p.Down.Z), how.scale, how.scale
		s.Age, s.Param, s.CrossFade, s.Blend = clip.age(p.Age), float64(p.Param), p.CrossFade, p.Blend
		s.Tint, s.Glow, s.Erode, s.Ramp = gpu.Color(p.Color), p.Glow, p.Erode, ramp
		a.expose(&s)
		if a.w.Look.Channel != 0 {
			s.Blend = atlasformat.BlendAlpha
		}
		if how.faint {
			s.Tint.A *= 0.14
		}
		renderer.DrawIn(s, gpu.Plane{Right: gpu.Vec3(p.Across), Up: gpu.Vec3{X: -p.Down.X, Y: -p.Down.Y, Z: -p.Down.Z}})
	}
}

func (s *scene) newRamp(colors []color.NRGBA) (*gpu.Ramp, error) {
	var values []gpu.Color
	for _, c := range colors {
		values = append(values, gpu.Color{R: float32(c.R) / 0xff, G: float32(c.G) / 0xff, B: float32(c.B) / 0xff, A: float32(c.A) / 0xff})
	}
	return s.renderer.NewRamp(values...)
}

// previewEffect draws an effect playing by itself within r.
func (a *App) previewEffect(renderer *gpu.Renderer, item workbench.Item, r panel.Rect) {
	l := item.Linked()
	if l == nil || l.Err != nil {
		return
	}
	covered := l.Bounds
	if a.ui.Gesture() == 0 { // a drag would have it measured at every step
		covered = l.Extent
	}
	how, age := cast{placed: fitting(covered(), r)}, a.w.Playback.Elapsed+l.Length
	if !l.Endless {
		age = a.w.Playback.Elapsed % (l.Length + timeline.Pause)
	}
	if !l.Endless && age >= l.Length { // between two plays, a ghost of the effect keeps its place
		age, how.faint = l.Length/8, true
	}
	l.Show(a.thumbnails, age, effect.PlayOptions{Seed: 1, Param: 0.75})
	a.drawParticles(renderer, a.thumbnails.Particles(), how)
}
