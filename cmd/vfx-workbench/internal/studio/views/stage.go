package views

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// stage describes the middle of the window.
func (a *App) stage(r panel.Rect) {
	w, item := a.w, a.w.Staged()
	switch {
	case item.Effects != nil && w.View != workbench.Gallery:
		a.effectView(r, item)
	case item.Document == nil && item.Effects == nil:
		a.ui.Fill(r, panel.Sunken, 0)
		a.emptyStage(r)
	case w.View == workbench.Gallery && len(w.Items()) > 0:
		a.galleryView(r)
	case item.Clip == nil:
		a.ui.Fill(r, panel.Sunken, 0)
		a.message(r, item.ID+" did not load", fmt.Sprint(item.Err), panel.Danger)
	case w.View == workbench.Compare:
		a.compareView(r, item)
	case w.View == workbench.Large || w.View == workbench.Gallery:
		a.largeView(r, item)
	case w.View == workbench.Sheet:
		a.sheetView(r, item)
	default:
		a.tryView(r, item)
	}
	a.previewBadge(r)
	if share, busy := a.progress(); busy {
		a.ui.Fill(panel.Rect{X: r.X, Y: r.Y, W: r.W * max(share, 0.03), H: 3}, panel.Accent, 0)
	}
}

// progress returns how much of the loading is done, if there is any.
func (a *App) progress() (share float32, busy bool) {
	if job := a.w.Jobs.Latest(); job != nil {
		if share, known := job.Share(); known {
			return share, true
		}
	}
	for _, d := range a.w.Documents {
		switch u := a.scene.uploads[d]; {
		case d.Loading:
			share, busy = share+0.8*float32(d.Done)/float32(max(d.Total, 1)), true
		case d.Busy() || u != nil && u.texture == nil && u.transfer != nil:
			share, busy = share+0.9, true
		default:
			share++
		}
	}
	return share / float32(max(len(a.w.Documents), 1)), busy || a.w.Opening.Running()
}

func (a *App) emptyStage(r panel.Rect) {
	switch _, busy := a.progress(); {
	case busy:
		a.message(r, "Loading…", a.w.Location, panel.Ink)
	case a.w.Filter() != "":
		a.message(r, "No clip matches the filter", "Press Esc to clear it.", panel.Ink)
	default:
		a.message(r, "Nothing to play", "Drop an atlas folder, a manifest or a PNG here, or press Ctrl+O.", panel.Ink)
	}
}

func (a *App) message(r panel.Rect, title, text string, color panel.Color) {
	width := min(r.W-4*panel.Margin, 480)
	lines := a.ui.Wrap(text, panel.Body, width, 8)
	box := panel.Around(r.Center(), width, 32+float32(len(lines))*panel.LineHeight)
	a.ui.Text(box.Top(32), title, panel.Title, color, panel.Middle)
	a.ui.Lines(&box, lines, panel.Body, panel.Muted, panel.Middle)
}

// backdrop paints the chosen background.
func (a *App) backdrop(r panel.Rect) {
	u, look := a.ui, &a.w.Look
	c := workbench.PlainBackgrounds[look.Background]
	switch picture := a.scene.picture; {
	case look.Channel != 0:
		u.Fill(r, 0x000000ff, 0)
	case look.Background == workbench.Checker || look.Background == workbench.Picture && picture == nil:
		u.Checker(r, 0x3a3d44ff, 0x2c2f35ff, 10)
	case look.Background == workbench.Picture: // it covers r, cropped evenly
		w, h := float32(picture.Rect.Dx()), float32(picture.Rect.Dy())
		scale := max(r.W/w, r.H/h)
		x, y := (1-r.W/scale/w)/2, (1-r.H/scale/h)/2
		u.Fill(r, panel.Sunken, 0)
		u.Picture(r, a.scene.pictureTexture, panel.Point{X: x, Y: y}, panel.Point{X: 1 - x, Y: 1 - y}, 0)
	default:
		u.Fill(r, panel.ColorOf(c), 0)
	}
}

// effects draws the stage's sprites, and shows them within the areas given.
func (a *App) effects(sprites func(*gpu.Renderer), areas ...panel.Rect) {
	u, s, channel := a.ui, a.scene, a.w.Look.Channel
	draw := func() {
		s.draw(sprites)
		s.stats = s.renderer.Stats()
	}
	if channel == 0 {
		u.Custom(draw)
		return
	}
	target := s.target(1)
	if target == nil {
		return
	}
	u.Custom(func() {
		target.Bind()
		s.gl.Clear(0, 0, 0, 0)
		draw()
		s.rebind()
	})
	for _, r := range areas {
		from, to := a.inTarget(r)
		u.Picture(r, target.Texture, from, to, channel)
	}
}

// inTarget returns the corners of r in a texture that holds the whole window.
func (a *App) inTarget(r panel.Rect) (from, to panel.Point) {
	corner := func(x, y float32) panel.Point {
		return panel.Point{X: a.snap(x) / a.ui.Window.W, Y: 1 - a.snap(y)/a.ui.Window.H}
	}
	return corner(r.X, r.Y), corner(r.X+r.W, r.Y+r.H)
}

