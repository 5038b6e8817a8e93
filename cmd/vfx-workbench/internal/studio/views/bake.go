package views

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func (a *App) bakePanel(r panel.Rect) {
	w, form := a.w, a.w.BakeForm()
	p := taskPanel{id: "bake-panel", title: "Bake " + w.Selected().ID, body: a.nothingToBake}
	main := tool{"finish", panel.Button{Label: "Bake", Primary: true}}
	if form != nil {
		p.body, p.outcome = a.bakeBody, a.bakeOutcome(form)
		if form.IsNew() {
			p.title, main.Label = "Add to an atlas", "Add"
		}
		if more := w.AlsoAdded(); len(more) > 0 {
			main.Label = fmt.Sprint("Add all ", 1+len(more))
			for i, path := range more {
				more[i] = filepath.Base(path)
			}
			p.outcome = append(p.outcome, remark{"These are added in the same way, each under its own name, and take more memory: " + wording.FirstFew(more) + ".", panel.Muted})
		} else if form.IsNew() && form.Preview.Value.Replaces {
			main.Label = "Replace"
		}
		if notes := a.bakeNotes(form); notes > 0 && w.Panes.Findings {
			p.buttons = []tool{{"findings", panel.Button{Label: "Back"}}}
		} else if notes > 0 {
			p.buttons = []tool{{"findings", panel.Button{Label: wording.Count(notes, "note"), On: true}}}
		}
	}
	p.buttons = append(p.buttons, main)
	a.taskPanel(r, p)
}

func (a *App) nothingToBake(f form) {
	f.note("This clip records no source art, or that art is not on this disk. Open the art to bake it.", panel.Muted)
}

// bakeNotes counts what the baker and the checker have to say.
func (a *App) bakeNotes(form *workbench.BakeForm) int {
	if form.Preview.Value.Result == nil {
		return 0
	}
	return len(form.Preview.Value.Result.Notices) + len(a.w.Findings())
}

func (a *App) bakeBody(f form) {
	form := a.w.BakeForm()
	if form == nil { // a control has just closed the panel
		return
	}
	if a.w.Panes.Findings && a.bakeNotes(form) > 0 {
		for _, notice := range workbench.Words.Texts(form.Preview.Value.Result.Notices) {
			f.note(workbench.Sentence(notice)+".", panel.Ink)
		}
		a.findings(f, a.w.Findings())
		return
	}
	if form.IsNew() {
		a.folderRow(f, &form.Root, "The atlas's folder; it is made if need be")
		form.Category, _ = a.ui.Field("bake-category", f.row("Category"), panel.Field{Text: form.Category})
		form.ID, _ = a.ui.Field("bake-id", f.row("Id"), panel.Field{Text: form.ID})
	} else {
		f.room.Y -= panel.Gap + 5 // no rule above the first heading
	}
	if o := recipe.Options.Find(setting.Layer); len(form.Layers.Value) > 0 || form.Value(o.Name) != "" {
		if !form.IsNew() {
			f.room.Y += panel.Gap + 5
		}
		a.optionMenu(f.row(o.Label), form, o, append([]string{o.Kind().None}, form.Layers.Value...))
	}
	steps := recipe.Options.In(recipe.Steps)
	if form.IsSheet() {
		f.heading(string(recipe.Cutting))
		a.optionGrid(f, form, recipe.Options.In(recipe.Cutting))
	} else if form.Value(setting.Frames) != "" { // so that it can be seen, and dropped
		steps = slices.Insert(steps, 0, recipe.Options.Find(setting.Frames))
	}
	f.heading(string(recipe.Steps))
	a.optionGrid(f, form, steps)
	f.heading(string(recipe.Settings))
	for _, o := range recipe.Options.In(recipe.Settings) {
		a.optionRow(f.row(o.Label), form, o)
	}
}

// bakeOutcome says what would be written, and what that would cost.
func (a *App) bakeOutcome(form *workbench.BakeForm) []remark {
	switch {
	case form.Preview.Err != nil:
		return []remark{failure(form.Preview.Err)}
	case form.Preview.Value.Result == nil:
		return []remark{{"Working out the result…", panel.Muted}, {"Nothing is written yet.", panel.Muted}}
	}
	r := form.Preview.Value.Result
	_, own := bake.MemoryWith(nil, r.Layer)
	memory := fmt.Sprintf("%s takes %s", r.Category, bytesize.Format(r.MemoryAfter))
	if r.MemoryBefore != r.MemoryAfter && r.MemoryBefore > 0 {
		memory = fmt.Sprintf("%s goes from %s to %s", r.Category, bytesize.Format(r.MemoryBefore), bytesize.Format(r.MemoryAfter))
	}
	l := r.Layer
	size := fmt.Sprintf("%s of %d px · %s %s", wording.Count(l.FrameCount, "frame"), l.TileSize, l.Blend, l.LoopMode)
	if r.MemoryAfter-r.MemoryBefore <= own*3/2 {
		return []remark{{size, panel.Muted}, {memory, panel.Ink}}
	}
	why := fmt.Sprintf("Alone it needs %s, but each clip of a category takes as much as the largest.", bytesize.Format(own))
	return []remark{{size, panel.Muted}, {memory + ". " + why, panel.Caution}}
}

// previewBadge says that the stage shows what is not yet written.
func (a *App) previewBadge(r panel.Rect) {
	form := a.w.BakeForm()
	if form == nil || a.w.View != workbench.Large && a.w.View != workbench.Sheet {
		return
	}
	text, color := "As it will be baked", panel.Good
	switch previewed := !a.w.Staged().Is(a.w.Selected()); {
	case !previewed && form.IsNew():
		text, color = "The source", panel.Muted
	case !previewed:
		text, color = "As it is baked now", panel.Muted
	case form.Preview.Value.Result == nil:
		text, color = "Before the last change", panel.Muted
	}
	a.badge(panel.Point{X: r.X + panel.Margin, Y: r.Y + panel.Margin}, text, color)
}
