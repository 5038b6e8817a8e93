package workbench

import (
	"context"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// workspace is what the parts of the workbench share: the open documents, and the means to work in
// the background, to write, to undo, and to ask and tell the user. A part has this and no more. It
// learns of the selection and the view from its arguments, and knows nothing of the other parts.
type workspace struct {
	Platform     Platform
	Chooser      chooser.Func // the system's dialogs; nil if it has none
	Prefs        prefs.Prefs
	Location     string // the PATH that is open; empty for the samples
	Documents    Documents
	EffectsFiles []*EffectsFile
	Dialog       Dialog
	Notice       Notice
	Jobs         Jobs

	place     string // Location as it is remembered
	prefsFile string
	choosing  *Job // the system's dialog
	writes    writeQueue
	history   history

	listOutdated bool
	atlasChanged func() // is called when the files of an open atlas have changed
}

// queue runs work as a job, once the earlier writes to its target have ended.
func (ws *workspace) queue(t target, title string, work work) *write {
	return ws.writes.add(&write{target: t, begin: func() *Job { return ws.Jobs.start(title, work) }})
}

// changeAtlas queues work that rewrites manifests. That is the window's own doing, so
// unsaved edits are not then taken for a conflict with it.
func (ws *workspace) changeAtlas(title string, work work) *write {
	documents := ws.Documents.gridsOnDisk()
	manifests := func() (all []*atlasformat.Manifest) {
		for _, d := range documents {
			m, _ := guarded.ReadManifest(filepath.Join(d.Entry.Dir, d.Entry.Name))
			all = append(all, m)
		}
		return all
	}
	return ws.queue(toAtlases, title, func(ctx context.Context, report progress) func() {
		before := manifests()
		apply := work(ctx, report)
		after := manifests()
		return func() {
			for i, d := range documents {
				if after[i] != nil && sameManifest(d.editedOn, before[i]) {
					d.editedOn = after[i]
				}
			}
			ws.atlasChanged()
			apply()
		}
	})
}
