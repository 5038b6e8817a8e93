package recipe

import (
	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Option is a row of [Options].
type Option = setting.Option[Recipe]

// The groups of options. Every command that reads a bare image takes those of Cutting.
const (
	Cutting  setting.Group = "Cut"
	Steps    setting.Group = "Steps"
	Settings setting.Group = "Settings"
)

var limits = atlasformat.Limits{}.WithDefaults()

// Options is every option of a bake.
var Options = setting.Table[Recipe]{{
	Name: setting.Grid, Usage: "cut a sheet into `CxR` columns and rows",
	Group: Cutting, Label: "Grid", Tip: "Columns and rows, such as 6x5",
	Field: func(r *Recipe) setting.Value { return spelled[grid.Grid](&r.Grid, "auto") },
}, {
	Name: setting.Frames, Usage: "keep only the first `N` frames, or \"all\"",
	Group: Cutting, Label: "Frames", Tip: "Keep only this many of the first frames",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Frames, "all", parseFrames) },
}, {
	Name: setting.Cell, Usage: "a cell's size as `WxH`, for a sheet that is padded out, or \"auto\"",
	Group: Cutting, Label: "Cell", Tip: "A cell's size, such as 64x48, for a sheet that is padded out",
	Field: func(r *Recipe) setting.Value { return spelled[grid.Size](&r.Cell, "auto") },
}, {
	Name: setting.Spacing, Usage: "the pixels between cells, as `N` or X,Y",
	Group: Cutting, Label: "Spacing", Tip: "Pixels between cells, such as 4, or 4,2 for across and down",
	Field: func(r *Recipe) setting.Value { return spelled[grid.Gap](&r.Spacing, "0") },
}, {
	Name: setting.Margin, Usage: "the pixels around all the cells, as `N` or X,Y",
	Group: Cutting, Label: "Margin", Tip: "Pixels around all the cells",
	Field: func(r *Recipe) setting.Value { return spelled[grid.Gap](&r.Margin, "0") },
}, {
	Name: setting.Order, Usage: "the `WAY` that frames run through the grid: rows, columns or rows-up",
	Group: Cutting, Label: "Order", Tip: "The way that frames run through the grid",
	Field: func(r *Recipe) setting.Value { return setting.Choice(&r.Order, "rows", grid.ByColumns, grid.RowsUp) },
}, {
	Name: setting.Range, Usage: "keep frames `A-B`, counted from 0 and both included, or \"all\"",
	Group: Steps, Label: "Range", Tip: "The first and last frame to keep, counted from 0, such as 10-73",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Range, "all", reel.ParseRange) },
}, {
	Name: setting.BlackToAlpha, Usage: "make the black behind the art transparent",
	Group: Steps, Label: "Black to alpha", Tip: "Make art on black transparent, so that it can blend as alpha",
	Field: func(r *Recipe) setting.Value { return setting.Switch(&r.BlackToAlpha) },
}, {
	Name: setting.MakeLoop, Usage: "blend the last `N` frames into the first, so that the clip has no seam; 0 is off",
	Group: Steps, Label: "Make loop", Tip: "Blend this many of the last frames into the first, so that a loop has no seam",
	Field: func(r *Recipe) setting.Value { return amount(&r.MakeLoop, limits.Frames) },
}, {
	Name: setting.Resample, Usage: "keep `N` frames, evenly spread, at the same speed; 0 is off",
	Group: Steps, Label: "Resample", Tip: "Keep this many frames, evenly spread. The effect keeps its speed.",
	Field: func(r *Recipe) setting.Value { return amount(&r.Resample, limits.Frames) },
}, {
	Name: setting.FadeIn, Usage: "fade in over the first `N` frames of the result; 0 is off",
	Group: Steps, Label: "Fade in", Tip: "Fade in over this many of the first frames",
	Field: func(r *Recipe) setting.Value { return amount(&r.FadeIn, limits.Frames) },
}, {
	Name: setting.FadeOut, Usage: "fade out over the last `N` frames of the result; 0 is off",
	Group: Steps, Label: "Fade out", Tip: "Fade out over this many of the last frames, so that the effect does not vanish at once",
	Field: func(r *Recipe) setting.Value { return amount(&r.FadeOut, limits.Frames) },
}, {
	Name: setting.FadeEdges, Usage: "fade to nothing over the outer `PX` pixels; 0 is off",
	Group: Steps, Label: "Fade edges", Tip: "Fade to nothing over this many of the outer pixels",
	Field: func(r *Recipe) setting.Value { return amount(&r.FadeEdges, limits.ImageSide) },
}, {
	Name: setting.Crop, Usage: "cut the frames to the bounds that they share",
	Group: Steps, Label: "Crop", Tip: "Cut the frames to the bounds that they share",
	Field: func(r *Recipe) setting.Value { return setting.Switch(&r.Crop) },
}, {
	Name: setting.Tile, Usage: "resize frames to `PX` a side, or \"source\"",
	Group: Steps, Label: "Tile", Tip: "Resize the frames to this many pixels a side",
	Field: func(r *Recipe) setting.Value { return setting.Count(&r.Tile, "source", limits.ImageSide) },
}, {
	Name: setting.Motion, Usage: "add motion vectors, for smooth slow motion; with --resample they are fitted to the dropped frames",
	Group: Steps, Label: "Motion", Tip: "Store motion vectors, for slow motion without ghosts",
	Field: func(r *Recipe) setting.Value { return setting.Switch(&r.Motion) },
}, {
	Name: setting.Exposure, Usage: "double the light `STOPS` times, or halve it if that is below 0; 0 is off",
	Group: Steps, Label: "Exposure", Tip: "Stops of light to add, or to take away, such as -1.5",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Exposure, "0", parseExposure) },
}, {
	Name: setting.Peak, Usage: "keep light up to `P` times white; 1 clips it, and \"auto\" goes by linear art",
	Group: Steps, Label: "Peak", Tip: "How many times brighter than white the clip can get. 1 clips, and auto goes by linear art.",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Peak, "auto", parsePeak) },
}, {
	Name: setting.Layer, Usage: "bake the EXR's layer or part, or the folder's sequence, that has this `NAME`; or \"auto\"",
	Label: "Layer", Tip: "The pass to bake: a layer or part of an EXR, or one of the folder's sequences",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Layer, "auto", parseLayer) },
}, {
	Name: setting.Smallest, Usage: "compress a few percent better, in several times as long",
	Field: func(r *Recipe) setting.Value { return setting.Switch(&r.Smallest) },
}, {
	Name: setting.FPS, Usage: "the source plays `F` frames a second, in place of any timing in the art",
	Group: Settings, Label: "Rate", Tip: "Frames per second of the source, before any are dropped",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.FPS, "own", parseRate) },
}, {
	Name: setting.Loop, Usage: "`MODE` is oneshot, loop or parameterized",
	Group: Settings, Label: "Loop", Tip: "Play once, repeat, or follow a parameter from 0 to 1",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.LoopMode, "", atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized)
	},
}, {
	Name: setting.Direction, Usage: "`ORDER` is forward, reverse or pingpong",
	Group: Settings, Label: "Direction", Tip: "The order in which the frames play",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.Direction, "", atlasformat.Forward, atlasformat.Reverse, atlasformat.PingPong)
	},
}, {
	Name: setting.Blend, Usage: "`MODE` is alpha or additive",
	Group: Settings, Label: "Blend", Tip: "Cover what lies behind, or add light to it",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.Blend, "", atlasformat.BlendAlpha, atlasformat.BlendAdditive)
	},
}, {
	Name: setting.Filter, Usage: "`MODE` is linear, or nearest for pixel art",
	Group: Settings, Label: "Filter", Tip: "Smooth, or crisp for pixel art",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.Filter, "", atlasformat.FilterLinear, atlasformat.FilterNearest)
	},
}, {
	Name: setting.Alpha, Usage: "what the art holds: `MODE` is straight or premultiplied",
	Group: Settings, Label: "Alpha", Tip: "Whether the image's colour is already multiplied by its alpha",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.Alpha, "", atlasformat.Straight, atlasformat.Premultiplied)
	},
}, {
	Name: setting.SourceSpace, Usage: "`SPACE` is linear or srgb; auto takes EXR for linear, and all else for sRGB",
	Group: Settings, Label: "Space", Tip: "What the art's numbers stand for. Auto takes EXR for linear light, and all else for sRGB.",
	Field: func(r *Recipe) setting.Value {
		return setting.Choice(&r.SourceSpace, "auto", imagefile.SRGB, imagefile.Linear)
	},
}, {
	Name: setting.Pivot, Usage: "the pivot as `X,Y` in pixels of a source frame",
	Group: Settings, Label: "Pivot", Tip: "Pixels from the top left of a source frame. In the Clip view it can be dragged.",
	Field: func(r *Recipe) setting.Value { return setting.Parsed(&r.Pivot, "centre", parsePivot) },
}}
