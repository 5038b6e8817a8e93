package views

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// The tabs of an effect's pane.
const (
	emitterTab = iota
	cuesTab
	previewTab
)

func (a *App) effectPanel(r panel.Rect, item workbench.Item) {
	u, head := a.ui, form{a.ui, &r}
	a.itemTitle(head, item)
	if item.Edited() && !item.Effects.Savable() {
		head.note("These edits are only a preview: this is not a folder on disk.", panel.Caution)
	}
	r.Top(panel.Gap)
	if a.w.Focus == workbench.EmitterNameField {
		a.effectTab = emitterTab
	}
	a.effectTab = u.Choice("effect-tab", head.row(""), []string{"Emitter", "Cues, ramps", "Preview"}, a.effectTab, panel.Tip{})
	u.Scroll("effect-pane "+strconv.Itoa(a.effectTab), r, func(room *panel.Rect) {
		switch f := (form{u, room}); {
		case item.Effect() == nil: // a control has just removed it
		case a.effectTab == emitterTab:
			a.emitterFields(f)
		case a.effectTab == cuesTab:
			a.cues(f, item.Effect().Cues)
			a.ramps(f, item.Effects.Edited.Ramps)
		default:
			a.effectPreview(f)
		}
		room.Top(panel.Gap)
	})
}

func (a *App) removeButton(id string, r panel.Rect, what string) bool {
	return a.ui.Button(id, r, panel.Button{Icon: panel.Cross, Quiet: true, Tip: panel.Tip{Text: what}})
}

func (a *App) cues(f form, cues []effectfile.Cue) {
	heading := f.heading("Cues")
	a.button(heading.Right(panel.RowHeight), "cue", panel.Button{Icon: panel.Plus, Quiet: true})
	if len(cues) == 0 {
		f.note("A cue tells the game when to play a sound or deal damage.", panel.Muted)
	}
	for i, cue := range cues {
		r, id := f.row(""), "cue "+strconv.Itoa(i)
		removed := a.removeButton(id+" remove", r.Right(panel.RowHeight), "Remove the cue")
		at, moved := a.numberField(id+" at", r.Right(70).Inset(3, 0), cue.At, panel.Tip{Text: "Seconds"})
		name, renamed := a.ui.Field(id+" name", r, panel.Field{Text: cue.Name})
		if removed || moved || renamed {
			a.w.Effect.EditCues(func(cues []effectfile.Cue) []effectfile.Cue {
				if removed {
					return slices.Delete(cues, i, i+1)
				}
				cues[i].Name, cues[i].At = strings.TrimSpace(name), at
				return cues
			})
			return
		}
	}
}

func (a *App) ramps(f form, ramps []effectfile.Ramp) {
	u, x, heading := a.ui, &a.w.Effect, f.heading("Ramps of this file")
	if u.Button("ramp-add", heading.Right(panel.RowHeight), panel.Button{Icon: panel.Plus, Quiet: true, Tip: panel.Tip{Text: "Add a ramp"}}) {
		x.AddRamp()
	}
	for i, ramp := range ramps {
		r, id := f.row(""), "ramp "+strconv.Itoa(i)
		next := ramp
		if a.removeButton(id+" remove", r.Right(panel.RowHeight), "Remove the ramp") {
			next.Colors = nil
		}
		next.Name, _ = u.Field(id+" name", r, panel.Field{Text: ramp.Name})
		keys := make(effectfile.Gradient, len(ramp.Colors))
		for n, c := range ramp.Colors {
			keys[n] = effectfile.Key[color.NRGBA]{At: float64(n) / float64(len(keys)-1), Value: c}
		}
		if keys, changed := a.gradient(f, id, keys, true); changed && len(keys) >= 2 {
			next.Colors = nil
			for _, key := range keys {
				next.Colors = append(next.Colors, key.Value)
			}
		}
		if next.Name != ramp.Name || !slices.Equal(next.Colors, ramp.Colors) {
			x.SetRamp(i, next)
			return
		}
	}
}

func (a *App) effectPreview(f form) {
	u, w, stage := a.ui, a.w, &a.w.Effect.Stage
	r := f.row("Seed")
	if u.Checkbox("rolling", r.Right(60), "Roll", stage.Rolls, tip("rolling")) {
		w.Do("rolling")
	}
	a.button(r.Right(56).Inset(4, 0), "roll", panel.Button{Label: "Next"})
	if text, changed := u.Field("seed", r, panel.Field{Text: fmt.Sprint(stage.Seed), Tip: panel.Tip{Text: "As for render --seed"}}); changed {
		if seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 63); err == nil && seed > 0 {
			stage.Seed = seed
		} else {
			w.Notice.Complain(fmt.Errorf("%q is no seed; type a whole number above 0", text))
		}
	}
	a.choose("team", f.row("Team"), w.Effect.Teams(), stage.Team, "Its own colours", tip("team"), func(name string) { stage.Team = name })
	if v, set := u.Slider("param", f.row("Parameter"), float32(w.Playback.Param), 0, panel.Tip{Text: "Moves parameterized clips", Key: ", and ."}); set {
		w.Playback.Param, w.Playback.Sweep = float64(v), false
	}
	if is3D := u.Choice("space", f.row("Space"), []string{"2D", "3D"}, slices.Index([]bool{false, true}, stage.In3D), tip("space")) == 1; is3D != stage.In3D {
		w.Do("space")
	}
	a.formChoice(f.row("Art"))
	a.stageSettings(f)
}

// formChoice chooses between the art as it is baked and its shipped forms.
func (a *App) formChoice(r panel.Rect) {
	form := &a.w.Form
	all := append([]workbench.Reference{{}}, form.Offered...)
	var names []string
	for _, reference := range all {
		names = append(names, a.w.Compare.Describe(reference))
	}
	hint := tip("form")
	if len(all) == 1 {
		hint = panel.Tip{Text: "Ship the atlases, or open the Ship panel, to see what a device would draw"}
	}
	a.choose("form", r, names, a.w.Compare.Describe(form.Chosen), "As it is baked", hint, func(name string) { form.Chosen = all[slices.Index(names, name)] })
}

func (a *App) newEffectEntries() []panel.MenuItem {
	item := a.w.Selected()
	playable := item.Clip != nil && slices.Contains(a.w.Documents.ClipNames(), item.Name())
	entries := []panel.MenuItem{{Label: "From the selected clip", Disabled: !playable, Run: func() { a.w.NewEffect("") }}}
	for i, sample := range workbench.SampleEffects().Effects {
		entries = append(entries, panel.MenuItem{Label: sample.ID, Aside: "sample", Divided: i == 0, Run: func() { a.w.NewEffect(sample.ID) }})
	}
	return entries
}

func (a *App) newEmitterEntries() []panel.MenuItem {
	clips := choices(a.w.Documents.ClipNames(), "", "", func(name string) {
		a.w.Effect.AddEmitter(name)
		a.effectTab = emitterTab
	})
	return append(clips, panel.MenuItem{Label: "Cancel", Divided: true, Run: func() {}})
}
