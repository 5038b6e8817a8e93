package views

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

const listRowHeight = 48

func (a *App) listPane(r panel.Rect) {
	u, w := a.ui, a.w
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Right(1), panel.Border, 0)
	box := r.Top(panel.RowHeight+panel.Margin+panel.Gap).Inset(panel.Margin, 0)
	box = box.Bottom(panel.RowHeight + panel.Gap)
	a.button(panel.Rect{X: box.X + box.W - panel.RowHeight, Y: box.Y, W: panel.RowHeight, H: panel.RowHeight}, workbench.NewEffectMenu, panel.Button{Icon: panel.Plus})
	box.Right(panel.RowHeight + panel.Gap)
	field := panel.Field{Text: w.Filter(), Hint: "Filter", Icon: panel.Search, Tip: tip("filter"), Live: true}
	typing := u.Typing()
	if text, changed := u.Field(workbench.FilterField, box.Top(panel.RowHeight), field); changed {
		w.SetFilter(text)
	}
	if typing && !u.Typing() && u.Key("Enter") {
		w.Select(w.Selected())
	}

	a.staleBar(&r)
	u.Scroll("list", r, func(room *panel.Rect) {
		var cards []card
		items, selected, next := w.Items(), w.SelectedIndex(), 0
		rows := func(belongs func(workbench.Item) bool, header func(panel.Rect)) {
			if next < len(items) && belongs(items[next]) || w.Filter() == "" {
				header(room.Top(panel.RowHeight).Inset(panel.Margin, 0))
			}
			for ; next < len(items) && belongs(items[next]); next++ {
				row := room.Top(listRowHeight).Inset(panel.Gap+2, 1)
				if next == selected {
					a.list.follow(u, "list", items[next], next, panel.Rect{Y: row.Y - panel.RowHeight, H: row.H + panel.RowHeight})
				}
				if u.Visible(row) {
					cards = append(cards, card{items[next], a.listRow("row "+items[next].Name(), row, items[next], next == selected)})
				}
			}
		}
		for _, d := range w.Documents {
			rows(func(item workbench.Item) bool { return item.Document == d }, func(r panel.Rect) { a.listHeader(r, d) })
		}
		for _, f := range w.EffectsFiles {
			rows(func(item workbench.Item) bool { return item.Effects == f }, func(r panel.Rect) { a.effectsHeader(r, f) })
		}
		room.Top(panel.Gap)
		u.Custom(func() {
			a.scene.draw(func(renderer *gpu.Renderer) {
				for _, c := range cards {
					a.preview(renderer, c.item, c.art)
				}
			})
		})
	})
}

func (a *App) listHeader(r panel.Rect, d *workbench.Document) {
	u := a.ui
	r.Top(4)
	if err := a.scene.problem(d); err != nil {
		u.Tip(r, panel.Tip{Text: workbench.Words.Error(err)})
		u.Icon(r.Right(16), panel.Warning, panel.Danger)
	} else if d.Loading && d.Total == 0 {
		u.Text(r.Right(72), "loading", panel.Small, panel.Accent, panel.End)
	} else if d.Loading {
		u.Text(r.Right(72), fmt.Sprintf("%d of %d", d.Done, d.Total), panel.Small, panel.Accent, panel.End)
	} else if d.Deletable() {
		if u.Button("delete "+d.Entry.Category(), r.Right(64), panel.Button{Label: "Delete", Tip: panel.Tip{Text: "Delete this empty category"}}) {
			a.w.DeleteCategory(d)
		}
	} else if d.Atlas != nil {
		u.Text(r.Right(72), bytesize.Format(d.Atlas.TextureBytes()), panel.Small, panel.Disabled, panel.End)
	}
	u.Text(r, d.Entry.Category(), panel.Strong, panel.Muted, panel.Start)
}

