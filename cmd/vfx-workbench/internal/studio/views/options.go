package views

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// optionValues is what the controls of bake options show and change.
type optionValues interface {
	Value(setting.Name) string
	Set(name setting.Name, text string) error
}

func optionID(o *recipe.Option) string {
	switch o.Name { // the keys for these fields lead here while the panel is open
	case setting.Grid:
		return workbench.GridField
	case setting.FPS:
		return workbench.RateField
	}
	return "bake-" + string(o.Name)
}

// optionGrid lays options out three abreast: the fields, each below its label, and then the switches.
func (a *App) optionGrid(f form, values optionValues, options []*recipe.Option) {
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
				a.optionMenu(boxes.Column(i, 3), values, o, o.Kind().Choices)
			} else {
				a.optionField(boxes.Column(i, 3), values, o)
			}
		}
	}
	for row := range slices.Chunk(switches, 3) {
		a.optionSwitches(f, values, row)
	}
}

// optionRow gives an option a whole row.
func (a *App) optionRow(r panel.Rect, values optionValues, o *recipe.Option) {
	switch {
	case o.Kind().Choices != nil:
		if word, changed := a.optionChoice(optionID(o), r, o, values.Value(o.Name)); changed {
			a.w.Notice.Failed(values.Set(o.Name, word))
		}
	case o.Name == setting.FPS:
		a.optionField(r.Column(0, 2), values, o)
		a.ui.Text(r.Column(1, 2), rateUnit(a.w.Staged()), panel.Body, panel.Muted, panel.Start)
	default:
		a.optionField(r, values, o)
	}
}

func (a *App) optionMenu(r panel.Rect, values optionValues, o *recipe.Option, words []string) {
	chosen := cmp.Or(values.Value(o.Name), o.Kind().None)
	a.choose(optionID(o), r, words, chosen, "", panel.Tip{Text: o.Tip}, func(word string) { a.w.Notice.Failed(values.Set(o.Name, word)) })
}

func (a *App) optionField(r panel.Rect, values optionValues, o *recipe.Option) {
	field := panel.Field{Text: values.Value(o.Name), Hint: o.Kind().None, Tip: panel.Tip{Text: o.Tip}}
	if text, changed := a.ui.Field(optionID(o), r, field); changed {
		a.w.Notice.Failed(values.Set(o.Name, text))
	}
}

// optionSwitches spreads checkboxes over one row.
func (a *App) optionSwitches(f form, values optionValues, options []*recipe.Option) {
	r := f.take(panel.RowHeight-2).Inset(0, 2)
	spare := r.W
	for _, o := range options {
		spare -= a.ui.Width(o.Label, panel.Body)
	}
	for _, o := range options {
		on := values.Value(o.Name) == setting.On
		box := r.Left(a.ui.Width(o.Label, panel.Body) + spare/float32(len(options)))
		if a.ui.Checkbox(optionID(o), box, o.Label, on, panel.Tip{Text: o.Tip}) {
			a.w.Notice.Failed(values.Set(o.Name, strconv.FormatBool(!on)))
		}
	}
}

// optionChoice shows an option's words side by side, and returns the one that is chosen.
func (a *App) optionChoice(id string, r panel.Rect, o *recipe.Option, chosen string) (_ string, changed bool) {
	hint, words := panel.Tip{Text: o.Tip}, o.Kind().Choices
	if i := slices.IndexFunc(workbench.Choices, func(s *workbench.Setting) bool { return s.Option == o }); i >= 0 {
		hint.Key = tip(workbench.Choices[i].Name).Key
	}
	var labels []string
	for _, word := range words {
		labels = append(labels, cmp.Or(shortWords[word], word))
	}
	was := slices.Index(words, cmp.Or(chosen, o.Kind().None))
	if now := a.ui.Choice(id, r, labels, was, hint); now != was {
		return words[now], true
	}
	return chosen, false
}

// shortWords are labels for the manifest's words where those do not fit.
var shortWords = map[string]string{"parameterized": "param", "premultiplied": "premult", "pingpong": "ping-pong", "srgb": "sRGB"}
