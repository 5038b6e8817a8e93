package recipe

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Cut returns the grid that the options describe, with the count of frames to keep.
func (s Shaping) Cut() grid.Grid {
	g := grid.Grid{Frames: s.Frames, Order: s.Order}
	// The options have checked their text. Where that is empty, Set fails and leaves a zero.
	_, _, _, _ = g.Set(s.Grid), g.Size.Set(s.Cell), g.Spacing.Set(s.Spacing), g.Margin.Set(s.Margin)
	return g
}

// SetCut makes the options describe a grid. It leaves the count of frames as it is.
func (s *Shaping) SetCut(g grid.Grid) {
	s.Grid, s.Cell, s.Spacing, s.Margin, s.Order = g.String(), g.Size.String(), g.Spacing.String(), g.Margin.String(), g.Order
}

// CutEdits returns those that ask for a grid. They say nothing of the gaps and the order
// of a plain one, so that a bake may still find those.
func CutEdits(g grid.Grid) setting.Edits {
	var r Recipe
	r.SetCut(g)
	r.Frames = g.Frames
	edits := Options.In(Cutting).Edits(r)
	if g.Even() && g.Order == grid.ByRows {
		return setting.Edits{setting.Grid: edits[setting.Grid], setting.Frames: edits[setting.Frames]}
	}
	return edits
}

// Known returns g, and which of its parts the edits give.
func Known(g grid.Grid, edits setting.Edits) grid.Known {
	return grid.Known{
		Grid: g, HasSpacing: edits.Has(setting.Spacing), HasMargin: edits.Has(setting.Margin),
		HasSize: edits.Has(setting.Cell), HasOrder: edits.Has(setting.Order),
	}
}
