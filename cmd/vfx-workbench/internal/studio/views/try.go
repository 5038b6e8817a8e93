package views

import (
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
)

func (a *App) tryView(r panel.Rect, item workbench.Item) {
	u, w, trial := a.ui, a.w, &a.w.Trial
	a.stressBar(r.Top(transportHeight - 8))
	if t := u.Touch("stage", r); t.Pressed && t.Button == input.Left {
		w.Spawn((u.Pointer.X-r.X)/r.W, (u.Pointer.Y-r.Y)/r.H)
	}
	u.Clip(r, func() {
		a.backdrop(r)
		a.effects(func(renderer *gpu.Renderer) {
			a.scene.cost = rehearsal.Cost{}
			a.drawStress(renderer, item, r, trial.Stress())
			for _, spawn := range trial.Spawns {
				at := panel.Point{X: a.snap(r.X + spawn.X*r.W), Y: a.snap(r.Y + spawn.Y*r.H)}
				if l := spawn.Item.Linked(); l != nil {
					a.tryEffect(renderer, l, placed{at, 1}, w.Playback.Elapsed-spawn.Born, uint64(spawn.Born))
				} else if clip, ok := a.scene.clip(w.Form.Of(spawn.Item.Document), spawn.Item.ID); ok {
					m, _ := timeline.Preview(clip.Model(), w.Playback.Elapsed-spawn.Born)
					renderer.Draw(a.sprite(clip, placing(clip.Model().Pivot, at, 1), m))
				}
			}
		}, r)
		a.formBadge(r)
	})
	if len(trial.Spawns) == 0 && trial.Stress() == 0 {
		hint := "Click anywhere to spawn " + item.ID
		a.badge(panel.Point{X: r.Center().X - u.Width(hint, panel.Small)/2 - 6, Y: r.Center().Y - 10}, hint, panel.Muted)
	}
}

// tryEffect draws one play, whose seed lies that far from the stage's.
func (a *App) tryEffect(renderer *gpu.Renderer, l *workbench.Linked, at placed, age time.Duration, seed uint64) {
	if l.Err != nil {
		return
	}
	options := a.w.Effect.Stage.Options(l, a.w.Playback.Param)
	options.Seed += seed
	l.Show(a.tried, age, options)
	cost, _ := l.Meter.Measure(a.tried.Particles())
	a.scene.cost.Particles += cost.Particles
	a.scene.cost.Pixels += int64(float32(cost.Pixels) * at.scale * at.scale)
	a.drawParticles(renderer, a.tried.Particles(), cast{placed: at, shipped: true})
}

// stressEffect is drawStress for an effect. It stops at as many particles as that has sprites.
func (a *App) stressEffect(renderer *gpu.Renderer, l *workbench.Linked, r panel.Rect, count int) {
	var random rand.PCG
	area := float64(l.Bounds().Dx() * l.Bounds().Dy())
	scale := float32(min(math.Sqrt(4*float64(r.W*r.H)/float64(count)/area), 1))
	for i := 0; i < count && a.scene.cost.Particles < workbench.MaxStress; i++ {
		bits := random.Uint64()
		share := func(shift int) float32 { return float32(uint16(bits>>shift)) / (1 << 16) }
		age := a.w.Playback.Elapsed + time.Duration(share(32)*float32(l.Length))
		if !l.Endless {
			age %= l.Length
		}
		a.tryEffect(renderer, l, placed{panel.Point{X: r.X + r.W*share(0), Y: r.Y + r.H*share(16)}, scale}, age, uint64(i))
	}
}

func (a *App) stressBar(r panel.Rect) {
	u, trial := a.ui, &a.w.Trial
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Bottom(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 5.5)
	u.Text(r.Left(48), "Stress", panel.Body, panel.Muted, panel.Start)
	last := r.Right(u.ButtonWidth("Clear"))
	if len(a.w.Form.Offered) > 0 && r.W > 360 {
		a.formChoice(r.Right(160).Inset(panel.Gap, 0))
	}
	count := r.Right(72).Inset(panel.Gap, 0)
	hint := panel.Tip{Text: "Copies of the clip to draw at once", Key: "PageUp, PageDown"}
	if v, set := u.Slider("stress-slider", r, float32(trial.StressStep)/workbench.StressSteps, workbench.StressSteps, hint); set {
		trial.StressStep = int(math.Round(float64(v) * workbench.StressSteps))
	}
	u.Text(count, thousands(trial.Stress()), panel.Body, panel.Ink, panel.Start)
	a.button(last, "clear", panel.Button{Label: "Clear"})
}

// drawStress scatters copies of a clip, each at its own age. They shrink as they
// multiply, so that the count is what is tested, and not only the fill rate.
func (a *App) drawStress(renderer *gpu.Renderer, item workbench.Item, r panel.Rect, count int) {
	if l := item.Linked(); l != nil {
		a.stressEffect(renderer, l, r, count)
	}
	handle, ok := a.scene.clip(a.w.Form.Of(item.Document), item.ID)
	if !ok || count == 0 {
		return
	}
	const layersDeep = 4
	clip := handle.Model()
	scale := min(math.Sqrt(layersDeep*float64(r.W*r.H)/float64(count)/float64(clip.Width*clip.Height)), 1)
	s, length := a.sprite(handle, placing(clip.Pivot, panel.Point{X: r.X, Y: r.Y}, float32(scale)), timeline.Moment{}), clip.Duration()
	corner := panel.Point{X: s.X, Y: s.Y}
	if length == 0 {
		length = 2 * timeline.Sweep
	}
	var random rand.PCG // seeded alike for every frame, so that each copy keeps its place
	for range count {
		bits := random.Uint64()
		share := func(shift int) float32 { return float32(uint16(bits>>shift)) / (1 << 16) }
		s.X, s.Y = corner.X+r.W*share(0), corner.Y+r.H*share(16)
		s.Age = (a.w.Playback.Elapsed + time.Duration(float64(length)*float64(share(32)))) % length
		if clip.LoopMode == atlasformat.Parameterized {
			m, _ := timeline.Preview(clip, s.Age)
			s.Param = m.Param
		}
		s.Age = handle.age(s.Age)
		renderer.Draw(s)
	}
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return thousands(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}
