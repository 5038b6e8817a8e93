package views

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// pivotDrag is a pivot on its way; it becomes one edit when it is let go.
type pivotDrag struct {
	active bool
	tapped bool // so that a finger drags it, and not the picture
	at     atlasformat.Point
}

// aim returns where the camera puts content of that size within r. The corner is
// on a whole pixel, so that 1:1 shows the file's own values.
func (a *App) aim(r panel.Rect, size image.Point) placed {
	camera, density := a.w.Camera(), a.ui.Scale
	const clearOfBar = 2 * 48
	room := image.Pt(int((r.W-2*panel.Margin)*density), int(max(r.H-clearOfBar, 0.6*r.H)*density))
	camera.Frame(size, room)
	scale, middle := float32(camera.Zoom)/density, r.Center()
	return placed{panel.Point{X: a.snap(middle.X - float32(camera.Center.X)*scale), Y: a.snap(middle.Y - float32(camera.Center.Y)*scale)}, scale}
}

// navigate pans with a drag and zooms at the pointer with the wheel or a pinch.
func (a *App) navigate(r panel.Rect) panel.Touch {
	u, camera := a.ui, a.w.Camera()
	t := u.Touch("stage", r)
	if t.Drag != (panel.Point{}) {
		camera.Pan(float64(t.Drag.X*u.Scale), float64(t.Drag.Y*u.Scale))
	}
	if t.Pinch != 0 {
		camera.Pan(float64(t.Slide.X*u.Scale), float64(t.Slide.Y*u.Scale))
	}
	if t.Wheel != 0 || t.Pinch != 0 {
		dx, dy := (u.Pointer.X-r.Center().X)*u.Scale, (u.Pointer.Y-r.Center().Y)*u.Scale
		camera.ZoomTo(camera.Zoom*cmp.Or(float64(t.Pinch), math.Exp2(float64(t.Wheel)/4)), float64(dx), float64(dy))
	}
	return t
}

// zoomBar floats in the stage's corner. It takes the pointer before the stage
// does but must be painted after it, so the stage runs in between.
func (a *App) zoomBar(r panel.Rect, stage func()) {
	u := a.ui
	bar := panel.Rect{X: r.X + r.W - 148 - panel.Margin, Y: r.Y + r.H - 32 - panel.Margin, W: 148, H: 32}
	if bar.X < r.X {
		stage()
		return
	}
	u.Inert(u.Hover(bar), stage)
	u.Card(bar, panel.Surface)
	bar = bar.Inset(3, 3)
	camera := a.w.Camera()
	a.button(bar.Right(40), "actual", panel.Button{Label: "1:1", Quiet: true, On: camera.Zoom == 1})
	a.button(bar.Right(40), "fit", panel.Button{Label: "Fit", Quiet: true, On: camera.Fitted()})
	u.Text(bar, fmt.Sprintf("%.0f%%", 100*camera.Zoom), panel.Body, panel.Muted, panel.Middle)
}

func (a *App) largeView(r panel.Rect, item workbench.Item) {
	a.zoomBar(r, func() {
		w, clip := a.w, item.Clip
		p := a.aim(r, image.Pt(clip.Width, clip.Height))
		a.contextMenu(r, a.stageEntries(p.texel(a.ui.Pointer)))
		a.dragAnchors(p, clip)
		grip := a.dragPivot(p, clip)
		t := a.navigate(r)
		if t.Pressed || t.Clicked {
			a.drag.tapped = t.Clicked && a.ui.Finger() && a.pivotGrip(p, clip).Contains(a.ui.Pointer)
		}
		if t.Hover || grip.Hover {
			a.readout.at = p.texel(a.ui.Pointer)
			a.readout.value, a.readout.shown = item.PixelAt(w.Frame(), a.readout.at)
		}
		a.backdrop(r)
		a.effects(func(renderer *gpu.Renderer) { a.drawLarge(renderer, item, p) }, r)
		a.overlays(p, item, grip)
	})
}

func (a *App) drawLarge(renderer *gpu.Renderer, item workbench.Item, p placed) {
	handle, ok := a.scene.clip(item.Document, item.ID)
	m, visible := a.w.Moment()
	if !ok || !visible {
		return
	}
	if a.w.Look.Onion {
		clip := handle.Model()
		frame, n := m.Sample(clip).Frame, len(clip.Frames)
		for i, tint := range []gpu.Color{{R: 1, G: 0.25, B: 0.2, A: 0.45}, {R: 0.2, G: 0.7, B: 1, A: 0.45}} {
			other := frame + 2*i - 1
			if clip.LoopMode == atlasformat.Loop {
				other = (other + n) % n
			}
			if other >= 0 && other < n && other != frame {
				s := a.sprite(handle, p, timeline.At(clip, float64(other)))
				s.Tint = tint
				renderer.Draw(s)
			}
		}
	}
	renderer.Draw(a.sprite(handle, p, m))
}

