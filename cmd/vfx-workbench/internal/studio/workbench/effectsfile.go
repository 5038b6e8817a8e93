package workbench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
	"github.com/vfxatlas/vfxatlas/loader"
)

// EffectsFile is one that is open. Its files are replaced, and never changed.
type EffectsFile struct {
	Entry catalog.Effects
	// Edited is the last good file with the edits made. It is nil until one has loaded.
	Edited *effectfile.File
	// Err says why the file on disk is not what is shown.
	Err error

	ws         *workspace
	watcher    *Job
	loaded     *effectfile.File // that Edited comes from; empty if there is none on disk yet
	isNew      bool
	differs    bool              // Edited from loaded
	downloaded *effectfile.File  // in a browser, until it has replaced the file
	conflict   *conflictError    // if the file has changed since the edits began
	unmerged   *effectfile.File  // what is on disk, while that does not go with the edits
	formerIDs  map[string]string // of the effects that were renamed here, by their new ones
	linked     map[string]*Linked
}

func sameEffects(a, b *effectfile.File) bool {
	return a == b || a != nil && b != nil && jsondoc.Same(jsondoc.Value(a.Marshal()), jsondoc.Value(b.Marshal()))
}

// openEffects starts to load and to watch a file, or finds it open.
func (ws *workspace) openEffects(entry catalog.Effects) *EffectsFile {
	if f, isOpen := ws.Files().named(entry.Name).(*EffectsFile); isOpen {
		return f
	}
	f := &EffectsFile{Entry: entry, ws: ws, linked: map[string]*Linked{}, formerIDs: map[string]string{}}
	ws.EffectsFiles = append(ws.EffectsFiles, f)
	var poll loader.Option
	if entry.Fixed {
		poll = loader.PollInterval(math.MaxInt64)
	}
	f.watcher = ws.Jobs.watch(func(ctx context.Context, post func(func())) {
		for data, err := range loader.Contents(ctx, entry.Source, entry.Name, poll) {
			var file *effectfile.File
			if err == nil {
				file, err = effectfile.Parse(entry.Name, data)
			}
			post(func() { f.take(file, err) })
		}
	})
	return f
}

func (f *EffectsFile) close() {
	f.watcher.abandon()
	f.ws.history.forget(func(s *step) bool { return s.item.effects == f })
	f.ws.listOutdated = true
}

// take makes what is on disk the file's own, with any edits made again in it.
func (f *EffectsFile) take(onDisk *effectfile.File, err error) {
	if f.isNew && errors.Is(err, loader.ErrUnavailable) {
		return
	}
	f.Err, f.unmerged, f.isNew, f.ws.listOutdated = err, nil, false, true
	if err != nil || sameEffects(onDisk, f.loaded) {
		return
	}
	edited := onDisk
	if sameEffects(onDisk, f.downloaded) {
		edited, f.conflict = f.Edited, nil
		f.ws.Notice.say(f.Entry.Name + " now has the edits that you downloaded.")
	} else if f.differs {
		merged, clashes, err := effectfile.Merge(f.Entry.Name, f.renamed(f.loaded), f.Edited, f.renamed(onDisk))
		if err != nil {
			f.unmerged = onDisk
			f.Err = advice.Errorf("it has changed in a way that does not go with your edits; revert them, or mend the file: %w", err)
			return
		}
		edited, f.conflict = merged, cmp.Or(f.conflict, new(conflictError))
		for _, c := range clashes {
			f.conflict.clashes = append(f.conflict.clashes, fmt.Sprintf("%s is %s on disk, and %s here", c.Path, shown(c.Theirs), shown(c.Mine)))
		}
	}
	f.loaded, f.downloaded = onDisk, nil
	for _, l := range f.linked {
		l.Refit()
	}
	f.put(edited)
	f.ws.atlasChanged()
}

// savedID returns the id that an effect has in the file on disk.
func (f *EffectsFile) savedID(id string) string {
	if former := f.formerIDs[id]; f.loaded.Effect(id) == nil && f.loaded.Effect(former) != nil && f.Edited.Effect(former) == nil {
		return former
	}
	return id
}

