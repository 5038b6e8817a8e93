package workbench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// SampleEffects returns those that a new effect can start from.
var SampleEffects = sync.OnceValue(func() *effectfile.File {
	const name = "samples" + effectfile.Suffix
	data, _ := samples.FS.ReadFile(name) // a test holds them to be valid
	file, _ := effectfile.Parse(name, data)
	return file
})

// fileFor returns the file that a new effect goes into: the selection's, the first, or a new one. It is nil while that cannot be read.
func (x *EffectEditor) fileFor(selected Item) *EffectsFile {
	f := cmp.Or(selected.Effects, cmp.Or(x.ws.EffectsFiles...))
	if f == nil {
		beside := x.ws.Documents[0].Entry
		f = x.ws.openEffects(catalog.Effects{Source: beside.Source, Name: "game" + effectfile.Suffix, Dir: beside.Dir, Fixed: beside.Fixed})
		f.isNew, f.loaded = true, new(effectfile.File)
		f.put(f.loaded)
	}
	if f.Edited == nil {
		x.ws.Notice.Complain(fmt.Errorf("%s has not loaded; mend it first", f.name()))
		return nil
	}
	return f
}

// add adds an effect under an id of its own, with those of the ramps that the file lacks. It returns its item.
func (x *EffectEditor) add(selected Item, e effectfile.Effect, ramps []effectfile.Ramp) (Item, bool) {
	f := x.fileFor(selected)
	if f == nil {
		return Item{}, false
	}
	e.ID = freeName(strings.ReplaceAll(e.ID, "/", "_"), func(id string) bool { return f.Edited.Effect(id) != nil })
	return Item{Effects: f, ID: e.ID}, f.edit(e.ID, 0, func(file *effectfile.File) error {
		file.Effects = append(file.Effects, e)
		for _, ramp := range ramps {
			if !slices.ContainsFunc(file.Ramps, func(r effectfile.Ramp) bool { return r.Name == ramp.Name }) {
				file.Ramps = append(file.Ramps, ramp)
			}
		}
		return nil
	})
}

// fromClip returns an effect that plays one.
func fromClip(clip Item) effectfile.Effect {
	e, _ := effectfile.NewEmitter(clip.Name()) // any clip of a manifest has a valid name
	return effectfile.Effect{ID: clip.ID, Emitters: []effectfile.Emitter{e}}
}

// samplePrefix comes before the categories of the samples that are copied into an atlas folder.
const samplePrefix = "sample_"

// fromSample returns a copy of a sample effect. The clips that it lacks here are copied into the folder.
// Where there is none to write to, another clip stands in for them.
func (x *EffectEditor) fromSample(id string) effectfile.Effect {
	e := *SampleEffects().Clone().Effect(id)
	root := x.ws.Documents[0].Entry.Dir
	var needed []string
	for i, emitter := range e.Emitters {
		switch category, _ := emitter.ClipName(); {
		case x.ws.Documents.clip(emitter.Clip) != nil:
		case x.ws.Documents[0].Entry.Listed():
			e.Emitters[i], _ = emitter.With("clip", samplePrefix+emitter.Clip)
			needed = append(needed, category)
		default:
			standIn := x.ws.Documents.ClipNames()[0]
			e.Emitters[i], _ = emitter.With("clip", standIn)
			if e.Emitters[i].NeedsLife(x.ws.Documents.clip(standIn)) {
				e.Emitters[i], _ = e.Emitters[i].With("life", effectfile.Range{Least: 1, Most: 1})
			}
		}
	}
	if needed != nil {
		x.ws.changeAtlas("Copying the samples' clips", func(ctx context.Context, _ progress) func() {
			err := copySamples(ctx, root, slices.Compact(slices.Sorted(slices.Values(needed))))
			return func() { x.ws.Notice.Failed(err) }
		})
	}
	return e
}

// copySamples leaves alone a category that was copied before.
func copySamples(ctx context.Context, root string, categories []string) error {
	change, err := store.Begin(ctx, root, store.Guard{})
	if err != nil {
		return err
	}
	defer change.Close()
	for _, category := range categories {
		manifest := category + atlasformat.Suffix
		if _, err := change.Read(samplePrefix+manifest, guarded.Manifest); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		images, _ := fs.Glob(samples.FS, path.Join(category, "*"))
		for _, name := range append(images, manifest) {
			data, _ := samples.FS.ReadFile(name)
			if name == manifest {
				data = bytes.Replace(data, []byte(`"`+category+`"`), []byte(`"`+samplePrefix+category+`"`), 1)
			}
			if err := change.Write(samplePrefix+name, data, "is not the sample's"); err != nil {
				return err
			}
		}
	}
	_, err = change.Commit(ctx)
	return err
}

// NewEffect adds one and shows it. It starts from the sample of that id, or for "" from the selected clip.
func (w *Workbench) NewEffect(sample string) {
	if sample == "" {
		w.showEffect(w.Effect.add(w.Selected(), fromClip(w.Selected()), nil))
	} else {
		w.showEffect(w.Effect.add(w.Selected(), w.Effect.fromSample(sample), SampleEffects().Ramps))
	}
}

func (w *Workbench) showEffect(item Item, made bool) {
	if made {
		w.SetFilter("")
		w.Select(item)
		w.View, w.Task, w.Panes.Inspector = Large, NoTask, true
	}
}

func duplicateEffect(w *Workbench) {
	item := w.Selected()
	w.showEffect(w.Effect.add(item, *item.Effect(), nil))
}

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
		id := strings.TrimSpace(answer.Path)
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
		w.Select(Item{Effects: item.Effects, ID: id})
	}}
}
