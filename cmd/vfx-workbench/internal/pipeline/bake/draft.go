package bake

import (
	"cmp"
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// draft is a layer on its way through the stages.
type draft struct {
	Request
	asked recipe.Recipe // only what the request gives

	// These are all that the stages know of the disk.
	art      *art.Sequence
	manifest string             // the category's file, for messages
	others   neighbours         // the rest of the category
	memory   int64              // of the category's array, before this bake
	old      *atlasformat.Layer // nil for a new layer
	before   provenance.Record  // that of old, or zero

	layer     atlasformat.Layer
	record    provenance.Record
	reel      reel.Reel
	grid      grid.Grid // that of a sheet, or the one asked for; may be zero
	settled   bool      // whether the grid is past questioning by the pixels
	available int       // how many frames the art has, before any option leaves some out
	notices   notices

	scaler         resample.Scaler // from the reel's square to a tile
	sheet, vectors texel.Image
	pictures       []picture
}

// notices says what was found or assumed, and what looks wrong.
type notices []advice.Text

func (n *notices) add(format string, args ...any) {
	*n = append(slices.Clip(*n), advice.Textf(format, args...))
}

// runStages makes the layer and its images.
func (d *draft) runStages(ctx context.Context, progress parallel.Meter) error {
	d.applyEdits()
	if err := d.read(ctx); err != nil {
		return err
	}
	if err := d.process(ctx); err != nil {
		return err
	}
	if err := d.layOut(); err != nil {
		return err
	}
	drawn, found := 0.2, 0.2 // the shares of the time
	if d.record.Motion {
		drawn, found = 0.02, 0.9
	}
	err := d.drawSheet(ctx, progress.Between(0, drawn))
	if err == nil && d.record.Motion {
		err = d.findMotion(ctx, progress.Between(drawn, found))
	}
	if err != nil || d.preview {
		return err
	}
	return d.encode(ctx, progress.Between(found, 1))
}

// applyEdits keeps each field and option that the request leaves out.
func (d *draft) applyEdits() {
	d.record.Shaping = d.over(d.before.Shaping).Shaping
	if d.wasStill() {
		d.layer.LoopMode = atlasformat.OneShot // until it is known to be a still again
	}
	if (d.old == nil || d.wasStill()) && d.record.MakeLoop > 0 {
		d.layer.LoopMode = atlasformat.Loop
	}
	d.layer.LoopMode = cmp.Or(d.asked.LoopMode, d.layer.LoopMode)
	d.layer.Direction = cmp.Or(d.asked.Direction, d.layer.Direction, atlasformat.Forward)
	d.record.Playback = d.record.PlaybackOf(&d.layer)
}

// wasStill reports whether the old layer is one frame with no timing.
func (d *draft) wasStill() bool {
	return d.old != nil && d.old.FrameCount == 1 && d.old.LoopMode == atlasformat.Loop && d.old.FPS == 0 && d.old.Durations == nil
}

func (d *draft) sameSource() bool { return d.before.SameSource(d.record) }

func (d *draft) result() *Result {
	return &Result{
		Category: d.Category, Layer: d.layer, Notices: d.notices, SourceFrame: d.reel.Canvas,
		MemoryBefore: d.memory, MemoryAfter: d.others.bytesWith(&d.layer),
	}
}