// renamed returns a copy of a file in which the effects have the ids that they were given here.
func (f *EffectsFile) renamed(file *effectfile.File) *effectfile.File {
	file = file.Clone()
	for _, e := range f.Edited.Effects {
		if theirs := file.Effect(f.savedID(e.ID)); theirs != nil && file.Effect(e.ID) == nil {
			theirs.ID = e.ID
		}
	}
	return file
}

func shown(v jsondoc.Value) string {
	if v == "" {
		return "gone"
	}
	return fmt.Sprintf("%.60s", strings.Join(strings.Fields(string(v)), " "))
}

func (f *EffectsFile) put(edited *effectfile.File) {
	f.Edited, f.differs, f.ws.listOutdated = edited, !sameEffects(edited, f.loaded), true
	if !f.differs {
		f.conflict = nil
	}
	if f.unmerged != nil {
		f.take(f.unmerged, nil)
	}
}

// Dirty reports whether it has changes that are in no file.
func (f *EffectsFile) Dirty() bool { return f.differs && f.downloaded != f.Edited }

// Unsaved is like Dirty, but also counts edits that are only in a download.
func (f *EffectsFile) Unsaved() bool { return f.differs }

// Savable reports whether there is a place to save it to.
func (f *EffectsFile) Savable() bool { return f.unsavable() == nil }

func (f *EffectsFile) unsavable() error {
	if f.Entry.Dir == "" && f.ws.Platform.hasDisk() {
		return fmt.Errorf("%s is not on disk, so edits to it are only a preview; open an atlas folder to save them", f.name())
	}
	return nil
}

func (f *EffectsFile) entry() catalog.Entry { return catalog.Entry(f.Entry) }

func (f *EffectsFile) name() string { return f.Entry.Name }

func (f *EffectsFile) discard() {
	f.ws.history.forget(func(s *step) bool { return s.item.effects == f })
	f.downloaded = nil
	f.put(f.loaded)
}

func (f *EffectsFile) merged(onDisk []byte, err error, agreed bool) ([]byte, error) {
	switch {
	case err == nil:
		f.take(effectfile.Parse(f.name(), onDisk))
	case errors.Is(err, fs.ErrNotExist):
		f.Err = nil // to write it anew loses nothing
	default:
		f.Err = err
	}
	if f.Err != nil {
		return nil, mendFirst(f.Err)
	}
	if f.conflict != nil && !agreed {
		return nil, *f.conflict
	}
	return f.Edited.Marshal(), nil
}

func (f *EffectsFile) adopt([]byte) {
	f.loaded, f.isNew = f.Edited, false
	f.put(f.Edited)
	f.ws.atlasChanged()
}

func (f *EffectsFile) await([]byte) { f.downloaded, f.conflict = f.Edited, nil }

// effectsEdit is a step of undo. It is taken back by a merge, so that what was reloaded since stays.
type effectsEdit struct {
	before, after *effectfile.File
	gesture       int
}

func (e *effectsEdit) undo(item itemKey) { item.effects.replay(e.after, e.before) }
func (e *effectsEdit) redo(item itemKey) { item.effects.replay(e.before, e.after) }

func (f *EffectsFile) replay(from, to *effectfile.File) {
	var err error
	if f.Edited != from {
		to, _, err = effectfile.Merge(f.name(), from, to, f.Edited)
	}
	if !f.ws.Notice.Failed(err) {
		f.put(to)
	}
}

// edit makes a change to a copy of the file, as a step of undo for an effect. Those of one drag, whose gesture is not 0, are one step.
func (f *EffectsFile) edit(id string, gesture int, change func(*effectfile.File) error) (ok bool) {
	next := f.Edited.Clone()
	if f.ws.Notice.Failed(change(next)) {
		return false
	}
	data := next.Marshal()
	if bytes.Equal(data, f.Edited.Marshal()) {
		return true
	}
	next, err := effectfile.Parse(f.name(), data)
	if f.ws.Notice.Failed(err) {
		return false
	}
	if last := f.ws.history.toUndo(nil); last != nil && gesture != 0 {
		if e, isEdit := last.change.(*effectsEdit); isEdit && e.gesture == gesture && e.after == f.Edited {
			e.after = next
			f.put(next)
			return true
		}
	}
	f.ws.history.do(&step{change: &effectsEdit{f.Edited, next, gesture}, item: itemKey{effects: f, id: id}})
	return true
}
