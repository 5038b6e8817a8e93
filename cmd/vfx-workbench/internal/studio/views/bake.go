package views

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// control is how an option of a bake is shown.
type control struct {
	*workbench.Option
	hint, tip string // the hint stands in an empty field
}

var cutControls = []control{
	{workbench.GridOption, "auto", "Columns and rows, such as 6x5"},
	{workbench.FramesOption, "all", "Keep only this many of the first frames"},
	{workbench.CellOption, "auto", "A cell's size, such as 64x48, for a sheet that is padded out"},
	{workbench.SpacingOption, "0", "Pixels between cells, such as 4, or 4,2 for across and down"},
	{workbench.MarginOption, "0", "Pixels around all the cells"},
	{workbench.OrderOption, "", "The way that frames run through the grid"},
}

var stepControls = []control{
	{workbench.RangeOption, "all", "The first and last frame to keep, counted from 0, such as 10-73"},
	{workbench.MakeLoopOption, "off", "Blend this many of the last frames into the first, so that a loop has no seam"},
	{workbench.ResampleOption, "off", "Keep this many frames, evenly spread. The effect keeps its speed."},
	{workbench.FadeEdgesOption, "off", "Fade to nothing over this many of the outer pixels"},
	{workbench.TileOption, "source", "Resize the frames to this many pixels a side"},
	{workbench.ExposureOption, "0", "Stops of light to add, or to take away, such as -1.5"},
}

var stepSwitches = []control{
	{Option: workbench.BlackToAlphaOption, tip: "Make art on black transparent, so that it can blend as alpha"},
	{Option: workbench.CropOption, tip: "Cut the frames to the bounds that they share"},
	{Option: workbench.MotionOption, tip: "Store motion vectors, for slow motion without ghosts"},
}

func (c control) id() string {
	switch c.Option { // the keys for these fields lead here while the panel is open
	case workbench.GridOption:
		return workbench.GridField
	case workbench.RateOption:
		return workbench.RateField
	}
	return "bake-" + string(c.Name)
}

func (c control) label() string { return workbench.Words.Settings[c.Name] }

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
	if form.IsSheet() {
		f.heading("Cut")
		a.optionFields(f, form, cutControls)
	}
	f.heading("Steps")
	steps := stepControls
	if !form.IsSheet() && form.Value(workbench.FramesOption) != "" { // so that it can be seen, and dropped
		steps = slices.Concat(cutControls[1:2], steps)
	}
	a.optionFields(f, form, steps)
	a.optionSwitches(f, form, stepSwitches)
	f.heading("Settings")
	a.bakeTuning(f, form)
}

func (a *App) bakeTuning(f form, form *workbench.BakeForm) {
	r := f.row("Rate")
	a.optionField(r.Column(0, 2), form, control{workbench.RateOption, "own", "Frames per second of the source, before any are dropped"})
	a.ui.Text(r.Column(1, 2), rateUnit(a.w.Staged()), panel.Body, panel.Muted, panel.Start)
	for _, row := range settingRows {
		a.optionChoice(f, form, control{Option: row.setting.Option(), tip: row.tip}, tip(row.setting.Name).Key)
	}
	a.optionChoice(f, form, control{
		Option: workbench.SpaceOption, tip: "What the art's numbers stand for. Auto takes EXR for linear light, and all else for sRGB.",
	}, "")
	a.optionField(f.row("Pivot"), form,
		control{workbench.PivotOption, "centre", "Pixels from the top left of a source frame. In the Clip view it can be dragged."})
}

func (a *App) setOption(form *workbench.BakeForm, c control, text string) {
	if err := form.Set(c.Option, text); err != nil {
		a.w.Complain(err)
	}
}

// optionFields lays fields out three abreast, each below its label.
func (a *App) optionFields(f form, form *workbench.BakeForm, controls []control) {
	for row := range slices.Chunk(controls, 3) {
		labels, fields := f.take(panel.LineHeight), f.row("")
		for i, c := range row {
			a.ui.Text(labels.Column(i, 3).Inset(1, 0), c.label(), panel.Small, panel.Muted, panel.Start)
			if c.Words != nil {
				a.optionMenu(fields.Column(i, 3), form, c)
			} else {
				a.optionField(fields.Column(i, 3), form, c)
			}
		}
	}
}

func (a *App) optionMenu(r panel.Rect, form *workbench.BakeForm, c control) {
	if !a.ui.Dropdown(c.id(), r, form.Value(c.Option), panel.Tip{Text: c.tip}) {
		return
	}
	a.openMenu(r, func() (entries []entry) {
		for _, word := range c.Words {
			item := panel.MenuItem{Label: word, On: word == form.Value(c.Option)}
			entries = append(entries, entry{item, func() { a.setOption(form, c, word) }})
		}
		return entries
	})
}

func (a *App) optionField(r panel.Rect, form *workbench.BakeForm, c control) {
	if text, changed := a.ui.Field(c.id(), r, panel.Field{Text: form.Value(c.Option), Hint: c.hint, Tip: panel.Tip{Text: c.tip}}); changed {
		a.setOption(form, c, text)
	}
}

// optionSwitches spreads checkboxes over one row.
func (a *App) optionSwitches(f form, form *workbench.BakeForm, controls []control) {
	r := f.take(panel.RowHeight-2).Inset(0, 2)
	spare := r.W
	for _, c := range controls {
		spare -= a.ui.Width(c.label(), panel.Body)
	}
	for _, c := range controls {
		on, other := form.Value(c.Option) == workbench.On, workbench.On
		if on {
			other = ""
		}
		box := r.Left(a.ui.Width(c.label(), panel.Body) + spare/float32(len(controls)))
		if a.ui.Checkbox(c.id(), box, c.label(), on, panel.Tip{Text: c.tip}) {
			a.setOption(form, c, other)
		}
	}
}

func (a *App) optionChoice(f form, form *workbench.BakeForm, c control, key string) {
	was := slices.Index(c.Words, form.Value(c.Option))
	if now := a.ui.Choice(c.id(), f.row(c.label()), shortLabels(c.Words), was, panel.Tip{Text: c.tip, Key: key}); now != was {
		a.setOption(form, c, c.Words[now])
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
