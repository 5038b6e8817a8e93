// Package quality says how close one clip draws to another. Compacting, diff and
// the workbench all use its one measure.
package quality

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// DB is a peak signal-to-noise ratio in decibels. Higher is closer: above 40 a
// difference is hard to find, and below 30 it is plain.
type DB float64

// Equal is the quality of a clip that draws just as its source does.
var Equal = DB(math.Inf(1))

func (q DB) String() string {
	if q == Equal {
		return "exact"
	}
	return fmt.Sprintf("%.1f dB", math.Floor(float64(q)*10)/10) // never rounded up past a threshold
}

// Measure returns the quality of two clips with the same canvas and number of
// frames, drawn at scale 1. It counts all frames, and the pixels that show in
// either picture. Colour is premultiplied, and alpha counts unless both are additive.
//
// The atlases must have pixels; see [Expand].
func Measure(ctx context.Context, a, b catalog.Clip) (DB, error) {
	linear := catalog.IsLinear(a.Atlas) || catalog.IsLinear(b.Atlas)
	var pairs [][2]atlasformat.Frame
	times := map[[2]atlasformat.Frame]int64{} // a ping-pong or a hold plays a pair again
	for i := range a.Frames {
		pair := [2]atlasformat.Frame{a.Frames[i], b.Frames[i]}
		if times[pair]++; times[pair] == 1 {
			pairs = append(pairs, pair)
		}
	}
	var squares, pixels atomic.Int64
	err := art.Each(ctx, len(pairs), func(i int) error {
		sum, count := compare(shown(a, pairs[i][0], linear), shown(b, pairs[i][1], linear))
		squares.Add(sum * times[pairs[i]])
		pixels.Add(count * times[pairs[i]])
		return nil
	})
	if err != nil || squares.Load() == 0 {
		return Equal, err
	}
	channels := 4.0
	if a.Blend == atlasformat.BlendAdditive && b.Blend == atlasformat.BlendAdditive {
		channels = 3
	}
	return DB(10 * math.Log10(255*255*channels*float64(pixels.Load())/float64(squares.Load()))), nil
}

// picture is a frame, and the channels of it that reach the screen.
type picture struct {
	resample.Patch
	channels texel.Channels
}

func shown(c catalog.Clip, f atlasformat.Frame, linear bool) picture {
	if c.Blend == atlasformat.BlendAdditive {
		return picture{c.Drawn(f, linear), texel.Color}
	}
	return picture{c.Drawn(f, linear), texel.Any}
}

func compare(a, b picture) (squares, pixels int64) {
	both := a.Rect().Union(b.Rect())
	first, second := a.Cut(both).Pix, b.Cut(both).Pix
	for i := 0; i < len(first); i += 4 {
		p, q := binary.LittleEndian.Uint32(first[i:])&uint32(a.channels), binary.LittleEndian.Uint32(second[i:])&uint32(b.channels)
		if p|q != 0 {
			pixels++
		}
		for ; p != q; p, q = p>>8, q>>8 {
			d := int64(p&0xff) - int64(q&0xff)
			squares += d * d
		}
	}
	return squares, pixels
}
