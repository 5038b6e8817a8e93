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
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// input is all that the stages know. None of them changes it.
type input struct {
	Request
	art   *art.Sequence
	paths []string // of the art, as a record holds them; nil if it came from no file

	manifest string             // the category's file, for messages
	others   neighbours         // the rest of the category
	index    int                // the slice for a new layer
	memory   int64              // of the category's array, before this bake
	old      *atlasformat.Layer // nil for a new layer
	before   provenance.Record  // that of old, or zero
}

// draft is a layer on its way through the stages. Each returns a later one.
type draft struct {
	*input
	asked     recipe.Recipe // only what the request gives
	layer     atlasformat.Layer
	record    provenance.Record
	reel      reel.Reel
	grid      grid.Grid // that of a sheet, or the one asked for; may be zero
	settled   bool      // whether the grid is past questioning by the pixels
	available int       // how many frames the art has, before any option leaves some out
	notices   notices

	sheet, vectors  texel.Image
	png, vectorsPNG []byte
}

// notices says what was found or assumed, and what looks wrong.
type notices []advice.Text

func (n *notices) add(format string, args ...any) {
	*n = append(slices.Clip(*n), advice.Textf(format, args...))
}

// compose runs the stages that come before any drawing.
func compose(ctx context.Context, in *input) (draft, error) {
	d, err := read(ctx, startFromOldLayer(in))
	if err == nil {
		d, err = process(ctx, d)
	}
	if err != nil {
		return draft{}, err
	}
	return layOut(d)
}

// render runs the rest.
func render(ctx context.Context, d draft, progress parallel.Meter) (_ draft, err error) {
	drawn, found := 0.2, 0.2 // the shares of the time
	if d.record.Motion {
		drawn, found = 0.02, 0.9
	}
	d, err = drawSheet(ctx, d, progress.Between(0, drawn))
	if err == nil && d.record.Motion {
		d, err = findMotion(ctx, d, progress.Between(drawn, found))
	}
	if err != nil || d.preview {
		return d, err
	}
	return encode(ctx, d, progress.Between(found, 1))
}

// startFromOldLayer keeps each field and option that the request leaves out.
func startFromOldLayer(in *input) draft {
	d := draft{input: in, asked: in.over(recipe.Shaping{})}
	if in.old != nil {
		d.layer = *in.old
	} else {
		d.layer = atlasformat.Layer{ComponentID: in.ID, LayerIndex: in.index, LoopMode: atlasformat.OneShot}
	}
	d.record = provenance.Record{Paths: in.paths, SHA256: in.art.Hash, Shaping: in.over(in.before.Shaping).Shaping}
	if d.wasStill() {
		d.layer.LoopMode = atlasformat.OneShot // until it is known to be a still again
	}
	if (in.old == nil || d.wasStill()) && d.record.MakeLoop > 0 {
		d.layer.LoopMode = atlasformat.Loop
	}
	d.layer.LoopMode = cmp.Or(d.asked.LoopMode, d.layer.LoopMode)
	d.layer.Direction = cmp.Or(d.asked.Direction, d.layer.Direction, atlasformat.Forward)
	d.record.Playback = d.record.PlaybackOf(&d.layer)
	return d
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
