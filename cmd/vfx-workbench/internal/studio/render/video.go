package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/spool"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

const (
	smoothRate      = 60 // frames a second, which is the most that every screen shows
	mostVideoFrames = 10 * 60 * smoothRate
)

// take is the moments of one pass through a clip, which are shown at an even rate.
type take struct {
	clip   *atlasformat.Clip
	frames float64 // a whole number, which may be past any int
	rate   float64
	within float64 // where in each frame's time its moment lies, from 0 to 1
}

// planTake gives a clip of even timing one picture for each of its frames, at its own rate.
// Fades, uneven timing and rates past smoothRate are sampled at smoothRate.
func planTake(clip *atlasformat.Clip, crossFade bool, speed float64) take {
	n := float64(len(clip.Frames))
	seconds := passLength(clip).Seconds() / speed
	t := take{clip: clip, frames: max(math.Round(seconds*smoothRate), 1), rate: smoothRate}
	if crossFade && n > 1 {
		return t
	}
	t.within = 0.5 // so that rounding never picks the frame before
	if rate := math.Round(1e6*n/seconds) / 1e6; len(clip.Ends) == 0 && rate <= smoothRate {
		repeats := math.Ceil(seconds/n - 1e-6) // players stall below a frame a second
		t.frames, t.rate = n*repeats, math.Round(1e5*n*repeats/seconds)/1e5
	}
	return t
}

func (t take) moment(i int) timeline.Moment {
	share := (float64(i) + t.within) / t.frames
	return timeline.Moment{Age: time.Duration(share * float64(passLength(t.clip))), Param: share}
}

// film draws one pass through the clip into a temporary file. The encoder must be run once, which removes it.
func (c *Camera) film(ctx context.Context, format ffmpeg.Format) (Encoder, error) {
	t, size := planTake(c.clip, c.crossFade, c.speed), image.Pt(c.target.Width, c.target.Height)
	if t.frames > mostVideoFrames || 4*t.frames*float64(size.X)*float64(size.Y) > spool.MostBytes {
		return nil, fmt.Errorf("%.0f frames of %dx%d px are over the limit of %d frames or %d GiB; lower the scale or raise the speed",
			t.frames, size.X, size.Y, mostVideoFrames, spool.MostBytes>>30)
	}
	if err := ffmpeg.Check(); err != nil {
		return nil, err
	}
	pictures, err := spool.New()
	if err != nil {
		return nil, err
	}
	for i := 0; i < int(t.frames) && err == nil; i++ {
		var picture *image.NRGBA
		if picture, err = c.Shot(t.moment(i)); err == nil {
			err = cmp.Or(ctx.Err(), pictures.Put(i, texel.Image{Pix: picture.Pix, Width: size.X, Height: size.Y}))
		}
	}
	if err != nil {
		pictures.Close()
		return nil, err
	}
	movie := ffmpeg.Movie{Format: format, Size: size, Rate: t.rate, Alpha: c.background.A < 255, Frames: pictures.Reader(int(t.frames))}
	return func() ([]byte, error) {
		defer pictures.Close()
		return movie.Encode(ctx)
	}, nil
}
