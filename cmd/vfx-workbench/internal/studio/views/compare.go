package views

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// compareView plays a reference, on the left, in step with the clip.
func (a *App) compareView(r panel.Rect, item workbench.Item) {
	u, c := a.ui, &a.w.Compare
	a.compareBar(r.Top(transportHeight - 8))
	u.Clip(r, func() {
		if c.Result.Err != nil {
			u.Fill(r, panel.Sunken, 0)
			a.message(r, "Cannot compare", workbench.Sentence(workbench.Words.Error(c.Result.Err)), panel.Danger)
			return
		}
		a.zoomBar(r, func() {
			switch c.Way {
			case workbench.SideBySide:
				a.sideBySide(r, item)
			case workbench.Wipe:
				a.wipe(r, item)
			case workbench.Difference:
				a.difference(r, item)
			}
		})
	})
}

func (a *App) compareBar(r panel.Rect) {
	u, w, c := a.ui, a.w, &a.w.Compare
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Bottom(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 5.5)
	ways, width := []string{"Side by side", "Wipe", "Difference"}, float32(250)
	if r.W < 520 {
		ways, width = []string{"Both", "Wipe", "Diff"}, 132
	}
	if room := r.W - width - 120; c.Result.Value.Figure != "" && room > 0 {
		figure := r.Right(min(u.Width(c.Result.Value.Figure, panel.Strong)+1, room))
		u.Text(figure, c.Result.Value.Figure, panel.Strong, panel.Ink, panel.End)
		u.Tip(figure, panel.Tip{Text: "Quality. Above 40 dB a difference is hard to find, and below 30 it is plain. " +
			"It needs clips of the same size and length."})
	}
	against := r
	if r.W >= width+80 { // otherwise the way is left to its key
		against = r.Left(min(r.W-width-2*panel.Gap, 164))
		r.Left(panel.Gap)
		c.Way = workbench.Way(u.Choice("way", r.Left(width), ways, int(c.Way), tip("way")))
	}
	if u.Dropdown("against", against, w.Compare.Describe(w.Compare.Reference()), tip("reference")) {
		a.openMenu(against, a.referenceEntries)
	}
}

func (a *App) referenceEntries() (entries []panel.MenuItem) {
	for _, r := range a.w.Compare.References() {
		entries = append(entries, panel.MenuItem{Label: a.w.Compare.Describe(r), On: r == a.w.Compare.Reference(), Run: func() { a.w.CompareWith(r) }})
	}
	return append(entries, a.actionEntries(divider, "other")...)
}

// sides returns what draws the reference and what draws the clip, with the clip's canvas at p.
func (a *App) sides(item workbench.Item, p placed) (reference, own func(*gpu.Renderer)) {
	c := &a.w.Compare
	m, visible := a.w.Moment()
	own = func(renderer *gpu.Renderer) {
		if clip, ok := a.scene.clip(item.Document, item.ID); ok && visible {
			s := a.sprite(clip, p, m)
			blendFrames(&s, a.w.Blending())
			renderer.Draw(s)
		}
	}
	return func(renderer *gpu.Renderer) {
		clip, ok := a.scene.clip(c.Side.Document, c.Side.ID)
		if !ok || !visible || c.Side.Clip == nil {
			return
		}
		s := a.sprite(clip, alongside(item, c.Side, p), c.InStep(item.Clip, m))
		how, itself := a.w.Compare.Reference().Blending()
		if !itself {
			how = a.w.Blending()
		}
		blendFrames(&s, how)
		renderer.Draw(s)
	}, own
}

// alongside places another clip so that its art lies on that of the item at p. Where both
// record their source frames, that holds through any crop and tile.
func alongside(item, other workbench.Item, p placed) placed {
	ours, theirs := sourceBox(item.Layer), sourceBox(other.Layer)
	if ours[2] <= 0 || theirs[2] <= 0 {
		ours = provenance.Box{0, 0, float64(item.Clip.Width), float64(item.Clip.Height)}
		theirs = provenance.Box{0, 0, float64(other.Clip.Width), float64(other.Clip.Height)}
	}
	middle := func(b provenance.Box) atlasformat.Point { return atlasformat.Point{X: b[0] + b[2]/2, Y: b[1] + b[3]/2} }
	return placing(middle(theirs), p.point(middle(ours)), p.scale*float32(max(ours[2], ours[3])/max(theirs[2], theirs[3])))
}

func sourceBox(layer *atlasformat.Layer) provenance.Box {
	if layer == nil {
		return provenance.Box{}
	}
	record, _ := provenance.Of(layer)
	return record.Canvas
}

