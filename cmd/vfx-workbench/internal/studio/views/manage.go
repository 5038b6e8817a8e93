package views

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// nameDialog asks for the name that a clip is renamed, duplicated or moved to.
func (a *App) nameDialog() {
	u, w, d := a.ui, a.w, &a.w.Dialog
	id := func(f form) {
		d.Name.ID, _ = u.Field(firstField, f.row("Id"), panel.Field{Text: d.Name.ID, Live: true})
	}
	q := question{rows: 1, body: id}
	switch d.Kind {
	case workbench.AskRename:
		q.accept, q.text = "Rename", "Its image is renamed too. A game that asks for the old id will no longer find it."
	case workbench.AskDuplicate:
		q.accept, q.text = "Duplicate", "The copy is baked from the same art, and can have settings of its own. "+w.MemoryOfAnswer()
	case workbench.AskMove:
		q.accept, q.text = "Move", "Type a category, or choose one. A new one is made if need be.\n"+w.MemoryOfAnswer()
		q.body, q.leastLines = a.categoryRow, 2
	}
	q.title = q.accept + " " + d.Item.ID
	a.ask(q)
}

func (a *App) categoryRow(f form) {
	u, d := a.ui, &a.w.Dialog
	r := f.row("Category")
	whole := r
	choosing := r.Right(panel.RowHeight)
	r.Right(4)
	d.Name.Category, _ = u.Field(firstField, r, panel.Field{Text: d.Name.Category, Live: true})
	if u.Button("categories", choosing, panel.Button{Icon: panel.Dropdown, Tip: panel.Tip{Text: "Choose a category", Key: "Down"}}) || u.Key("Down") {
		a.openMenu(whole, func() []panel.MenuItem {
			return choices(a.w.Documents.Categories(), d.Name.Category, "", func(name string) { d.Name.Category = name })
		})
	}
}

func (a *App) removeDialog() {
	d := &a.w.Dialog
	q := question{title: "Remove " + d.Item.Name() + "?", accept: "Remove", text: "Its settings and its baked image are deleted. Its source art is not touched."}
	q.warning = "Ctrl+Z brings it back, while this window is open."
	if d.Clashes != nil {
		q.warning = "It is played by " + wording.FirstFew(d.Clashes) + ", which will not load without it."
	}
	a.ask(q)
}

// staleBar takes the foot of the list while art has changed, or is baked as it does.
func (a *App) staleBar(list *panel.Rect) {
	u, w := a.ui, a.w
	n := len(w.Documents.Stale())
	if n == 0 && (!w.Prefs.AutoBake || len(w.Documents.Categories()) == 0) {
		return
	}
	r := list.Bottom(transportHeight)
	u.Fill(r.Top(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 9.5)
	auto := r.Right(60)
	r.Right(panel.Margin)
	if n > 0 {
		a.button(r, "bake-stale", panel.Button{Label: "Bake " + wording.Count(n, "clip"), Primary: true})
	} else {
		u.Text(r, "Up to date", panel.Body, panel.Muted, panel.Start)
	}
	if u.Checkbox("auto-bake", auto, "Auto", w.Prefs.AutoBake, tip("auto-bake")) {
		w.Do("auto-bake")
	}
}
