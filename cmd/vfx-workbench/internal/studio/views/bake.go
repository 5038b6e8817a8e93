package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

func optionID(o *recipe.Option) string {
	switch o.Name { // the keys for these fields lead here while the panel is open
	case setting.Grid:
		return workbench.GridField
	case setting.FPS:
		return workbench.RateField
	}
	return "bake-" + string(o.Name)
}

func (a *App) bakePanel(r panel.Rect) {
	w, form := a.w, a.w.BakeForm()
	p := taskPanel{id: "bake-panel", title: "Bake " + w.Selected().ID, body: a.nothingToBake}
	main := tool{"finish", panel.Button{Label: "Bake", Primary: true}}
	if form != nil {
		p.body, p.outcome = a.bakeBody, a.bakeOutcome(form)
		if form.IsNew() {
			p.title, main.Label = "Add to an atlas", "Add"
		}
		if form.IsNew() && form.Replaces {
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
	if form.Result == nil {
		return 0
	}
	return len(form.Result.Notices) + len(a.w.Findings())
}

func (a *App) bakeBody(f form) {
	form := a.w.BakeForm()
	if form == nil { // a control has just closed the panel
		return
	}
	if a.w.Panes.Findings && a.bakeNotes(form) > 0 {
		for _, notice := range workbench.Words.Texts(form.Result.Notices) {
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

func (a *App) setOption(form *workbench.BakeForm, o *recipe.Option, text string) {
	if err := form.Set(o.Name, text); err != nil {
		a.w.Complain(err)
	}
}

// optionGrid lays options out three abreast: the fields, each below its label, and then the switches.
func (a *App) optionGrid(f form, form *workbench.BakeForm, options []*recipe.Option) {
	var fields, switches []*recipe.Option
	for _, o := range options {
		if o.Kind().Switch {
			switches = append(switches, o)
		} else {
			fields = append(fields, o)
		}
	}
	for row := range slices.Chunk(fields, 3) {
		labels, boxes := f.take(panel.LineHeight), f.row("")
		for i, o := range row {
			a.ui.Text(labels.Column(i, 3).Inset(1, 0), o.Label, panel.Small, panel.Muted, panel.Start)
			if o.Kind().Choices != nil {
				a.optionMenu(boxes.Column(i, 3), form, o)
			} else {
				a.optionField(boxes.Column(i, 3), form, o)
			}
		}
	}
	for row := range slices.Chunk(switches, 3) {
		a.optionSwitches(f, form, row)
	}
}

// optionRow gives an option a whole row.
func (a *App) optionRow(r panel.Rect, form *workbench.BakeForm, o *recipe.Option) {
	switch {
	case o.Kind().Choices != nil:
		a.optionChoice(r, form, o)
	case o.Name == setting.FPS:
		a.optionField(r.Column(0, 2), form, o)
		a.ui.Text(r.Column(1, 2), rateUnit(a.w.Staged()), panel.Body, panel.Muted, panel.Start)
	default:
		a.optionField(r, form, o)
	}
}

func (a *App) optionMenu(r panel.Rect, form *workbench.BakeForm, o *recipe.Option) {
	chosen := cmp.Or(form.Value(o.Name), o.Kind().None)
	if !a.ui.Dropdown(optionID(o), r, chosen, panel.Tip{Text: o.Tip}) {
		return
	}
	a.openMenu(r, func() (entries []entry) {
		for _, word := range o.Kind().Choices {
			entries = append(entries, entry{panel.MenuItem{Label: word, On: word == chosen}, func() { a.setOption(form, o, word) }})
		}
		return entries
	})
}

func (a *App) optionField(r panel.Rect, form *workbench.BakeForm, o *recipe.Option) {
	field := panel.Field{Text: form.Value(o.Name), Hint: o.Kind().None, Tip: panel.Tip{Text: o.Tip}}
	if text, changed := a.ui.Field(optionID(o), r, field); changed {
		a.setOption(form, o, text)
	}
}

// optionSwitches spreads checkboxes over one row.
func (a *App) optionSwitches(f form, form *workbench.BakeForm, options []*recipe.Option) {
	r := f.take(panel.RowHeight-2).Inset(0, 2)
	spare := r.W
	for _, o := range options {
		spare -= a.ui.Width(o.Label, panel.Body)
	}
	for _, o := range options {
		on := form.Value(o.Name) == setting.On
		box := r.Left(a.ui.Width(o.Label, panel.Body) + spare/float32(len(options)))
		if a.ui.Checkbox(optionID(o), box, o.Label, on, panel.Tip{Text: o.Tip}) {
			a.setOption(form, o, strconv.FormatBool(!on))
		}
	}
}

func (a *App) optionChoice(r panel.Rect, form *workbench.BakeForm, o *recipe.Option) {
	hint := panel.Tip{Text: o.Tip}
	for _, row := range settingRows {
		if row.setting.Option() == o.Name {
			hint.Key = tip(row.setting.Name).Key
		}
	}
	words := o.Kind().Choices
	was := slices.Index(words, cmp.Or(form.Value(o.Name), o.Kind().None))
	if now := a.ui.Choice(optionID(o), r, shortLabels(words), was, hint); now != was {
		a.setOption(form, o, words[now])
	}
}

// bakeOutcome says what would be written, and what that would cost.
func (a *App) bakeOutcome(form *workbench.BakeForm) []remark {
	switch {
	case form.Err != nil:
		return []remark{failure(form.Err)}
	case form.Result == nil:
		return []remark{{"Working out the result…", panel.Muted}, {"Nothing is written yet.", panel.Muted}}
	}
	r := form.Result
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
	case form.Result == nil:
		text, color = "Before the last change", panel.Muted
	}
	a.badge(panel.Point{X: r.X + panel.Margin, Y: r.Y + panel.Margin}, text, color)
}

func shortLabels(words []string) (labels []string) {
	for _, word := range words {
		labels = append(labels, cmp.Or(shortWords[word], word))
	}
	return labels
}
