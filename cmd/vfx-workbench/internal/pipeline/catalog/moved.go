package catalog

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"

// Clip is [frame.Clip]. The names in this file go once their callers use package frame.
type Clip = frame.Clip

// These are in package frame.
var (
	Clips    = frame.Clips
	LayerOf  = frame.LayerOf
	Images   = frame.Images
	IsLinear = frame.IsLinear
	ScaleOf  = frame.ScaleOf
)
