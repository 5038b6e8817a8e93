package art

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func isGIF(data []byte) bool { return bytes.HasPrefix(data, []byte("GIF8")) }

// countGIFFrames walks a GIF's blocks without decoding them.
func countGIFFrames(data []byte) (frames int) {
	const header, descriptor = 13, 10
	palette := func(flags byte) int { return int(flags>>7) * (6 << (flags & 7)) }
	if !isGIF(data) || len(data) < header {
		return 0
	}
	for at := header + palette(data[10]); at+descriptor < len(data); at++ {
		switch data[at] {
		case '!':
			at += 2
		case ',':
			frames++
			at += descriptor + palette(data[at+descriptor-1]) + 1
		default:
			return frames
		}
		for at < len(data) && data[at] != 0 {
			at += int(data[at]) + 1
		}
	}
	return frames
}

func decodeStillGIF(ctx context.Context, dst Image, data []byte) error {
	if countGIFFrames(data) > 1 {
		return errors.New("the file is an animated GIF where a still image is needed; use it alone, or export its frames")
	}
	frames, _, err := decodeGIF(ctx, image.Pt(dst.Width, dst.Height), data)
	if err == nil {
		copy(dst.Pix, frames[0].Pix)
	}
	return err
}

// decodeGIF returns each frame as a browser shows it, and its milliseconds.
func decodeGIF(ctx context.Context, size image.Point, data []byte) (frames []Image, durations []float64, err error) {
	if n := countGIFFrames(data); n > limits.Frames || 4*int64(n)*int64(size.X*size.Y) > limits.DecodedBytes {
		return nil, nil, fmt.Errorf("%d frames of %dx%d px are over the limit of %d frames or %d MiB; export it shorter or smaller",
			n, size.X, size.Y, limits.Frames, limits.DecodedBytes>>20)
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, nil, damaged("GIF", err)
	}
	canvas := texel.NewImage(size.X, size.Y)
	for i, patch := range g.Image {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		frame := canvas
		frame.Pix = slices.Clone(canvas.Pix)
		paint(frame, patch)
		switch r := patch.Rect; g.Disposal[i] {
		case gif.DisposalPrevious:
		case gif.DisposalBackground:
			for y := r.Min.Y; y < r.Max.Y; y++ {
				clear(canvas.Row(y, r.Min.X, r.Max.X))
			}
		default:
			copy(canvas.Pix, frame.Pix)
		}
		delay := g.Delay[i]
		if delay <= 1 {
			delay = 10 // what browsers make of it, and so what the artist saw
		}
		frames, durations = append(frames, frame), append(durations, float64(10*delay))
	}
	return frames, durations, nil
}

func paint(dst Image, patch *image.Paletted) {
	var palette [256]color.NRGBA
	for i, c := range patch.Palette {
		palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
	}
	for y := patch.Rect.Min.Y; y < patch.Rect.Max.Y; y++ {
		for x := patch.Rect.Min.X; x < patch.Rect.Max.X; x++ {
			if c := palette[patch.ColorIndexAt(x, y)]; c.A != 0 {
				*(*[4]byte)(dst.Row(y, x, x+1)) = [4]byte{c.R, c.G, c.B, c.A}
			}
		}
	}
}
