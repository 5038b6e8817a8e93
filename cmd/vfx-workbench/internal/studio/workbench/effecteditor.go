package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// EffectEditor changes the selected effect.
type EffectEditor struct {
	// Gesture is the same for the edits of one drag, which are undone together. It is 0 outside one.
	Gesture int
	Stage   EffectStage

	ws      *workspace
	item    Item
	seen    *effectfile.Effect // that the places of emitters refer to
	emitter int
}

// follow starts afresh when the selection changes. Otherwise it keeps to the same emitters, wherever they have gone.
func (x *EffectEditor) follow(selected Item) {
	now := selected.Effect()
	if !selected.Is(x.item) {
		x.item, x.emitter = selected, 0
		x.Stage.reset()
	} else if now != nil && x.seen != nil && now != x.seen {
		origins := now.Origins(x.seen)
		if at := slices.Index(origins, x.emitter); at >= 0 {
			x.emitter = at
		}
		x.Stage.reorder(origins)
	}
	x.seen = now
}

// Emitter returns the selected one and its place, or nil.
func (x *EffectEditor) Emitter() (*effectfile.Emitter, int) {
	e := x.item.Effect()
	if e == nil || len(e.Emitters) == 0 {
		return nil, 0
	}
	at := min(x.emitter, len(e.Emitters)-1)
	return &e.Emitters[at], at
}

// SelectEmitter chooses the one whose fields are shown.
func (x *EffectEditor) SelectEmitter(at int) { x.emitter = at }

// EmitterName returns what people call an emitter.
func EmitterName(e *effectfile.Emitter) string { return cmp.Or(e.Name, path.Base(e.Clip)) }

func (x *EffectEditor) edit(change func(*effectfile.File, *effectfile.Effect) error) bool {
	defer x.follow(x.item)
	return x.item.Effect() != nil && x.item.Effects.edit(x.item.ID, x.Gesture, func(f *effectfile.File) error { return change(f, f.Effect(x.item.ID)) })
}

// Set gives a field of the selected emitter a value of its kind, or its default for nil.
func (x *EffectEditor) Set(field string, value any) {
	_, at := x.Emitter()
	list := reflect.ValueOf(value)
	if list.Kind() == reflect.Slice && list.Len() == 0 || value == "" || field == "life" && value == (effectfile.Range{}) || field == "duration" && value == 0.0 { // that is how a control says none
		value = nil
	}
	x.edit(func(_ *effectfile.File, effect *effectfile.Effect) (err error) {
		e := &effect.Emitters[at]
		if *e, err = e.With(field, value); err == nil && e.NeedsLife(x.ws.Documents.clip(e.Clip)) {
			if field == "life" {
				return errors.New("its curves need a life, since its clip has no end; remove them first")
			}
			*e, err = e.With("life", effectfile.Range{Least: 1, Most: 1})
		}
		return err
	})
}

// clip returns the one of that name, or nil.
func (ds Documents) clip(name string) (clip *atlasformat.Clip) {
	category, id, _ := strings.Cut(name, "/")
	if d := ds.Of(category); d != nil && d.Atlas != nil {
		clip, _ = d.Atlas.Clip(id)
	}
	return clip
}

// ClipNames lists every clip that an emitter can play.
func (ds Documents) ClipNames() (names []string) {
	for _, d := range ds {
		for i := 0; d.Entry.IsManifest() && d.Atlas != nil && i < len(d.Atlas.Clips); i++ {
			names = append(names, d.Entry.Category()+"/"+d.Atlas.Clips[i].ID)
		}
	}
	return names
}

// insert puts an emitter after the selected one, under a name of its own, and selects it.
func (x *EffectEditor) insert(e effectfile.Emitter) {
	_, at := x.Emitter()
	at = min(at+1, len(x.item.Effect().Emitters))
	if x.edit(func(_ *effectfile.File, effect *effectfile.Effect) (err error) {
		e, err = e.With("name", freeName(EmitterName(&e), func(name string) bool {
			return slices.ContainsFunc(effect.Emitters, func(other effectfile.Emitter) bool { return EmitterName(&other) == name })
		}))
		effect.Emitters = slices.Insert(effect.Emitters, at, e)
		return err
	}) {
		x.emitter, x.Stage.alone = at, 0
	}
}

