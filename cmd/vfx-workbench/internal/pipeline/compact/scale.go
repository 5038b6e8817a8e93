package compact

import (
	"image"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
)

// scale is how a clip is stored.
type scale struct {
	texels image.Point // the canvas
	// For enlarged pixel art: the side of its pixels, and where the first starts.
	pixel  int
	origin image.Point
}

// scaleSteps is how many scales are tried: the multiples of 1/scaleSteps.
const scaleSteps = 64

// scaleAt returns how a clip is stored at that many texels for each pixel. No clip grows.
func scaleAt(clip *atlasformat.Clip, share float64, round func(float64) float64) scale {
	side := func(pixels int) int { return max(int(round(float64(pixels)*share)), 1) }
	texels, own := image.Pt(side(clip.Width), side(clip.Height)), clip.Texels()
	if texels.X >= own.X && texels.Y >= own.Y {
		texels = own
	}
	return scale{texels: texels}
}

// scalesOf lists those that a clip can have, from the least that is allowed up to its own. Pixel art has only those that lose nothing.
func scalesOf(clip frame.Clip, least float64) (scales []scale) {
	if clip.Filter == atlasformat.FilterNearest {
		size, edge := enlargementOf(clip)
		for pixel := size; pixel > 1; pixel-- {
			if size%pixel == 0 && 1/float64(pixel) >= least {
				origin := image.Pt((edge.X%pixel-pixel)%pixel, (edge.Y%pixel-pixel)%pixel)
				scales = append(scales, scale{roundUp(image.Pt(clip.Width, clip.Height).Sub(origin), pixel).Div(pixel), pixel, origin})
			}
		}
		return append(scales, scale{texels: clip.Texels()})
	}
	smallest := scaleAt(clip.Clip, least, math.Ceil)
	for step := 1; step <= scaleSteps; step++ {
		s := scaleAt(clip.Clip, float64(step)/scaleSteps, math.Round)
		if s.texels.X < smallest.texels.X || s.texels.Y < smallest.texels.Y {
			s = smallest
		}
		scales = append(scales, s)
	}
	return slices.Compact(scales)
}

// enlargementOf returns the side of the squares that all of a clip's frames are made of, and a corner of
// one. Beyond the canvas it is empty, so a square that the canvas cuts short must be empty too.
func enlargementOf(clip frame.Clip) (size int, corner image.Point) {
	if clip.Scaled() || clip.Motion != nil {
		return 1, corner
	}
	columns, rows := map[int]bool{}, map[int]bool{} // at which some frame changes
	note := func(edges map[int]bool, first *int, at int) {
		if len(edges) == 0 {
			*first = at
		}
		if !edges[at] {
			edges[at], size = true, gcd(size, at-*first)
		}
	}
	for _, f := range clip.Frames {
		view := clip.View(f)
		shown := func(x, y int) frame.Pixel {
			p := view.At(image.Pt(x, y))
			addsNothing := clip.Blend == atlasformat.BlendAdditive && p.R|p.G|p.B == 0
			if !addsNothing && (p.A != 0 || clip.Alpha == atlasformat.Premultiplied) {
				return p
			}
			return frame.Pixel{}
		}
		for y := view.Rect.Min.Y; y <= view.Rect.Max.Y && size != 1; y++ {
			for x := view.Rect.Min.X; x <= view.Rect.Max.X; x++ {
				p := shown(x, y)
				if p != shown(x-1, y) {
					note(columns, &corner.X, x)
				}
				if p != shown(x, y-1) {
					note(rows, &corner.Y, y)
				}
			}
		}
	}
	if min(len(columns), len(rows)) < 4 { // a box or two show nothing of how they were drawn
		return 1, corner
	}
	return size, corner
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
