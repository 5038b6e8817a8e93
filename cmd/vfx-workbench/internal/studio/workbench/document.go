package workbench

import (
	"context"
	"errors"
	"maps"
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

	loaded     *loader.Atlas
	base       *atlasformat.Manifest // the loaded one, or one made up for other formats
	edited     *atlasformat.Manifest
	edits      map[editKey]any
	editedOn   *atlasformat.Manifest // the loaded manifest when the first edit was made
	editedFrom map[editKey]any       // the file's value when each edit was made
	prepared   *loader.Atlas         // nil when the pixels must be prepared again
	saves      int
	stop       context.CancelFunc // ends the watching
	download   *download
	gridTyped  bool
	builds     int
	loads      int // counts the times that its files were read

	previous   map[string]*loader.Atlas // by id, each clip before its image last changed
	previousAt map[string]int           // the load that changed it
	checking
	sourceWatch
}

// Bare reports whether the document is an image that the user cuts into frames.
func (d *Document) Bare() bool { return d != nil && d.loaded != nil && catalog.IsBare(d.loaded) }

// Dirty reports whether the document has changes that are in no file.
func (d *Document) Dirty() bool {
	if d.download != nil && !d.download.stale {
		return !maps.Equal(d.edits, d.download.edits)
	}
	return len(d.edits) > 0
}

// Unsaved is like Dirty, but also counts edits that are only in a download.
func (d *Document) Unsaved() bool { return d.Dirty() || d.download != nil && len(d.edits) > 0 }

// Savable reports whether there is a manifest to save a document's edits to.
func (w *Workbench) Savable(d *Document) bool {
	return (d.Entry.Dir != "" || w.Platform.Download != nil) && d.Entry.IsManifest() && d.loaded != nil && d.loaded.Manifest != nil
}

// Busy reports whether the picture is about to change.
func (d *Document) Busy() bool { return d.Loading || d.Atlas != nil && d.prepared == nil }

// SetGrid cuts the selected bare image another way.
func (w *Workbench) SetGrid(g grid.Grid) {
	d := w.Selected().Document
	if !d.Bare() {
		return
	}
	if _, err := catalog.Cut(d.loaded, g); err != nil {
		w.Complain(err)
		return
	}
	d.Entry.Grid, d.gridTyped, d.prepared, d.Err = g, true, nil, nil
	w.Look.Camera = Camera{}
	w.rebuild(d)
}

// rebuild makes Atlas, Shown and the list anew from what was loaded and edited.
func (w *Workbench) rebuild(d *Document) {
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
	d.builds++
	w.check(d)
	w.list()
	if d.prepared != nil {
		shown := atlas
		shown.Layers = d.prepared.Layers
		d.Shown = &shown
		return
	}
	build := d.builds
	w.background(func() func() {
		prepared, err := atlas.Prepare(Preparation)
		return func() {
			if build == d.builds && err != nil {
				d.Err, d.prepared = errors.Join(d.Err, err), &atlas
			} else if build == d.builds {
				d.Shown, d.prepared = prepared, prepared
			}
		}
	})
}