// AddEmitter adds one that plays a clip.
func (x *EffectEditor) AddEmitter(clip string) {
	if e, err := effectfile.NewEmitter(clip); !x.ws.Notice.Failed(err) && x.item.Effect() != nil {
		x.insert(e)
	}
}

func (x *EffectEditor) removeEmitter(at int) {
	x.edit(func(_ *effectfile.File, e *effectfile.Effect) error {
		e.Emitters = slices.Delete(e.Emitters, at, at+1)
		return nil
	})
}

func swapWithNeighbour[T any](list []T, at, by int) {
	to := min(max(at+by, 0), len(list)-1)
	list[at], list[to] = list[to], list[at]
}

func (x *EffectEditor) moveEmitter(at, by int) {
	x.edit(func(_ *effectfile.File, e *effectfile.Effect) error {
		swapWithNeighbour(e.Emitters, at, by)
		return nil
	})
}

func (x *EffectEditor) moveEffect(by int) {
	x.edit(func(f *effectfile.File, _ *effectfile.Effect) error {
		at := slices.IndexFunc(f.Effects, func(e effectfile.Effect) bool { return e.ID == x.item.ID })
		swapWithNeighbour(f.Effects, at, by)
		return nil
	})
}

// EditCues changes the effect's cues.
func (x *EffectEditor) EditCues(change func([]effectfile.Cue) []effectfile.Cue) {
	x.edit(func(_ *effectfile.File, e *effectfile.Effect) error {
		e.Cues = change(e.Cues)
		return nil
	})
}

func (x *EffectEditor) addCue(at float64) {
	x.EditCues(func(cues []effectfile.Cue) []effectfile.Cue {
		name := freeName("cue", func(name string) bool {
			return slices.ContainsFunc(cues, func(c effectfile.Cue) bool { return c.Name == name })
		})
		return append(cues, effectfile.Cue{Name: name, At: at})
	})
}

// AddRamp adds one to the file.
func (x *EffectEditor) AddRamp() {
	x.edit(func(f *effectfile.File, _ *effectfile.Effect) error {
		name := freeName("team", func(name string) bool {
			return slices.ContainsFunc(f.Ramps, func(r effectfile.Ramp) bool { return r.Name == name })
		})
		f.Ramps = append(f.Ramps, effectfile.Ramp{Name: name, Colors: []color.NRGBA{{A: 0xff}, {0, 0x48, 0xff, 0xff}, {0xff, 0xff, 0xff, 0xff}}})
		return nil
	})
}

// SetRamp replaces one of the file's, and the emitters that use it follow its name. With no colours it is removed.
func (x *EffectEditor) SetRamp(at int, ramp effectfile.Ramp) {
	x.edit(func(f *effectfile.File, _ *effectfile.Effect) (err error) {
		old := f.Ramps[at].Name
		for _, effect := range f.Effects {
			for i, e := range effect.Emitters {
				if e.Ramp == old && ramp.Colors == nil {
					return fmt.Errorf("%s of %s uses the ramp %s; give it another first", EmitterName(&e), effect.ID, old)
				} else if e.Ramp == old {
					effect.Emitters[i], err = e.With("ramp", ramp.Name)
				}
			}
		}
		f.Ramps[at] = ramp
		f.Ramps = slices.DeleteFunc(f.Ramps, func(r effectfile.Ramp) bool { return r.Colors == nil })
		return err
	})
}

// revertEffect gives the selected one the id and the values that it has on disk.
func revertEffect(w *Workbench) {
	item := w.Selected()
	saved := item.Effects.loaded.Effect(item.Effects.savedID(item.ID))
	if saved == nil {
		w.Notice.say(item.ID + " has not been saved yet, so there is nothing to go back to.")
	} else if item.Effects.edit(saved.ID, 0, func(f *effectfile.File) error {
		*f.Effect(item.ID) = *saved
		return nil
	}) {
		w.Select(Item{Effects: item.Effects, ID: saved.ID})
	}
}
