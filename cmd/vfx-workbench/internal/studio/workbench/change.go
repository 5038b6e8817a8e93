package workbench

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

// changeAtlas starts a job that rewrites manifests. That is the window's own doing, so
// unsaved edits are not then taken for a conflict with it.
func (w *Workbench) changeAtlas(title string, work func(context.Context, progress) (apply func())) *Job {
	type basis struct {
		document      *Document
		before, after *atlasformat.Manifest
	}
	var open []basis
	for _, d := range w.Documents {
		if d.gridOnDisk() && d.Dirty() {
			open = append(open, basis{document: d, before: d.editedOn})
		} else if d.gridOnDisk() { // it may be edited meanwhile
			open = append(open, basis{document: d, before: d.loaded.Manifest})
		}
	}
	onDisk := func(b basis) *atlasformat.Manifest {
		m, _ := guarded.ReadManifest(filepath.Join(b.document.Entry.Dir, b.document.Entry.Name))
		return m
	}
	w.changes++
	return w.start(w.life, title, func(ctx context.Context, report progress) func() {
		open = slices.DeleteFunc(open, func(b basis) bool { return !sameManifest(onDisk(b), b.before) })
		apply := work(ctx, report)
		for i, b := range open {
			open[i].after = onDisk(b)
		}
		return func() {
			for _, b := range open {
				if b.after != nil && b.document.editedOn == b.before {
					b.document.editedOn = b.after
				}
			}
			w.changes--
			w.rewrites++
			apply()
		}
	})
}

// postponeSave reports whether a job of the window's holds an atlas's lock. If so, the save
// follows as soon as none does.
func (w *Workbench) postponeSave(next func()) bool {
	if w.changes > 0 {
		w.postponed = next
		w.say("Your edits will be saved when the work under way is done.")
	}
	return w.changes > 0
}

func (w *Workbench) resumeSave() {
	if next := w.postponed; next != nil && w.changes == 0 {
		w.postponed = nil
		w.saveDirty(next)
	}
}

// report says what was done to an atlas, what that did to its memory, and any notices.
func (w *Workbench) report(done string, result *bake.Result) {
	if result.MemoryBefore != result.MemoryAfter && result.MemoryBefore > 0 {
		done += " " + memoryChange(result.Category, result.MemoryBefore, result.MemoryAfter)
	}
	for _, notice := range Words.Texts(result.Notices) {
		done += "\n" + Sentence(notice) + "."
	}
	w.say(done)
}

// await selects a clip that was just written, as soon as it is listed.
func (w *Workbench) await(result *bake.Result) {
	w.awaited = result.Category + "/" + result.Layer.ComponentID
	w.list()
}
