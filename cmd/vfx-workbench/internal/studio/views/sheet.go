package views

import (
	"image"
	"strconv"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// sheetView shows the image that the current frame is on. A click on a frame
// goes to it.
func (a *App) sheetView(r panel.Rect, item workbench.Item) {
	a.zoomBar(r, func() {
		u, w := a.ui, a.w
		current := w.Frame()
		layer := frame.LayerOf(item.Document.Atlas, current)
		width, height := layer.Size()
		p := a.aim(r, image.Pt(width, height))
		t := a.navigate(r)
		if t.Pressed {
			a.pressedAt = u.Pointer
		}
		if t.Hover {
			a.readout.at = p.texel(u.Pointer)
			a.readout.value, a.readout.shown = item.SheetPixelAt(current, a.readout.at)
		}

		whole := p.rect(0, 0, width, height)
		u.Fill(r, panel.Sunken, 0)
		a.backdrop(whole.Intersect(r))
		a.effects(func(renderer *gpu.Renderer) {
			filter := atlasformat.FilterLinear
			if w.Camera().Zoom >= 2 {
				filter = atlasformat.FilterNearest
			}
			if clip, ok := a.scene.clip(item.Document, sheetID(layer.Index, filter)); ok {
				s := a.sprite(clip, p, timeline.Moment{})
				s.Blend = a.shownBlend(item.Clip) // the clip that shows a whole image has none of its own
				renderer.Draw(s)
			}
		}, whole.Intersect(r))
		u.Outline(whole.Inset(-1, -1), panel.Disabled, 0, 1)

		seen := map[image.Rectangle]bool{} // a pingpong plays a frame twice
		for i, f := range item.Clip.Frames {
			cell := p.rect(f.X, f.Y, f.W, f.H)
			if f.Layer != layer.Index || seen[f.Stored()] || !u.Visible(cell) {
				continue
			}
			seen[f.Stored()] = true
			u.Outline(cell, 0x80889850, 0, 1)
			if u.Hover(cell) {
				u.Outline(cell, panel.Muted, 0, 1)
			}
			if cell.W >= 44 && cell.H >= 32 {
				label := panel.Rect{X: cell.X + 1, Y: cell.Y + 1, W: u.Width(strconv.Itoa(i), panel.Small) + 7, H: 15}
				u.Fill(label, panel.Sunken.Faded(0.7), 0)
				u.Text(label, strconv.Itoa(i), panel.Small, panel.Muted, panel.Middle)
			}
			if t.Clicked && t.Button == input.Left && cell.Contains(u.Pointer) && panel.Around(a.pressedAt, 6, 6).Contains(u.Pointer) {
				w.Scrub(float64(i))
			}
		}
		u.Outline(p.rect(current.X, current.Y, current.W, current.H).Inset(-1, -1), panel.Accent, 0, 2)
	})
}
