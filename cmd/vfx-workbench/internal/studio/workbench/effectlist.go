package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// fileFor returns the file that a new effect goes into: the selection's, the first, or a new one.
func (x *EffectEditor) fileFor(selected Item) *EffectsFile {
	f := cmp.Or(selected.Effects, cmp.Or(x.ws.EffectsFiles...))
	if f == nil {
		beside := x.ws.Documents[0].Entry
		f = x.ws.openEffects(catalog.Effects{Source: beside.Source, Name: "game" + effectfile.Suffix, Dir: beside.Dir, Fixed: beside.Fixed})
		f.isNew, f.loaded = true, new(effectfile.File)
		f.put(f.loaded)
	}
	return f
}

// addEffect adds one under an id of its own, with those of the ramps that the file lacks, and shows it.
func (w *Workbench) addEffect(selected Item, e effectfile.Effect, ramps []effectfile.Ramp) {
	f := w.Effect.fileFor(selected)
	if f.Edited == nil {
		w.Notice.Complain(fmt.Errorf("%s has not loaded; mend it first", f.name()))
		return
	}
	e.ID = freeName(strings.ReplaceAll(e.ID, "/", "_"), func(id string) bool { return f.Edited.Effect(id) != nil })
	added := f.edit(e.ID, 0, func(file *effectfile.File) error {
		file.Effects = append(file.Effects, e)
		for _, ramp := range ramps {
			if !slices.ContainsFunc(file.Ramps, func(r effectfile.Ramp) bool { return r.Name == ramp.Name }) {
				file.Ramps = append(file.Ramps, ramp)
			}
		}
		return nil
	})
	if added {
		w.SetFilter("")
		w.Select(Item{Effects: f, ID: e.ID})
		w.View, w.Task, w.Panes.Inspector = Large, NoTask, true
	}
}

// NewEffect adds one and shows it. It starts from the sample of that id, or for "" from the selected clip.
func (w *Workbench) NewEffect(sample string) {
	selected := w.Selected()
	if sample == "" {
		e, _ := effectfile.NewEmitter(selected.Name()) // any clip of a manifest has a valid name
		w.addEffect(selected, effectfile.Effect{ID: selected.ID, Emitters: []effectfile.Emitter{e}}, nil)
		return
	}
	w.fromSample(sample, func(e effectfile.Effect) { w.addEffect(selected, e, SampleEffects().Ramps) })
}

func duplicateEffect(w *Workbench) { w.addEffect(w.Selected(), *w.Selected().Effect(), nil) }

func removeEffect(w *Workbench) {
	item, at := w.Selected(), w.SelectedIndex()
	if item.Effects.edit(item.ID, 0, func(f *effectfile.File) error {
		f.Effects = slices.DeleteFunc(f.Effects, func(e effectfile.Effect) bool { return e.ID == item.ID })
		return nil
	}) {
		w.Notice.say("Removed " + item.Name() + ". Ctrl+Z brings it back.")
		if items := w.Items(); len(items) > 0 {
			w.Select(items[min(at, len(items)-1)])
		}
	}
}

func askRenameEffect(w *Workbench) {
	item := w.Selected()
	w.Dialog = Dialog{Kind: AskRenameEffect, Item: item, Path: item.ID, accept: func(answer Dialog) {
		id, former := strings.TrimSpace(answer.Path), item.Effects.savedID(item.ID)
		if !item.Effects.edit(id, 0, func(f *effectfile.File) error {
			if f.Effect(item.ID) == nil || !effectfile.ValidID(id) || id != item.ID && f.Effect(id) != nil {
				return fmt.Errorf("%s cannot be called %q; give a name that no other effect has, with no slash", item.ID, id)
			}
			f.Effect(item.ID).ID = id
			return nil
		}) {
			w.Dialog.reopen(answer)
			return
		}
		item.Effects.formerIDs[id] = former
		w.Select(Item{Effects: item.Effects, ID: id})
	}}
}