func (a *App) pivotGrip(p placed, clip *atlasformat.Clip) panel.Rect {
	if a.ui.Finger() {
		return panel.Around(p.point(clip.Pivot), 44, 44)
	}
	return panel.Around(p.point(clip.Pivot), 24, 24)
}

// dragPivot leaves a finger to the stage unless it has tapped the pivot first, since
// a pan most often starts in the middle of the effect.
func (a *App) dragPivot(p placed, clip *atlasformat.Clip) panel.Touch {
	if !a.w.Look.Pivot || a.ui.Finger() && !a.drag.tapped {
		a.drag = pivotDrag{}
		return panel.Touch{}
	}
	u, grip := a.ui, a.pivotGrip(p, clip)
	u.Tip(grip, panel.Tip{Text: "Drag to move the pivot", Key: workbench.ActionByID("nudge").Key()})
	t := u.Touch("pivot-grip", grip)
	if t.Drag != (panel.Point{}) && t.Button == input.Left {
		at := p.texel(u.Pointer)
		onGrid := func(v float64, most int) float64 { return min(max(math.Round(2*v)/2, 0), float64(most)) }
		a.drag.active, a.drag.at = true, atlasformat.Point{X: onGrid(at.X, clip.Width), Y: onGrid(at.Y, clip.Height)}
	}
	if t.Released && a.drag.active {
		a.w.SetPivot(a.drag.at)
	}
	a.drag.tapped = a.drag.tapped && !t.Released
	a.drag.active = a.drag.active && t.Held && !t.Released
	return t
}

func (a *App) overlays(p placed, item workbench.Item, grip panel.Touch) {
	u, look, clip := a.ui, &a.w.Look, *item.Clip
	if a.drag.active {
		clip.Pivot = a.drag.at
	}
	if look.TileEdge {
		u.Outline(p.rect(0, 0, clip.Width, clip.Height).Inset(-1, -1), 0x80889880, 0, 1)
	}
	if box := a.drawnArea(item); look.DrawnArea && !box.Empty() {
		r := p.rect(box.Min.X, box.Min.Y, box.Dx(), box.Dy())
		u.Outline(r, panel.Good, 0, 1)
		share := 100 * float64(box.Dx()*box.Dy()) / float64(clip.Width*clip.Height)
		a.badge(panel.Point{X: r.X, Y: r.Y - 23}, fmt.Sprintf("%d×%d, %.0f%% of the tile", box.Dx(), box.Dy(), share), panel.Good)
	}
	if look.Anchors {
		a.paintAnchors(p, &clip)
	}
	if look.Pivot {
		a.paintPivot(p.point(clip.Pivot), grip.Hover || grip.Held || a.drag.tapped)
	}
	at := p.point(clip.Pivot)
	if a.drag.active {
		a.badge(panel.Point{X: at.X + 14, Y: at.Y - 32}, fmt.Sprintf("%g, %g", clip.Pivot.X, clip.Pivot.Y), panel.Accent)
	} else if a.drag.tapped {
		a.badge(panel.Point{X: at.X + 14, Y: at.Y - 32}, "Drag to move the pivot", panel.Accent)
	}
}

func (a *App) paintPivot(at panel.Point, lit bool) {
	u, color := a.ui, panel.Ink
	if lit {
		color = panel.Accent
	}
	at = panel.Point{X: a.snap(at.X), Y: a.snap(at.Y)}
	u.Outline(panel.Around(at, 18, 18), panel.Shade, 9, 4)
	for _, arm := range []panel.Rect{{X: -14, Y: -1, W: 7, H: 2}, {X: 7, Y: -1, W: 7, H: 2}, {X: -1, Y: -14, W: 2, H: 7}, {X: -1, Y: 7, W: 2, H: 7}} {
		arm.X, arm.Y = arm.X+at.X, arm.Y+at.Y
		u.Fill(arm.Inset(-1, -1), panel.Shade, 0)
		u.Fill(arm, color, 0)
	}
	u.Outline(panel.Around(at, 16, 16), color, 8, 2)
}

// drawnArea returns the part of the canvas that the renderer covers now.
func (a *App) drawnArea(item workbench.Item) image.Rectangle {
	m, visible := a.w.Moment()
	if !visible || item.Document.Shown == nil {
		return image.Rectangle{}
	}
	blend, sample := cmp.Or(a.w.Look.Blend, item.Clip.Blend), m.Sample(item.Clip)
	bounds := func(i int) image.Rectangle {
		f := item.Clip.Frames[i]
		r, texels := frame.LayerOf(item.Document.Shown, f).Bounds(f, blend), item.Clip.Texels()
		inPixels := func(p image.Point) image.Point {
			return image.Pt(p.X*item.Clip.Width/texels.X, p.Y*item.Clip.Height/texels.Y)
		}
		return image.Rectangle{inPixels(r.Min), inPixels(r.Max)}
	}
	if a.w.Blending() != workbench.Stepped && sample.Mix > 0 {
		return bounds(sample.Frame).Union(bounds(sample.Next))
	}
	return bounds(sample.Frame)
}
