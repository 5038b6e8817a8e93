package workbench

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// baked is a layer as it was baked, or would be.
type baked struct {
	atlasformat.Layer
	provenance.Record
	source image.Point // the size of a source frame; zero if that is not known
}

// optionOf gives the option that stands for a setting while the Bake panel is open.
var optionOf = map[*Setting]setting.Name{
	LoopMode: setting.Loop, Direction: setting.Direction, Blend: setting.Blend,
	Filter: setting.Filter, Alpha: setting.Alpha, pivot: setting.Pivot,
}

// Option returns the one that stands for the setting in the Bake panel.
func (s *Setting) Option() setting.Name { return optionOf[s] }

// recipe returns the options that give the layer, rounded for people to read.
func (b baked) recipe() recipe.Recipe {
	tuning := recipe.Tuning{FPS: thousandths(Rate(&b.Layer)), LoopMode: b.LoopMode, Direction: b.Direction, Blend: b.Blend, Filter: b.Filter, Alpha: b.Alpha}
	if b.Stride > 0 {
		tuning.FPS = thousandths(b.Record.FPS)
	}
	if box := b.Record.Canvas; b.source.X > 0 && box[2] > 0 {
		scale := float64(b.source.X) / box[2]
		tuning.Pivot = roundedPivot((b.Pivot.X-box[0])*scale, (b.Pivot.Y-box[1])*scale)
	}
	return recipe.Recipe{Shaping: b.Shaping, Tuning: tuning}
}

func (b baked) withPivot(p atlasformat.Point) baked {
	b.Pivot = p
	return b
}

func roundedPivot(x, y float64) *recipe.Pivot {
	return &recipe.Pivot{X: thousandths(x), Y: thousandths(y)}
}
