package workbench

import "math"

var effectActions = group("Effects",
	act(NewEffectMenu, "New effect", menu(NewEffectMenu), "k").when(func(w *Workbench) bool { return w.Documents.ClipNames() != nil }),
	onEffect("effect-up", "Move it up the list", func(x *EffectEditor) { x.moveEffect(-1) }, "("),
	onEffect("effect-down", "Move it down the list", func(x *EffectEditor) { x.moveEffect(1) }, ")"),
	act(NewEmitterMenu, "Add an emitter", menu(NewEmitterMenu), "K").when(hasEffect),
	onEmitter("emitter-next", "Next emitter", func(x *EffectEditor, at int) { x.emitter = (at + 1) % len(x.item.Effect().Emitters) }, "q"),
	act("emitter-rename", "Rename the emitter", focus(EmitterNameField), "I").when(hasEmitter),
	onEmitter("emitter-duplicate", "Duplicate the emitter", func(x *EffectEditor, at int) { x.insert(x.item.Effect().Emitters[at]) }, "Q"),
	onEmitter("emitter-up", "Draw it earlier", func(x *EffectEditor, at int) { x.moveEmitter(at, -1) }, "{"),
	onEmitter("emitter-down", "Draw it later", func(x *EffectEditor, at int) { x.moveEmitter(at, 1) }, "}"),
	onEmitter("emitter-remove", "Remove the emitter", (*EffectEditor).removeEmitter, "Ctrl+Delete"),
	onEmitter("solo", "Show it alone", func(x *EffectEditor, at int) { x.Stage.ToggleAlone(at) }, "S"),
	onEmitter("mute", "Mute it", func(x *EffectEditor, at int) { x.Stage.ToggleMuted(at) }, "u"),
	act("cue", "Add a cue here", func(w *Workbench) { w.Effect.addCue(math.Round(w.Playback.Time.Seconds()*100) / 100) }, "C").when(hasEffect),
	onEffect("roll", "Next seed", func(x *EffectEditor) { x.Stage.Seed++ }, "y"),
	onEffect("rolling", "A new seed at each replay", func(x *EffectEditor) { x.Stage.Rolls = !x.Stage.Rolls }, "Y"),
	onEffect("team", "Next team ramp", func(x *EffectEditor) { x.Stage.Team = after(x.Teams(), x.Stage.Team) }, "T"),
	onEffect("space", "See it in 3D", func(x *EffectEditor) { x.Stage.In3D, x.Stage.dragged = !x.Stage.In3D, nil }, "P"),
)

// EmitterNameField is the field of an emitter's name.
const EmitterNameField = "field name"

func onEffect(id, name string, run func(*EffectEditor), key string) Action {
	return act(id, name, func(w *Workbench) { run(&w.Effect) }, key).when(hasEffect)
}

func onEmitter(id, name string, run func(x *EffectEditor, at int), key string) Action {
	return onEffect(id, name, func(x *EffectEditor) {
		_, at := x.Emitter()
		run(x, at)
	}, key).when(hasEmitter)
}

// forEffects has an action on clips do something else when an effect is selected.
func (a Action) forEffects(run func(*Workbench)) Action {
	forClips, ready := a.run, a.ready
	a.ready = func(w *Workbench) bool { return hasEffect(w) || ready(w) }
	a.run = func(w *Workbench, dx, dy float64) {
		if hasEffect(w) {
			run(w)
		} else {
			forClips(w, dx, dy)
		}
	}
	return a
}

func hasEffect(w *Workbench) bool { return w.Staged().Effect() != nil }

func hasEmitter(w *Workbench) bool { return hasEffect(w) && len(w.Staged().Effect().Emitters) > 0 }

func canPlay(w *Workbench) bool {
	l := w.Staged().Linked()
	return hasClip(w) || l != nil && l.Err == nil
}

// Teams returns the names of the ramps that an effect can be played with, after "" for none.
func (x *EffectEditor) Teams() []string {
	names := []string{""}
	for _, ramp := range x.item.Effects.Edited.Ramps {
		names = append(names, ramp.Name)
	}
	return names
}

// fit also brings an effect back to the middle.
func fit(w *Workbench) {
	*w.Camera(), w.Effect.Stage.dragged = Camera{}, nil
	if l := w.Staged().Linked(); l != nil {
		l.Refit()
	}
}