// nameSides labels the left and the right of r.
func (a *App) nameSides(left, right panel.Rect) {
	own, reference := "Now", a.w.Compare.Reference()
	switch _, itself := reference.Blending(); {
	case itself:
		own = a.w.Blending().String()
	case !a.w.Staged().Is(a.w.Selected()):
		own = "As it will be baked"
	}
	name := a.w.Compare.Describe(reference)
	if a.w.Compare.Side.Clip == nil {
		name += ": not ready yet"
	}
	first := panel.Point{X: left.X + panel.Margin, Y: left.Y + panel.Margin}
	second := panel.Point{X: right.X + right.W - panel.Margin - a.badgeWidth(own), Y: right.Y + panel.Margin}
	if second.Y == first.Y && second.X < first.X+a.badgeWidth(name)+panel.Gap {
		second.Y += 24
	}
	a.badge(first, name, panel.Cool)
	a.badge(second, own, panel.Accent)
}

func (a *App) sideBySide(r panel.Rect, item workbench.Item) {
	u, second := a.ui, r
	first := second.Left(a.snap(r.W / 2))
	if r.H > r.W {
		second = r
		first = second.Top(a.snap(r.H / 2))
	}
	if second.Contains(u.Pointer) {
		a.navigate(second)
	} else {
		a.navigate(first)
	}
	for i, half := range []panel.Rect{first, second} {
		reference, own := a.sides(item, a.aim(half, image.Pt(item.Clip.Width, item.Clip.Height)))
		u.Clip(half, func() {
			a.backdrop(half)
			a.effects([]func(*gpu.Renderer){reference, own}[i], half)
		})
	}
	u.Fill(panel.Rect{X: second.X, Y: second.Y, W: max(second.W-2*(second.X-first.X), 1), H: max(second.H-2*(second.Y-first.Y), 1)}, panel.Border, 0)
	a.nameSides(first, second)
}

func (a *App) wipe(r panel.Rect, item workbench.Item) {
	u, c := a.ui, &a.w.Compare
	grip := panel.Around(panel.Point{X: r.X + c.Wipe*r.W, Y: r.Center().Y}, 24, r.H)
	t := u.Touch("wipe", grip)
	if t.Held && t.Button == input.Left && t.Drag.X != 0 {
		c.MoveWipe((u.Pointer.X-r.X)/r.W - c.Wipe)
	}
	a.navigate(r)
	reference, own := a.sides(item, a.aim(r, image.Pt(item.Clip.Width, item.Clip.Height)))
	a.backdrop(r)
	right := r
	left := right.Left(a.snap(c.Wipe * r.W))
	u.Clip(left, func() { a.effects(reference, left) })
	u.Clip(right, func() { a.effects(own, right) })

	color := panel.Ink
	if t.Hover || t.Held {
		color = panel.Accent
	}
	u.Fill(panel.Rect{X: right.X, Y: r.Y, W: 1, H: r.H}, color.Faded(0.6), 0)
	knob := panel.Around(panel.Point{X: right.X + 0.5, Y: r.Y + r.H - panel.Margin - 16}, 13, 32)
	u.Fill(knob, color, 6)
	u.Tip(knob, panel.Tip{Text: "Drag to move the wipe", Key: "< and >"})
	a.nameSides(r, r)
}

func (a *App) difference(r panel.Rect, item workbench.Item) {
	u, s := a.ui, a.scene
	a.navigate(r)
	reference, own := a.sides(item, a.aim(r, image.Pt(item.Clip.Width, item.Clip.Height)))
	u.Fill(r, 0x000000ff, 0)
	if target := s.target(2); target != nil && a.w.Compare.Side.Clip != nil {
		u.Custom(func() {
			target.Bind()
			s.gl.SetEnabled(glapi.ScissorTest, false)
			s.gl.Clear(0, 0, 0, 0)
			for i, side := range []func(*gpu.Renderer){reference, own} {
				s.gl.Viewport(int32(i*s.size.X), 0, int32(s.size.X), int32(s.size.Y))
				s.draw(side)
			}
			s.rebind()
		})
		from, to := a.inTarget(r)
		from.X, to.X = from.X/2, to.X/2
		u.Picture(r, target.Texture, from, to, panel.Difference)
	}
	text := "The difference, eight times as bright"
	if a.w.Compare.Side.Clip == nil {
		text = a.w.Compare.Describe(a.w.Compare.Reference()) + ": not ready yet"
	}
	a.badge(panel.Point{X: r.X + panel.Margin, Y: r.Y + panel.Margin}, text, panel.Muted)
}
