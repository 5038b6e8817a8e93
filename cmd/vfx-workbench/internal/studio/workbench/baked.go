package workbench

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
)

// baked is a layer as it was baked, or would be.
type baked struct {
	atlasformat.Layer
	provenance.Record
	source image.Point // the size of a source frame; zero if that is not known
}

// recipe returns the options that give the layer, rounded for people to read.
func (b baked) recipe() recipe.Recipe {
	tuning := recipe.Tuning{FPS: thousandths(b.Layer.FPS), LoopMode: b.LoopMode, Direction: b.Direction, Blend: b.Blend, Filter: b.Filter, Alpha: b.Alpha}
	if len(b.Durations) > 0 { // holds lengthen a clip, and leave its rate
		tuning.FPS = thousandths(1000 / Beat(&b.Layer))
	}
	if b.Stride > 0 {
		tuning.FPS = thousandths(b.Record.FPS)
	}
	if box := b.Record.Canvas; b.source.X > 0 && box[2] > 0 {
		scale := float64(b.source.X) / box[2]
		tuning.Pivot = roundedPivot((b.Pivot.X-box[0])*scale, (b.Pivot.Y-box[1])*scale)
	}
	return recipe.Recipe{Shaping: b.Shaping, Tuning: tuning}
}

func roundedPivot(x, y float64) *recipe.Pivot {
	return &recipe.Pivot{X: thousandths(x), Y: thousandths(y)}
}
