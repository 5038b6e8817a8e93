package workbench

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/loader"
)

// load is one reading of a document's files.
type load struct {
	loader.Update
	time time.Duration
	grid *grid.Finding // for a bare image that was given none
}

// watch loads the document, and again whenever its files change. It gives each load to receive.
func (d *Document) watch(receive func(*Document, load)) *Job {
	entry, started := d.Entry, time.Now()
	return d.ws.Jobs.watch(func(ctx context.Context, post func(func())) {
		progress := loader.Progress(func(done, total int) {
			at := time.Now()
			post(func() {
				if done == 0 && !d.Loading {
					started = at
				}
				d.Loading, d.Done, d.Total = true, done, total
			})
		})
		var last *loader.Atlas
		for update := range entry.Watch(ctx, loader.Partial(), progress) {
			at, next := time.Now(), load{Update: update}
			if update.Err == nil {
				shareImages(update.Atlas, last)
				last = update.Atlas
				if entry.Grid == (grid.Grid{}) && catalog.IsBare(last) {
					next.grid = new(catalog.FindGrid(last))
				}
			}
			post(func() {
				d.Loading, next.time = false, at.Sub(started)
				if d.holds(next.Atlas) { // a save of the window's own has come back
					d.watched.Store(next.Atlas.Manifest)
				} else {
					receive(d, next)
				}
			})
		}
	})
}

// shareImages has an atlas use the pixels of an earlier one wherever they are equal. One copy
// is then kept, and [sameImage] need not read them.
func shareImages(atlas, earlier *loader.Atlas) {
	if atlas == nil || earlier == nil {
		return
	}
	pixels := map[string][]byte{}
	for _, l := range earlier.Layers {
		pixels[l.File] = l.Pixels
	}
	for i, l := range atlas.Layers {
		if bytes.Equal(l.Pixels, pixels[l.File]) {
			atlas.Layers[i].Pixels = pixels[l.File]
		}
	}
	shareImages(atlas.Motion, earlier.Motion)
}

func sameImage(a, b loader.Layer) bool {
	return len(a.Pixels) == len(b.Pixels) && (len(a.Pixels) == 0 || &a.Pixels[0] == &b.Pixels[0])
}

// holds reports whether the document is whole, and has this very manifest and these images already.
func (d *Document) holds(atlas *loader.Atlas) bool {
	whole := func(a *loader.Atlas) bool { return a != nil && a.Manifest != nil && len(a.Failed) == 0 }
	own := d.loaded
	if d.Err != nil || d.download != nil || !whole(own) || !whole(atlas) || !sameManifest(own.Manifest, atlas.Manifest) {
		return false
	}
	return slices.EqualFunc(own.Layers, atlas.Layers, sameImage) &&
		(own.Motion == nil || slices.EqualFunc(own.Motion.Layers, atlas.Motion.Layers, sameImage))
}

// offerGrid cuts a bare image by a grid that is certain. With advise, it says what to do about one that is not.
func (d *Document) offerGrid(found grid.Finding, advise bool) {
	switch notice, text := &d.ws.Notice, Words.Text(found.Grid.Describe()); {
	case found.Sure && found.Grid != d.Entry.Grid:
		d.Entry.Grid = found.Grid
		notice.say(fmt.Sprintf("Found %s. Press G to type another.", text))
	case advise && found.Grid.Cols > 0:
		notice.say(fmt.Sprintf("No grid was found for certain. The best guess is %s. Press G to type it.", text))
	case advise:
		notice.say("No grid was found. If this is a sheet, press G and type it.")
	}
}

// take makes a load the document's own. After an error, the last good atlas stays.
func (d *Document) take(next load) {
	d.Err = next.Err
	d.ws.atlasChanged()
	if next.Err != nil {
		d.relist() // to mark the clip whose image broke
		return
	}
	before := d.Atlas
	d.noticeDownload(next.Atlas.Manifest)
	d.carryEdits(next.Atlas.Manifest)
	d.loaded, d.LoadTime = next.Atlas, next.time
	d.watched.Store(next.Atlas.Manifest)
	d.prepared.reset()
	d.rebuild()
	if before != nil {
		d.keepPrevious(before)
	}
}

// keepPrevious holds on to each clip as it was, if a reload has changed its images.
func (d *Document) keepPrevious(before *loader.Atlas) {
	for i := range before.Clips {
		was := &before.Clips[i]
		is, stays := d.Atlas.Clip(was.ID)
		for n := 0; stays && n < min(len(was.Frames), len(is.Frames)); n++ {
			if !sameImage(*frame.LayerOf(before, was.Frames[n]), *frame.LayerOf(d.Atlas, is.Frames[n])) || hasVectors(was) != hasVectors(is) {
				d.previous[was.ID] = alone(before, was.ID)
				break
			}
		}
	}
}
