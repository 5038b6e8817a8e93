// Package setting names what people can set on the pipeline, and has the tables that flags and
// controls are made from. A message takes a name as an argument, and each front end words
// it as its own flag or control.
package setting

import "github.com/vfxatlas/vfxatlas/internal/advice"

// Name is a setting's plain name.
type Name string

// Cutting art into frames.
const (
	Grid    Name = "grid"
	Frames  Name = "frames"
	Cell    Name = "cell"
	Spacing Name = "spacing"
	Margin  Name = "margin"
	Order   Name = "order"
)

// Turning a file's numbers into sRGB.
const (
	SourceSpace Name = "source-space"
	Exposure    Name = "exposure"
	Peak        Name = "peak"
	Layer       Name = "layer"
)

// The frame steps.
const (
	Range        Name = "range"
	BlackToAlpha Name = "black-to-alpha"
	MakeLoop     Name = "make-loop"
	Resample     Name = "resample"
	FadeIn       Name = "fade-in"
	FadeOut      Name = "fade-out"
	FadeEdges    Name = "fade-edges"
	Motion       Name = "motion"
)

// Baking.
const (
	Tile      Name = "tile"
	Crop      Name = "crop"
	Blend     Name = "blend"
	Alpha     Name = "alpha"
	Filter    Name = "filter"
	Pivot     Name = "pivot"
	Loop      Name = "loop"
	Direction Name = "direction"
	FPS       Name = "fps"
	Smallest  Name = "smallest"
	All       Name = "all"
	Force     Name = "force"
	Remove    Name = "remove"
)

// Compacting and packing.
const (
	Output       Name = "output"
	MaxSize      Name = "max-size"
	MipLevels    Name = "mip-levels"
	Codec        Name = "codec"
	Linear       Name = "linear"
	Scale        Name = "scale"
	Quality      Name = "quality"
	Budget       Name = "budget"
	Keep         Name = "keep"
	Format       Name = "format"
	File         Name = "file"
	TrimMargin   Name = "trim-margin"
	Extrude      Name = "extrude"
	MaxFileBytes Name = "max-file-bytes"
)

// Parts of remedies that name a command or a field of the manifest, for which a window has controls.
const (
	Baking           advice.Phrase = "bake" // goes before a setting and its value
	Rebuild          advice.Phrase = "rebuild it with bake"
	SetAdditive      advice.Phrase = `set "blend": "additive"`
	SetStraight      advice.Phrase = `set "alpha": "straight"`
	SetPremultiplied advice.Phrase = `set "alpha": "premultiplied"`
	BakeAfresh       advice.Phrase = "--force bakes it afresh"
	OwnQuality       advice.Phrase = `"ship": {"quality": DB}`
	Durations        advice.Phrase = `"durations"`
)
