// Package reel is an effect's frames between reading and encoding, and the steps
// that change them. A step is a pure function, in a file of its own.
//
// A frame's pixels are made only when they are asked for, so a long sequence of
// large frames need not fit in memory.
package reel

import (
	"cmp"
	"context"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Reel is frames that are centred on one canvas.
type Reel struct {
	Frames []Frame
	Canvas image.Point
	Kept   image.Rectangle // the part of the canvas that goes into the atlas
	// Alpha and Blend say which pixels are empty.
	Alpha atlasformat.Alpha
	Blend atlasformat.Blend
	// Peak is set if the frames keep light above white. They are then premultiplied, and steps mix their light.
	Peak *imagefile.PeakCurve
	// Stride is how many frames of the source each stands for, on average; 0 if none was dropped.
	Stride float64
}

// Frame is one picture, and how long it shows.
type Frame struct {
	Duration float64 // in milliseconds; 0 if the art has no timing
	// Load returns an image, which must not be changed, and the part of it that is
	// the frame. It is safe for concurrent use.
	Load func(context.Context) (texel.Image, image.Rectangle, error)
	// Dropped are those that [Resample] left out between this frame and the next. They
	// go through the later steps, so that motion vectors can be fitted to them.
	Dropped []Frame
}

// Step makes one reel from another, which it leaves as it was.
type Step func(context.Context, Reel) (Reel, error)

// FromSheet returns every cell of a sheet as a frame.
func FromSheet(sheet texel.Image, g grid.Grid) Reel {
	r := onCanvas(g.CellSize(sheet))
	for i := range g.Cols * g.Rows {
		r.Frames = append(r.Frames, Frame{Load: func(context.Context) (texel.Image, image.Rectangle, error) {
			return sheet, g.Cell(sheet, i), nil
		}})
	}
	return r
}

// FromSequence returns the first count frames, on the smallest canvas that holds each.
func FromSequence(s *art.Sequence, count int) Reel {
	r := onCanvas(frame.Canvas(s.Sizes[:count]))
	for i := range count {
		frame := Frame{Load: func(ctx context.Context) (texel.Image, image.Rectangle, error) {
			m, err := s.Frame(ctx, i)
			return m, image.Rect(0, 0, m.Width, m.Height), err
		}}
		if s.Durations != nil {
			frame.Duration = s.Durations[i]
		}
		r.Frames = append(r.Frames, frame)
	}
	return r
}

func onCanvas(size image.Point) Reel { return Reel{Canvas: size, Kept: image.Rectangle{Max: size}} }

// Shift returns what to add to a point of a loaded frame, to get its place on the canvas.
func (r Reel) Shift(part image.Rectangle) image.Point {
	return frame.Centre(part.Size(), r.Canvas).Min.Sub(part.Min)
}

// Each visits the frames on every core, each with its [Reel.Shift].
func (r Reel) Each(ctx context.Context, visit func(i int, m texel.Image, part image.Rectangle, shift image.Point)) error {
	return parallel.Each(ctx, len(r.Frames), func(i int) error {
		m, part, err := r.Frames[i].Load(ctx)
		if err == nil {
			visit(i, m, part, r.Shift(part))
		}
		return err
	})
}

// SuggestedBlend is additive for opaque art on black, and otherwise alpha.
func (r Reel) SuggestedBlend(ctx context.Context) (atlasformat.Blend, error) {
	var backdrop frame.Backdrop
	for i := 0; i < len(r.Frames) && !backdrop.Translucent; i++ {
		m, part, err := r.Frames[i].Load(ctx)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return "", err
		}
		backdrop.Add(m, part)
	}
	return backdrop.Blend(), nil
}

// LooksLikePixelArt judges by a few frames, spread over the reel.
func (r Reel) LooksLikePixelArt(ctx context.Context) (bool, error) {
	const samples = 8
	var palette frame.Palette
	step := 1 + len(r.Frames)/samples
	for i := step / 2; i < len(r.Frames) && !palette.RuledOut(); i += step {
		m, part, err := r.Frames[i].Load(ctx)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return false, err
		}
		palette.Add(m, part)
	}
	return palette.PixelArt(), nil
}

// Square returns the part of the canvas, and the padding around it, that becomes a tile.
func (r Reel) Square() image.Rectangle {
	size := r.Kept.Size()
	side := image.Pt(max(size.X, size.Y), max(size.X, size.Y))
	return image.Rectangle{Max: side}.Add(r.Kept.Min.Sub(frame.Centre(size, side).Min))
}