func (a *App) effectsHeader(r panel.Rect, f *workbench.EffectsFile) {
	r.Top(4)
	if f.Err != nil {
		a.ui.Tip(r, panel.Tip{Text: workbench.Words.Error(f.Err)})
		a.ui.Icon(r.Right(16), panel.Warning, panel.Danger)
	}
	a.ui.Text(r.Right(56), "effects", panel.Small, panel.Disabled, panel.End)
	a.ui.Text(r, f.Entry.Set(), panel.Strong, panel.Muted, panel.Start)
}

// listRow describes all of a row but its thumbnail, and returns the room for that.
func (a *App) listRow(id string, r panel.Rect, item workbench.Item, selected bool) panel.Rect {
	u := a.ui
	if a.contextMenu(r, a.clipEntries) {
		a.w.Select(item)
	}
	t := u.Touch(id, r)
	if t.Clicked {
		a.w.Select(item)
		if a.w.View == workbench.Gallery {
			a.w.View = workbench.Large
		}
	}
	if selected {
		u.Fill(r, panel.Accent.Faded(0.16), panel.Radius)
	} else if t.Hover || t.Held {
		u.Fill(r, panel.Raised, panel.Radius)
	}
	tuned := a.w.Tuned(item)
	if selected && a.stagesSelection() {
		item = a.w.Staged()
	}
	if item.Err != nil {
		u.Tip(r, panel.Tip{Text: workbench.Words.Error(item.Err)})
	} else if u.Width(item.ID, panel.Body) > r.W-listRowHeight-3*panel.Margin {
		u.Tip(r, panel.Tip{Text: item.Name()})
	}
	r = r.Inset(4, 4)
	art := r.Left(r.H)
	u.Fill(art, 0x08090bff, 4)
	r.Left(10)
	r.Top(1)
	name := r.Top(panel.LineHeight)
	a.marks(&name, item)
	if tuned {
		mark := name.Right(14)
		u.Outline(panel.Around(mark.Center(), 9, 9), panel.Accent, 5, 2)
		u.Tip(mark, panel.Tip{Text: "Tuned in the Bake panel, and not baked yet"})
	}
	u.Name(name, item.ID, panel.Body, panel.Ink)
	u.Text(r.Top(panel.LineHeight), summary(item), panel.Small, panel.Muted, panel.Start)
	return art.Inset(1, 1)
}

// marks shows that an item is broken, doubtful, out of date or edited, at the right of r.
func (a *App) marks(r *panel.Rect, item workbench.Item) {
	if l := item.Linked(); item.Err != nil || l != nil && l.Err != nil {
		a.ui.Icon(r.Right(20), panel.Warning, panel.Danger)
	} else if len(item.Findings) > 0 {
		mark := r.Right(20)
		a.ui.Icon(mark, panel.Warning, panel.Caution)
		a.ui.Tip(mark, panel.Tip{Text: item.Findings[0].Message + "\nPress W for all its findings."})
	}
	if item.Stale != "" {
		mark := r.Right(20)
		a.ui.Icon(mark, panel.Replay, panel.Cool)
		a.ui.Tip(mark, panel.Tip{Text: staleText(item)})
	}
	if item.Edited() {
		a.ui.Fill(panel.Around(r.Right(14).Center(), 7, 7), panel.Accent, 4)
	}
}

func summary(item workbench.Item) string {
	switch clip := item.Clip; {
	case item.Effect() != nil:
		return "effect · " + wording.Count(len(item.Effect().Emitters), "emitter")
	case clip == nil:
		return "did not load"
	case len(clip.Frames) == 1:
		return fmt.Sprintf("still · %d×%d", clip.Width, clip.Height)
	case item.Layer.Direction == atlasformat.PingPong:
		return "ping-pong · " + wording.Count(item.Layer.FrameCount, "frame")
	case clip.LoopMode == atlasformat.Parameterized:
		return "parameter · " + wording.Count(len(clip.Frames), "frame")
	default:
		return string(clip.LoopMode) + " · " + wording.Count(len(clip.Frames), "frame")
	}
}
