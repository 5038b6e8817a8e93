package views

import (
	"cmp"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// effectView is the stage of an effect, with its timeline below.
func (a *App) effectView(r panel.Rect, item workbench.Item) {
	l := item.Linked()
	if a.w.View != workbench.Try {
		a.effectTimeline(r.Bottom(timelineHeight(item, r)), item)
	}
	a.ui.Clip(r, func() {
		switch {
		case l == nil:
			a.ui.Fill(r, panel.Sunken, 0)
		case l.Err != nil:
			a.scene.cost = rehearsal.Cost{}
			a.ui.Fill(r, panel.Sunken, 0)
			a.message(r, item.ID+" cannot be played", workbench.Words.Error(l.Err), panel.Danger)
		case a.w.View == workbench.Try:
			a.tryView(r, item)
		default:
			a.zoomBar(r, func() { a.effectStage(r, l) })
			a.formBadge(r)
		}
	})
}

func (a *App) effectStage(r panel.Rect, l *workbench.Linked) {
	u, w, stage := a.ui, a.w, &a.w.Effect.Stage
	bounds := l.Bounds()
	p := a.aim(r, bounds.Size())
	p.origin = p.point(atlasformat.Point{X: float64(-bounds.Min.X), Y: float64(-bounds.Min.Y)})
	a.contextMenu(r, func() []panel.MenuItem {
		return a.actionEntries(workbench.NewEmitterMenu, "roll", "team", "space", "form", divider, "fit")
	})

	view := newOrbit(stage, p, r, u.Window)
	place := stage.Place()
	at := panel.Point{X: p.origin.X + place.X*p.scale, Y: p.origin.Y + place.Y*p.scale}
	if stage.In3D {
		at, _ = view.project(place)
	}
	grip := u.Touch("effect-grip", panel.Around(at, 28, 28))
	u.Tip(panel.Around(at, 28, 28), panel.Tip{Text: "Drag the effect about, to see its trail"})
	if by := (effect.Vec3{X: grip.Drag.X / p.scale, Y: grip.Drag.Y / p.scale}); by != (effect.Vec3{}) {
		if stage.In3D {
			by = view.along(by)
		}
		stage.Drag(l, by)
	}
	if stage.In3D {
		a.orbit(r)
	} else {
		a.navigate(r)
	}

	a.backdrop(r)
	if stage.In3D {
		a.ground(view)
	}
	a.effects(func(renderer *gpu.Renderer) {
		player := stage.Player(l, timeline.Moment{Age: w.Playback.Time, Param: w.Playback.Param})
		a.scene.cost, _ = l.Meter.Measure(stage.Shown(player.Particles()))
		if !stage.In3D {
			a.drawParticles(renderer, stage.Shown(player.Particles()), cast{placed: p, shipped: true})
			return
		}
		a.scene.err = cmp.Or(a.scene.err, renderer.End())
		renderer.Begin(view.matrix)
		a.drawParticles(renderer, stage.Shown(player.Visible(view.matrix)), cast{placed: placed{scale: 1}, shipped: true})
	}, r)
	if w.Look.Pivot || grip.Hover || grip.Held {
		a.paintPivot(at, grip.Hover || grip.Held)
	}
}

// formBadge says that the art is not the baked one.
func (a *App) formBadge(r panel.Rect) {
	form, at := &a.w.Form, panel.Point{X: r.X + panel.Margin, Y: r.Y + panel.Margin}
	if err := form.Loaded.Err; err != nil {
		a.message(r, "The shipped form cannot be shown", workbench.Sentence(workbench.Words.Error(err)), panel.Danger)
	} else if form.Chosen != (workbench.Reference{}) {
		text := a.w.Compare.Describe(form.Chosen)
		if lacking := form.FallingBack(); lacking != nil {
			text += ", but for " + wording.FirstFew(lacking)
		}
		a.badge(at, text, panel.Cool)
	}
}

// orbit turns the camera by a drag, and zooms it by the wheel.
func (a *App) orbit(r panel.Rect) {
	t, stage, camera := a.ui.Touch("stage", r), &a.w.Effect.Stage, a.w.Camera()
	const radiansAPixel, steepest = 0.008, 1.5
	if t.Button == input.Left {
		stage.Yaw, stage.Pitch = stage.Yaw-t.Drag.X*radiansAPixel, min(max(stage.Pitch+t.Drag.Y*radiansAPixel, -steepest), steepest)
	} else if t.Drag != (panel.Point{}) {
		camera.Pan(float64(t.Drag.X*a.ui.Scale), float64(t.Drag.Y*a.ui.Scale))
	}
	if t.Wheel != 0 || t.Pinch != 0 {
		camera.ZoomTo(camera.Zoom*cmp.Or(float64(t.Pinch), math.Exp2(float64(t.Wheel)/4)), 0, 0)
	}
}

// orbitView looks at an effect's first place, which it shows where and as large as the flat view does.
type orbitView struct {
	matrix    [16]float32 // for the whole window
	right, up [3]float32
	window    panel.Rect
	spacing   float32 // of the ground's marks
}

func newOrbit(stage *workbench.EffectStage, p placed, r, window panel.Rect) orbitView {
	sin, cos := math.Sincos(float64(stage.Yaw))
	rise, level := math.Sincos(float64(stage.Pitch))
	back := [3]float32{float32(sin * level), float32(rise), float32(cos * level)}
	v := orbitView{right: [3]float32{float32(cos), 0, float32(-sin)}, up: [3]float32{float32(-sin * rise), float32(level), float32(-cos * rise)}, window: window}
	distance := 1.6 * r.H / p.scale
	v.spacing = float32(math.Exp2(math.Round(math.Log2(float64(distance / 24)))))
	x, y := 2*p.origin.X/window.W-1, 1-2*p.origin.Y/window.H
	for i := range 3 {
		w := -back[i] / distance
		v.matrix[4*i], v.matrix[4*i+1] = v.right[i]*2*p.scale/window.W+x*w, v.up[i]*2*p.scale/window.H+y*w
		v.matrix[4*i+2], v.matrix[4*i+3] = w, w
	}
	v.matrix[12], v.matrix[13], v.matrix[14], v.matrix[15] = x, y, 0.98, 1
	return v
}

// project returns a point's place in the window, and whether it lies before the camera.
func (v orbitView) project(p effect.Vec3) (panel.Point, bool) {
	row := func(i int) float32 { return v.matrix[i]*p.X + v.matrix[4+i]*p.Y + v.matrix[8+i]*p.Z + v.matrix[12+i] }
	w := max(row(3), 0.01)
	return panel.Point{X: (row(0)/w + 1) * v.window.W / 2, Y: (1 - row(1)/w) * v.window.H / 2}, w > 0.01
}

// along takes a way on the screen into the world.
func (v orbitView) along(by effect.Vec3) effect.Vec3 {
	axis := func(i int) float32 { return by.X*v.right[i] - by.Y*v.up[i] }
	return effect.Vec3{X: axis(0), Y: axis(1), Z: axis(2)}
}

// ground marks the plane that the effect starts on.
func (a *App) ground(v orbitView) {
	const half = 10
	for i := range (2*half + 1) * (2*half + 1) {
		x, z := float32(i%(2*half+1)-half), float32(i/(2*half+1)-half)
		if at, seen := v.project(effect.Vec3{X: x * v.spacing, Z: z * v.spacing}); seen && x*x+z*z <= half*half {
			a.ui.Fill(panel.Around(at, 3, 3), panel.Disabled.Faded(1-(x*x+z*z)/(1.2*half*half)), 1.5)
		}
	}
}
