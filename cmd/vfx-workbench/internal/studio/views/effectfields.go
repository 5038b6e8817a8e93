package views

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

const (
	fieldLabelWidth = 66
	dialHeight      = 12
)

// labelOf turns "sizeOverLife" into "Size over life".
func labelOf(name string) string {
	var label strings.Builder
	for _, r := range name[1:] {
		if unicode.IsUpper(r) {
			label.WriteByte(' ')
		}
		label.WriteRune(unicode.ToLower(r))
	}
	return strings.ToUpper(name[:1]) + label.String()
}

// emitterFields has a control for each row of the table of fields, by its kind.
func (a *App) emitterFields(f form) {
	e, _ := a.w.Effect.Emitter()
	if e == nil {
		f.note("It has no emitters. Add one below the stage.", panel.Muted)
		return
	}
	for i := range effectfile.Fields {
		field := &effectfile.Fields[i]
		if i > 0 && field.Group != effectfile.Fields[i-1].Group {
			f.heading(field.Group)
		}
		if value, changed := a.emitterField(f, field, e); changed {
			a.w.Effect.Set(field.Name, value)
		}
		f.room.Top(4)
	}
}

// emitterField returns the field's new value, which is nil for its default.
func (a *App) emitterField(f form, field *effectfile.Field, e *effectfile.Emitter) (value any, changed bool) {
	u, id, hint := a.ui, "field "+field.Name, panel.Tip{Text: field.Help}
	r, given := f.take(panel.RowHeight), e.Gives(field.Name)
	reset := r.Right(20)
	if given && field.Name != "clip" && a.removeButton(id+" reset", reset, "Back to its default") {
		return nil, true
	}
	label := func(r panel.Rect) {
		u.Text(r, labelOf(field.Name), panel.Body, map[bool]panel.Color{true: panel.Ink, false: panel.Muted}[given], panel.Start)
		u.Tip(r, hint)
	}
	numbers := func(names []string, values ...*float64) (changed bool) {
		label(r.Left(fieldLabelWidth))
		r.H += f.take(dialHeight).H
		for i, v := range values {
			var set bool
			*v, set = a.number(id+names[i], r.Column(i, len(values)), *v, field, hint)
			changed = changed || set
		}
		return changed
	}
	switch v := field.Value(e).(type) {
	case bool:
		if l := a.w.Staged().Linked(); field.Name == "crossFade" && !given && l != nil && l.Err == nil {
			_, at := a.w.Effect.Emitter()
			v = l.Clip(at).Motion != nil
		}
		return !v, u.Checkbox(id, r, labelOf(field.Name), v, hint)
	case string:
		label(r.Left(fieldLabelWidth))
		return a.word(id, r, field, v, hint)
	case float64:
		changed = numbers([]string{""}, &v)
		return v, changed
	case int:
		n := float64(v)
		changed = numbers([]string{""}, &n)
		return int(math.Round(n)), changed
	case effectfile.Range:
		was := v
		changed = numbers([]string{" least", " most"}, &v.Least, &v.Most)
		if v.Least != was.Least { // each end pushes the other along
			v.Most = max(v.Most, v.Least)
		}
		v.Least = min(v.Least, v.Most)
		return v, changed
	case effectfile.Vector:
		changed = numbers([]string{" x", " y", " z"}, &v.X, &v.Y, &v.Z)
		return v, changed
	case color.NRGBA:
		label(r.Left(fieldLabelWidth))
		return a.colorField(f, id, r, v, a.opened.id == id)
	case effectfile.Curve:
		label(r)
		if len(v) == 0 {
			return effectfile.Curve{{At: 0, Value: field.Neutral}, {At: 1, Value: field.Neutral}}, a.addKeys(id, &r)
		}
		return a.curve(f, id, v, field)
	case effectfile.Gradient:
		label(r)
		if white := (color.NRGBA{0xff, 0xff, 0xff, 0xff}); len(v) == 0 {
			return effectfile.Gradient{{At: 0, Value: white}, {At: 1, Value: white}}, a.addKeys(id, &r)
		}
		return a.gradient(f, id, v, false)
	}
	return nil, false
}

