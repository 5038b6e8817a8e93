// Package sprite is what both renderers work out alike: how a canvas is drawn out along a line, and
// the numbers that their shaders are given.
package sprite

import (
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// ErodedEdge is how much thickness lies between what Erode has eaten and what it leaves whole. A
// narrower edge would magnify the ways in which devices round their filtering.
const ErodedEdge = 0.4

// Extent returns where a canvas starts and how long it is along a line, from its pivot. One pixel
// across the canvas leads so far along the line, and so does one down it.
func Extent(clip *atlasformat.Clip, across, down float64) (start, length float64) {
	x, y := across*float64(clip.Width), down*float64(clip.Height)
	return min(x, 0) + min(y, 0) - across*clip.Pivot.X - down*clip.Pivot.Y, math.Abs(x) + math.Abs(y)
}

// QuarterTurns returns the number of them that is nearest to an angle, from 0 to 3.
func QuarterTurns(radians float64) int { return int(math.Mod(math.Round(radians/(math.Pi/2)), 4)) & 3 }

// ParamAt returns the parameter at which a clip steps to the frame that [sampler.AtProgress] gives. It reaches 1,
// so that a cross-fade ends on the last frame too.
func ParamAt(clip *atlasformat.Clip, progress float64) float64 {
	if progress > 0 && len(clip.Ends) != len(clip.Frames) || progress >= 1 {
		return min(progress, 1)
	}
	sample := sampler.AtProgress(clip, progress)
	return (float64(sample.Frame) + float64(sample.Mix)) / float64(len(clip.Frames))
}

// ErosionSteps is how finely Erode is taken, which is all that a vertex of Ebitengine's has room for.
const ErosionSteps = 511

// Erosion holds a sprite's Erode from 0 to 1, and rounds it to a step.
func Erosion(erode float32) int { return int(min(max(erode, 0), 1)*ErosionSteps + 0.5) }
