package workbench

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// Words names the window's controls in the remedies of messages. A setting that
// has no control is named by its flag.
var Words = wording.Vocabulary{
	Prefix: "--",
	Settings: map[setting.Name]string{
		setting.Tile: "Tile", setting.Grid: "Grid", setting.Frames: "Frames", setting.Filter: "Filter",
		setting.Cell: "Cell", setting.Spacing: "Spacing", setting.Margin: "Margin", setting.Order: "Order",
	},
}

// commandWords is for the checker's findings, whose remedies are command lines.
var commandWords = wording.Vocabulary{Prefix: "--"}
