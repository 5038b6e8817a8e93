package views

import (
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
)

const (
	captionHeight = 24
	leastCard     = 112
	cardGap       = 10
)

// follower scrolls an area to the selection when that changes, or is pushed to another row.
type follower struct {
	shown workbench.Item
	row   int
}

func (f *follower) follow(u *panel.UI, area string, item workbench.Item, row int, r panel.Rect) {
	if !item.Is(f.shown) || row != f.row {
		f.shown, f.row = item, row
		u.Reveal(area, r)
	}
}

// card is an item and where its picture goes.
type card struct {
	item workbench.Item
	art  panel.Rect
}

// galleryGrid returns the columns and the height of a row that give the largest
// pictures with all n in sight, or the smallest allowed if they must scroll.
func galleryGrid(n int, r panel.Rect) (cols int, height float32) {
	most := max(int((r.W+cardGap)/(leastCard+cardGap)), 1)
	width := func(cols int) float32 { return (r.W+cardGap)/float32(cols) - cardGap }
	cols, height = most, width(most)+captionHeight
	best := float32(leastCard - captionHeight)
	for c := 1; c <= min(most, n); c++ {
		h := min((r.H+cardGap)/float32((n+c-1)/c)-cardGap, width(c)+captionHeight)
		if h-captionHeight > best {
			cols, height, best = c, h, h-captionHeight
		}
	}
	return cols, float32(math.Floor(float64(height)))
}

func (a *App) galleryView(r panel.Rect) {
	u, items := a.ui, a.w.Items()
	u.Fill(r, panel.Sunken, 0)
	cols, height := galleryGrid(len(items), r.Inset(panel.Margin, panel.Margin))
	u.Scroll("gallery", r, func(room *panel.Rect) {
		room.Top(panel.Margin)
		grid := room.Top(float32((len(items)+cols-1)/cols)*(height+cardGap)-cardGap).Inset(panel.Margin, 0)
		room.Top(panel.Margin)
		step := (grid.W + cardGap) / float32(cols)
		boxOf := func(i int) panel.Rect {
			return panel.Rect{X: grid.X + float32(i%cols)*step, Y: grid.Y + float32(i/cols)*(height+cardGap), W: step - cardGap, H: height}
		}
		a.gallery.follow(u, "gallery", a.w.Selected(), a.w.SelectedIndex(), boxOf(a.w.SelectedIndex()))

		var cards []card
		var areas []panel.Rect
		for i, item := range items {
			if box := boxOf(i); u.Visible(box) {
				art := a.galleryCard("card "+item.Name(), box, item)
				if item.Clip != nil || item.Effects != nil {
					cards, areas = append(cards, card{item, art}), append(areas, art)
				}
			}
		}
		a.effects(func(renderer *gpu.Renderer) {
			for _, c := range cards {
				a.preview(renderer, c.item, c.art.Inset(4, 4))
			}
		}, areas...)
	})
}

// galleryCard describes all of a card but its clip, and returns the room for that.
func (a *App) galleryCard(id string, box panel.Rect, item workbench.Item) panel.Rect {
	u := a.ui
	if a.contextMenu(box, a.clipEntries) {
		a.w.Select(item)
	}
	t, selected := u.Touch(id, box), item.Is(a.w.Selected())
	if t.Clicked && selected {
		a.w.View = workbench.Large
	}
	if t.Clicked {
		a.w.Select(item)
	}
	art := box.Inset(3, 3)
	caption := art.Bottom(captionHeight-3).Inset(5, 0)
	caption.Y++
	face, ink := panel.Surface, panel.Muted
	if t.Hover || t.Held || selected {
		face, ink = panel.Raised, panel.Ink
	}
	u.Fill(box, face, panel.Radius)
	if selected {
		u.Outline(box, panel.Accent, panel.Radius, 1)
	}
	a.backdrop(art)
	if item.Clip == nil && item.Effects == nil {
		u.Icon(art, panel.Warning, panel.Danger)
	}
	a.marks(&caption, item)
	category := "effect"
	if item.Document != nil {
		category = item.Document.Entry.Category()
	}
	if room := caption.W - u.Width(item.ID, panel.Body) - panel.Gap; room >= u.Width(category, panel.Small) {
		u.Text(caption.Right(room), category, panel.Small, panel.Disabled, panel.End)
	}
	u.Name(caption, item.ID, panel.Body, ink)
	u.Tip(box, panel.Tip{Text: item.Name() + "\n" + summary(item)})
	return art
}
