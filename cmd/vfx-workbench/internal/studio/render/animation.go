package render

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/gif"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// A GIF counts in hundredths of a second, and viewers slow a delay of one
// hundredth to ten.
const (
	tick          = 10 * time.Millisecond
	shortestDelay = 2
)

// Animation is the pictures of one pass through a clip.
type Animation struct {
	frames []*image.NRGBA
	delays []int // in ticks
}

// Animate draws one pass through the clip, or one sweep of its parameter. Frames
// faster than a GIF can show are dropped, so that the length stays true.
func (c *Camera) Animate(ctx context.Context) (*Animation, error) {
	moments, delays := schedule(c.clip, c.crossFade, c.speed)
	if err := c.checkRoom(len(moments)); err != nil {
		return nil, err
	}
	a := &Animation{delays: delays}
	for _, m := range moments {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frame, err := c.Shot(m)
		if err != nil {
			return nil, err
		}
		a.frames = append(a.frames, frame)
	}
	return a, nil
}

// passLength is how long one pass through a clip takes, or one sweep of its parameter.
func passLength(clip *atlasformat.Clip) time.Duration { return cmp.Or(clip.Duration(), timeline.Sweep) }

func schedule(clip *atlasformat.Clip, crossFade bool, speed float64) (moments []timeline.Moment, delays []int) {
	n := float64(len(clip.Frames))
	ticksAt := func(position float64) int {
		age := timeline.At(clip, position).Age
		if clip.Duration() == 0 {
			age = time.Duration(position / n * float64(timeline.Sweep))
		}
		return int(math.Round(float64(age) / speed / float64(tick)))
	}
	steps := 1 // for each frame
	if crossFade {
		// Slow motion takes more steps to stay as smooth. All of them together stay within bounds.
		const usualSteps, mostPictures = 16, 1 << 20
		most := min(int(usualSteps/min(speed, 1)), mostPictures/len(clip.Frames))
		steps = max(min(ticksAt(n)/shortestDelay/len(clip.Frames), most), 1)
	}
	shown := 0
	for i := range len(clip.Frames) * steps {
		if delay := ticksAt(float64(i+1)/float64(steps)) - shown; delay >= shortestDelay {
			moments = append(moments, timeline.At(clip, float64(i)/float64(steps)))
			delays, shown = append(delays, min(delay, math.MaxUint16)), shown+delay
		}
	}
	if len(moments) == 0 {
		return []timeline.Moment{{}}, []int{shortestDelay}
	}
	delays[len(delays)-1] = min(delays[len(delays)-1]+ticksAt(n)-shown, math.MaxUint16)
	return moments, delays
}

// GIF encodes the animation to repeat for ever. It needs no GL.
func (a *Animation) GIF() ([]byte, error) {
	palette := newPalette(a.frames)
	size := a.frames[0].Rect.Size()
	out := &gif.GIF{Delay: a.delays, Config: image.Config{ColorModel: palette.colors, Width: size.X, Height: size.Y}}
	for _, frame := range a.frames {
		out.Image = append(out.Image, palette.apply(frame))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, out)
	return file.Bytes(), err
}