// snap rounds a layout coordinate to a whole framebuffer pixel.
func (a *App) snap(v float32) float32 { return float32(math.Round(float64(v*a.ui.Scale))) / a.ui.Scale }

// placed is a canvas on the screen.
type placed struct {
	origin panel.Point // of its top left
	scale  float32     // layout pixels for each texel
}

func (p placed) point(at atlasformat.Point) panel.Point {
	return panel.Point{X: p.origin.X + float32(at.X)*p.scale, Y: p.origin.Y + float32(at.Y)*p.scale}
}

func (p placed) rect(x, y, w, h int) panel.Rect {
	corner := p.point(atlasformat.Point{X: float64(x), Y: float64(y)})
	return panel.Rect{X: corner.X, Y: corner.Y, W: float32(w) * p.scale, H: float32(h) * p.scale}
}

func (p placed) texel(at panel.Point) atlasformat.Point {
	return atlasformat.Point{X: float64((at.X - p.origin.X) / p.scale), Y: float64((at.Y - p.origin.Y) / p.scale)}
}

// placing puts a point of a canvas at a place on the screen.
func placing(point atlasformat.Point, at panel.Point, scale float32) placed {
	return placed{panel.Point{X: at.X - float32(point.X)*scale, Y: at.Y - float32(point.Y)*scale}, scale}
}

// fitting centres a part of the plane in r, as large as fits.
func fitting(part image.Rectangle, r panel.Rect) placed {
	middle := part.Min.Add(part.Max)
	scale := min(r.W/float32(part.Dx()), r.H/float32(part.Dy()))
	return placing(atlasformat.Point{X: float64(middle.X) / 2, Y: float64(middle.Y) / 2}, r.Center(), scale)
}

// sprite returns a clip at a moment, with its canvas at p, in the chosen look.
func (a *App) sprite(clip playable, p placed, m timeline.Moment) gpu.Sprite {
	at := p.point(clip.Clip.Model().Pivot)
	s := clip.Sprite(at.X, at.Y)
	s.Age, s.Param, s.ScaleX, s.ScaleY = clip.age(m.Age), m.Param, p.scale, p.scale
	s.Blend = a.shownBlend(clip.Model())
	blendFrames(&s, a.w.Playback.Blending)
	a.expose(&s)
	return s
}

func (a *App) shownBlend(clip *atlasformat.Clip) atlasformat.Blend {
	if a.w.Look.Channel != 0 {
		return atlasformat.BlendAlpha // adding would leave no alpha to show
	}
	return cmp.Or(a.w.Look.Blend, clip.Blend)
}

// expose restores a sprite's light through its Glow, since the window does not light in linear space.
func (a *App) expose(s *gpu.Sprite) {
	if stops := a.w.Look.Exposure; stops != nil {
		const gamma = 2.2
		gain := float32(math.Exp2(*stops / gamma))
		s.Glow += float32(math.Log2(max(s.Clip.Model().Peak, 1)))
		s.Tint.R, s.Tint.G, s.Tint.B = gain*s.Tint.R, gain*s.Tint.G, gain*s.Tint.B
	}
}

func blendFrames(s *gpu.Sprite, how workbench.Blending) {
	s.CrossFade, s.IgnoreMotion = how != workbench.Stepped, how != workbench.Vectors
}

// preview draws an item playing by itself within r.
func (a *App) preview(renderer *gpu.Renderer, item workbench.Item, r panel.Rect) {
	if item.Effects != nil {
		a.previewEffect(renderer, item, r)
		return
	}
	selected := item.Is(a.w.Selected()) && a.stagesSelection()
	if selected {
		item = a.w.Staged()
	}
	clip, ok := a.scene.clip(item.Document, item.ID)
	if !ok {
		return
	}
	model := clip.Model()
	m, visible := timeline.Preview(model, a.w.Playback.Elapsed)
	if selected {
		m, visible = a.w.Moment()
	}
	s := a.sprite(clip, fitting(image.Rect(0, 0, model.Width, model.Height), r), m)
	if !visible { // between two plays, a ghost of the effect keeps its place
		s.Age, s.Tint.A, s.CrossFade = clip.age(model.Duration()*3/10), 0.14, false
	}
	renderer.Draw(s)
}

// badge paints a short text over the stage, legible on any background.
func (a *App) badge(at panel.Point, text string, color panel.Color) {
	box := panel.Rect{X: at.X, Y: at.Y, W: a.badgeWidth(text), H: 20}
	a.ui.Fill(box, panel.Surface.Faded(0.85), 4)
	a.ui.Text(box, text, panel.Small, color, panel.Middle)
}

func (a *App) badgeWidth(text string) float32 { return a.ui.Width(text, panel.Small) + 13 }

// stagesSelection reports whether the stage shows the selected row, and not a new clip that has no row yet.
func (a *App) stagesSelection() bool {
	form := a.w.BakeForm()
	return form == nil || !form.IsNew() || a.w.Documents.IsArt()
}
