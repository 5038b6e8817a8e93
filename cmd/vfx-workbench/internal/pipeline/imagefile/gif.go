package imagefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"sort"
	"sync"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func decodeStillGIF(ctx context.Context, dst texel.Image, data []byte) error {
	if CountGIFFrames(data) > 1 {
		return errors.New("the file is an animated GIF where a still image is needed; use it alone, or export its frames")
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return damaged("GIF", err)
	}
	paint(dst, g.Image[0])
	return ctx.Err()
}

// AnimatedGIF draws frames as a browser shows them. A frame is a patch over those
// before it, so a few bytes can stand for a whole canvas. Nothing is decoded until a
// frame is asked for, and the memory kept goes with the patches' area.
type AnimatedGIF struct {
	size      image.Point
	Durations []float64 // in milliseconds
	decode    func() (*gif.GIF, error)

	mu     sync.Mutex
	starts []gifStart // in order of frame
}

// gifStart is the canvas that a frame is painted over. That of frame 0 has no pixels.
type gifStart struct {
	frame int
	pix   []byte
}

// OpenGIF takes a GIF of the size that [Measure] gave.
func OpenGIF(size image.Point, data []byte) (*AnimatedGIF, error) {
	durations, _ := gifDurations(data)
	n := len(durations)
	if n > limits.Frames || 4*int64(n)*int64(size.X*size.Y) > limits.DecodedBytes {
		return nil, fmt.Errorf("%d frames of %dx%d px are over the limit of %d frames or %d MiB; export it shorter or smaller",
			n, size.X, size.Y, limits.Frames, limits.DecodedBytes>>20)
	}
	decode := sync.OnceValues(func() (*gif.GIF, error) {
		g, err := gif.DecodeAll(bytes.NewReader(data))
		if err == nil && len(g.Image) != n {
			err = errors.New("its blocks are malformed")
		}
		return g, err
	})
	return &AnimatedGIF{size: size, Durations: durations, decode: decode, starts: []gifStart{{}}}, nil
}

// Frame returns frame i. It is safe for concurrent use.
func (a *AnimatedGIF) Frame(ctx context.Context, i int, light Light) (texel.Image, error) {
	g, err := a.decode()
	if err != nil {
		return texel.Image{}, damaged("GIF", err)
	}
	canvas := texel.NewImage(a.size.X, a.size.Y)
	a.mu.Lock()
	err = a.replay(ctx, canvas, g, i)
	a.mu.Unlock()
	paint(canvas, g.Image[i])
	light.Convert(canvas, canvas.Pix, false)
	return canvas, err
}

// replay leaves on canvas what the frames before end leave. It keeps a start whenever
// it has done about the work of two whole frames, so none takes longer than that.
func (a *AnimatedGIF) replay(ctx context.Context, canvas texel.Image, g *gif.GIF, end int) error {
	const workOfAPalette = 256
	from := a.starts[sort.Search(len(a.starts), func(i int) bool { return a.starts[i].frame > end })-1]
	copy(canvas.Pix, from.pix)
	for i, work := from.frame, 0; i < end && ctx.Err() == nil; i++ {
		r := g.Image[i].Rect
		switch g.Disposal[i] {
		case gif.DisposalPrevious:
		case gif.DisposalBackground:
			for y := r.Min.Y; y < r.Max.Y; y++ {
				clear(canvas.Row(y, r.Min.X, r.Max.X))
			}
		default:
			paint(canvas, g.Image[i])
		}
		work += r.Dx()*r.Dy() + workOfAPalette
		if work >= 2*a.size.X*a.size.Y {
			a.starts, work = append(a.starts, gifStart{i + 1, slices.Clone(canvas.Pix)}), 0
		}
	}
	return ctx.Err()
}

func paint(dst texel.Image, patch *image.Paletted) {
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