func (a *App) addKeys(id string, r *panel.Rect) bool {
	return a.ui.Button(id+" add", r.Right(52).Inset(0, 2), panel.Button{Label: "Add"})
}

// word is the control of a text. One that has a menu is set from there.
func (a *App) word(id string, r panel.Rect, field *effectfile.Field, value string, hint panel.Tip) (string, bool) {
	x := &a.w.Effect
	set := func(word string) { x.Set(field.Name, word) }
	switch field.Name {
	case "clip":
		a.choose(id, r, a.w.Documents.ClipNames(), value, "", hint, set)
	case "ramp":
		a.choose(id, r, x.Teams(), value, "none", hint, set)
	case "blend":
		a.choose(id, r, append([]string{""}, field.Words...), value, "the clip's own", hint, set)
	case "name":
		text, changed := a.ui.Field(id, r, panel.Field{Text: value, Tip: hint})
		return strings.TrimSpace(text), changed
	default:
		was := slices.Index(field.Words, value)
		now := a.ui.Choice(id, r, field.Words, was, hint)
		return field.Words[now], now != was
	}
	return "", false
}

func (a *App) numberField(id string, r panel.Rect, value float64, hint panel.Tip) (float64, bool) {
	text, changed := a.ui.Field(id, r, panel.Field{Text: decimal(value), Tip: hint})
	if !changed {
		return value, false
	}
	typed, ok := setting.Number(text, "")
	if !ok {
		a.w.Notice.Complain(fmt.Errorf("%q is not a number; type one such as 12 or 0.5", text))
		return value, false
	}
	return typed, true
}

// rounded keeps as many digits as a drag over a span can tell apart.
func rounded(value float64, span effectfile.Range) float64 {
	steps := math.Pow(10, math.Ceil(-math.Log10((span.Most-span.Least)/100)))
	return math.Round(value*steps) / steps
}

// number is a field to type in, with a bar below it to drag.
func (a *App) number(id string, r panel.Rect, value float64, field *effectfile.Field, hint panel.Tip) (float64, bool) {
	u, span := a.ui, field.Usual
	dial := r.Bottom(dialHeight)
	value, changed := a.numberField(id, r, value, hint)
	track := dial.Inset(4, 0)
	if at, set := u.Pick(id+" dial", track); set {
		to := rounded(span.Least+float64(at.X)*(span.Most-span.Least), span)
		value, changed = to, to != value
	}
	share := float32(min(max((value-span.Least)/(span.Most-span.Least), 0), 1))
	u.Fill(track.Inset(0, dialHeight/2-1), panel.Hovered, 1)
	u.Fill(panel.Around(panel.Point{X: track.X + share*track.W, Y: track.Center().Y}, 8, 8), map[bool]panel.Color{true: panel.Accent, false: panel.Muted}[u.Hover(dial)], 4)
	return value, changed
}

// colorField is a swatch that opens a picker below it, and the colour as text.
func (a *App) colorField(f form, id string, r panel.Rect, c color.NRGBA, open bool) (color.NRGBA, bool) {
	u, was := a.ui, c
	swatch := r.Left(panel.RowHeight).Inset(1, 1)
	r.Left(panel.Gap)
	if u.Touch(id+" swatch", swatch).Clicked {
		a.opened = openedKey{id: map[bool]string{false: id}[open]}
	}
	u.Gradient(swatch, func(float32) color.NRGBA { return c })
	if text, changed := u.Field(id, r, panel.Field{Text: effectfile.ColorText(c)}); changed {
		var ok bool
		if c, ok = effectfile.ParseColor(text); !ok {
			a.w.Notice.Complain(fmt.Errorf("%q is not a colour; type one such as #ff8000", text))
			return was, false
		}
	}
	if open {
		f.room.Top(panel.Gap)
		c, _ = u.ColorPicker(id, f.take(panel.PickerHeight), c)
		f.room.Top(panel.Gap)
	}
	return c, c != was
}
