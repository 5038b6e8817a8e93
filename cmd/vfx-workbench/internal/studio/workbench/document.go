package workbench

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Preparation is what [Document.Shown] is prepared for.
var Preparation = loader.Preparation{Mipmaps: true}

// Document is one open atlas.
type Document struct {
	Entry catalog.Entry
	// Atlas is the last good atlas with the edits applied and the file's own
	// pixels. Shown is the same made ready to draw, and may lag a moment behind.
	// Both are nil until one has loaded, and are replaced, never changed.
	Atlas, Shown *loader.Atlas
	// Err says why the files on disk are not what is shown.
	Err error
	// Findings is what the checker last said of Atlas.
	Findings []check.Finding

	Loading     bool
	Done, Total int // images, while loading
	LoadTime    time.Duration

	ws        *workspace
	watchers  []*Job
	loaded    *loader.Atlas
	prepared  Computed[*loader.Atlas, *loader.Atlas] // is reset when the pixels change
	listed    []Item                                 // nil when they must be listed again
	gridTyped bool
	previous  map[string]*loader.Atlas // by id, each clip before its image last changed

	base       *atlasformat.Manifest // the loaded one, or one made up for other formats
	edited     *atlasformat.Manifest
	edits      map[editKey]any
	editedOn   *atlasformat.Manifest // the loaded manifest when the first edit was made
	editedFrom map[editKey]any       // the file's value when each edit was made
	download   *download

	checked     Computed[*loader.Atlas, []check.Finding]
	wholeChecks int // the times that every rule was run on every clip
	sourceWatch
}

// openDocument starts to load and to watch an atlas, and gives each load to receive.
func openDocument(ws *workspace, entry catalog.Entry, receive func(*Document, load)) *Document {
	d := &Document{
		Entry: entry, Loading: true, ws: ws,
		edits: map[editKey]any{}, editedFrom: map[editKey]any{}, previous: map[string]*loader.Atlas{},
	}
	d.watchers = []*Job{d.watch(receive)}
	if d.manifestOnDisk() {
		d.watchers = append(d.watchers, d.watchSources())
	}
	return d
}

func (d *Document) close() {
	for _, job := range d.watchers {
		job.abandon()
	}
	d.prepared.reset()
	d.checked.reset()
	d.forgetSteps()
	d.relist()
	d.ws.atlasChanged()
}

func (d *Document) manifestOnDisk() bool { return d.Entry.Dir != "" && d.Entry.IsManifest() }

// gridOnDisk reports whether the document is an atlas that can be baked into.
func (d *Document) gridOnDisk() bool {
	return d != nil && d.manifestOnDisk() && d.base != nil && d.base.Format == atlasformat.Grid
}

// Bare reports whether the document is an image that the user cuts into frames.
func (d *Document) Bare() bool { return d != nil && d.loaded != nil && catalog.IsBare(d.loaded) }

// Dirty reports whether the document has changes that are in no file.
func (d *Document) Dirty() bool {
	if d.download != nil && !d.download.stale {
		return !maps.EqualFunc(d.edits, d.download.edits, sameValue)
	}
	return len(d.edits) > 0
}

// Unsaved is like Dirty, but also counts edits that are only in a download.
func (d *Document) Unsaved() bool { return d.Dirty() || d.download != nil && len(d.edits) > 0 }

// Busy reports whether the picture is about to change.
func (d *Document) Busy() bool { return d.Loading || d.prepared.Running() }

// cut cuts a bare image another way.
func (d *Document) cut(g grid.Grid) {
	d.Entry.Grid, d.gridTyped = g, true
	d.prepared.reset()
	d.rebuild()
}

// rebuild makes Atlas, Shown and the list anew from what was loaded and edited.
func (d *Document) rebuild() {
	cut, err := catalog.Cut(d.loaded, d.Entry.Grid)
	if err != nil {
		cut, d.Err = d.loaded, err
	}
	d.base = layersOf(cut)
	d.edited = applyEdits(d.base, d.edits)
	atlas := *cut
	atlas.Clips = nil
	whole := make(map[string]bool, len(cut.Clips))
	for _, clip := range cut.Clips {
		whole[clip.ID] = true
	}
	for _, clip := range d.edited.Clips() {
		if whole[clip.ID] {
			atlas.Clips = append(atlas.Clips, clip)
		}
	}
	d.Atlas = &atlas
	d.check()
	d.relist()
	if prepared := d.prepared.Value; prepared != nil {
		shown := atlas
		shown.Layers = prepared.Layers
		d.Shown = &shown
		return
	}
	d.prepared.start(&d.ws.Jobs, "", &atlas, func(context.Context, progress) (*loader.Atlas, error) {
		return atlas.Prepare(Preparation)
	}, func() {
		d.Shown, d.Err = cmp.Or(d.prepared.Value, d.Shown), cmp.Or(d.Err, d.prepared.Err)
	})
}

// Documents is the atlases that are open.
type Documents []*Document

// IsArt reports whether what is open is source art that can be added to an atlas.
func (ds Documents) IsArt() (isArt bool) {
	if len(ds) == 1 {
		_, isArt = ds[0].Entry.Art()
	}
	return isArt
}

// gridsOnDisk returns those that can be baked into.
func (ds Documents) gridsOnDisk() Documents {
	return slices.DeleteFunc(slices.Clone(ds), func(d *Document) bool { return !d.gridOnDisk() })
}

// Categories lists the atlases that a clip can be moved to.
func (ds Documents) Categories() (names []string) {
	for _, d := range ds.gridsOnDisk() {
		names = append(names, d.Entry.Category())
	}
	return names
}

func (ds Documents) entries() (entries []catalog.Entry) {
	for _, d := range ds {
		entries = append(entries, d.Entry)
	}
	return entries
}
