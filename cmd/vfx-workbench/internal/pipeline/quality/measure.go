// Package quality says how close one clip draws to another. Compacting, diff and
// the workbench all use its one measure.
package quality

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// DB is how little the difference between two clips shows, in decibels. At 40 it is hard to find, 35 is
// good, and below 30 it is plain. Each 6 more halve the error.
type DB float64

// Equal is the quality of a clip that draws just as its source does. It is above any other.
const Equal DB = 1000

// Good is the quality that serves for effects in motion.
const Good DB = 35

// Plain is the quality below which anyone sees the loss.
const Plain DB = 30

// Parse reads decibels, with or without their unit.
func Parse(text string) (DB, error) {
	n, ok := setting.Number(text, "db")
	if !ok || n <= 0 || n > 100 {
		return 0, fmt.Errorf("%q is no quality; give decibels above 0 and up to 100, such as 35", text)
	}
	return DB(n), nil
}

func (q DB) String() string {
	if q == Equal {
		return "exact"
	}
	return fmt.Sprintf("%.1f dB", math.Floor(float64(q)*10)/10) // never rounded up past a threshold
}

// The errors that are 35 dB, on a host that blends sRGB values and on one that blends light. Each is the most at
// which Butteraugli, a model of human vision, gave no soft art a score above 1.6 there; see bench/quality.
const (
	goodError       = 2.2
	goodLinearError = 2.5
)

// Measure compares two clips with the same canvas and number of frames, drawn at scale 1 over a dark and
// a light background. The worse of the two counts. It pools the windows that show in either picture
// as the eye does, by their worst: it takes the mean of the sixth powers of their errors.
//
// If linear is set, or either was prepared so, both are drawn as by a host that lights
// in linear space. The error is that of the sRGB values all the same.
//
// The atlases must have pixels; see [Expand].
func Measure(ctx context.Context, a, b frame.Clip, linear bool) (DB, error) {
	linear = linear || frame.IsLinear(a.Atlas) || frame.IsLinear(b.Atlas)
	var pairs [][2]atlasformat.Frame
	times := map[[2]atlasformat.Frame]float64{} // a ping-pong or a hold plays a pair again
	for i := range a.Frames {
		pair := [2]atlasformat.Frame{a.Frames[i], b.Frames[i]}
		times[pair]++
		if times[pair] == 1 {
			pairs = append(pairs, pair)
		}
	}
	good, gain, tallies := goodError, gainOf(a), make([]tally, len(pairs))
	if linear {
		good, gain = goodLinearError, math.Sqrt(gain) // stacked light grows about as its square root in sRGB
	}
	var shift image.Point
	if (a.Scaled() || b.Scaled()) && b.Filter != atlasformat.FilterNearest {
		shift = image.Pt(1, 1) // a fitted texel leaves little error in a window that is centred on it
	}
	err := parallel.Each(ctx, len(pairs), func(i int) error {
		was, is := shown(a, pairs[i][0], linear), shown(b, pairs[i][1], linear)
		was.At, is.At = was.At.Add(shift), is.At.Add(shift)
		tallies[i] = compare(was, is, gain)
		return nil
	})
	var windows, dark, light float64
	for i, t := range tallies { // in order, so that the sums are the same on any number of cores
		n := times[pairs[i]]
		windows, dark, light = windows+float64(n*t.windows), dark+float64(n*t.cubes[0]), light+float64(n*t.cubes[1])
	}
	if err != nil || max(dark, light) == 0 {
		return Equal, err
	}
	q := float64(Good) + 20*math.Log10(good) - 20.0/6*math.Log10(max(dark, light)/windows)
	return DB(math.Round(1000*min(max(q, 0), 100)) / 1000), nil // machines differ in a logarithm's last digits
}

// shown returns a frame with only the channels that reach the screen.
func shown(c frame.Clip, f atlasformat.Frame, linear bool) resample.Patch {
	p := c.Drawn(f, linear)
	for i := 3; i < len(p.Pix) && c.Blend == atlasformat.BlendAdditive; i += 4 {
		p.Pix[i] = 0
	}
	if linear {
		asBlendedInSRGB(p.Pix)
	}
	return p
}
