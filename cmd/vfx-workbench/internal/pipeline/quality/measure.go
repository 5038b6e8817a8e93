// Package quality says how close one clip draws to another. Compacting, diff and
// the workbench all use its one measure.
package quality

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// DB is a peak signal-to-noise ratio in decibels. Higher is closer: above 40 a
// difference is hard to find, and below 30 it is plain.
type DB float64

// Equal is the quality of a clip that draws just as its source does.
var Equal = DB(math.Inf(1))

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

// Comparison is how one clip differs from another.
type Comparison struct {
	Quality DB
	tally
}

// tally holds sums over pixels. A pixel's strength is its highest channel.
type tally struct {
	squares, pixels int64
	strengths       [256]int64 // how many pixels of the first clip have each
	spilt           int64      // the strength of the second where the first is empty
}

func (t *tally) add(other *tally, times int64) {
	t.squares, t.pixels, t.spilt = t.squares+times*other.squares, t.pixels+times*other.pixels, t.spilt+times*other.spilt
	for i, count := range other.strengths {
		t.strengths[i] += times * count
	}
}

// Measure compares two clips with the same canvas and number of frames, drawn at
// scale 1. It counts all frames, and the pixels that show in either picture. Colour
// is premultiplied, and alpha counts unless both are additive.
//
// If linear is set, or either was prepared so, both are drawn as by a host that lights
// in linear space. The error is that of the sRGB values all the same.
//
// The atlases must have pixels; see [Expand].
func Measure(ctx context.Context, a, b frame.Clip, linear bool) (Comparison, error) {
	linear = linear || frame.IsLinear(a.Atlas) || frame.IsLinear(b.Atlas)
	var pairs [][2]atlasformat.Frame
	times := map[[2]atlasformat.Frame]int64{} // a ping-pong or a hold plays a pair again
	for i := range a.Frames {
		pair := [2]atlasformat.Frame{a.Frames[i], b.Frames[i]}
		times[pair]++
		if times[pair] == 1 {
			pairs = append(pairs, pair)
		}
	}
	c := Comparison{Quality: Equal}
	var adding sync.Mutex
	err := parallel.Each(ctx, len(pairs), func(i int) error {
		sums := compare(shown(a, pairs[i][0], linear), shown(b, pairs[i][1], linear))
		adding.Lock()
		defer adding.Unlock()
		c.add(sums, times[pairs[i]])
		return nil
	})
	if err != nil || c.squares == 0 {
		return c, err
	}
	channels := 4.0
	if a.Blend == atlasformat.BlendAdditive && b.Blend == atlasformat.BlendAdditive {
		channels = 3
	}
	c.Quality = DB(10 * math.Log10(255*255*channels*float64(c.pixels)/float64(c.squares)))
	return c, nil
}

// picture is a frame, and the channels of it that reach the screen.
type picture struct {
	resample.Patch
	channels texel.Channels
}

func shown(c frame.Clip, f atlasformat.Frame, linear bool) picture {
	if c.Blend == atlasformat.BlendAdditive {
		return picture{c.Drawn(f, linear), texel.Color}
	}
	return picture{c.Drawn(f, linear), texel.Any}
}

func compare(a, b picture) *tally {
	t, both := new(tally), a.Rect().Union(b.Rect())
	first, second := a.over(both), b.over(both)
	for i := 0; i < len(first); i += 4 {
		p, q := binary.LittleEndian.Uint32(first[i:])&uint32(a.channels), binary.LittleEndian.Uint32(second[i:])&uint32(b.channels)
		if p|q == 0 {
			continue
		}
		t.pixels++
		t.strengths[strength(p)]++
		if p == 0 {
			t.spilt += int64(strength(q))
		}
		off := func(shift int) int64 { return int64(p>>shift&0xff) - int64(q>>shift&0xff) }
		red, green, blue, alpha := off(0), off(8), off(16), off(24)
		t.squares += red*red + green*green + blue*blue + alpha*alpha
	}
	return t
}

// over returns the pixels in a part of the canvas, with no copy if it can.
func (p picture) over(r image.Rectangle) []byte {
	if r == p.Rect() {
		return p.Pix
	}
	return p.Cut(r).Pix
}

func strength(pixel uint32) uint32 { return max(pixel&0xff, pixel>>8&0xff, pixel>>16&0xff, pixel>>24) }
