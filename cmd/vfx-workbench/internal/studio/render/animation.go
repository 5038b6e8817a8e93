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

// animate draws one pass through the clip, or one sweep of its parameter. Frames
// faster than a GIF can show are dropped, so that the length stays true.
func (c *Camera) animate(ctx context.Context) (Encoder, error) {
	moments, delays := schedule(c.clip, c.crossFade, c.speed)
	if err := c.checkRoom(len(moments)); err != nil {
		return nil, err
	}
	var frames []*image.NRGBA
	for _, m := range moments {
		frame, err := c.Shot(m)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
	return func() ([]byte, error) { return encodeGIF(frames, delays) }, nil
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

// encodeGIF makes one that repeats for ever. The delays are in ticks.
func encodeGIF(frames []*image.NRGBA, delays []int) ([]byte, error) {
	palette := newPalette(frames)
	size := frames[0].Rect.Size()
	out := &gif.GIF{Delay: delays, Config: image.Config{ColorModel: palette.colors, Width: size.X, Height: size.Y}}
	for _, frame := range frames {
		out.Image = append(out.Image, palette.apply(frame))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, out)
	return file.Bytes(), err
}
