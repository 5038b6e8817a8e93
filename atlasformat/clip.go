package atlasformat

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Point is a place on a clip's canvas, in pixels from the top left, y down.
type Point struct{ X, Y float64 }

// MostPeak bounds [Clip.Peak].
const MostPeak = 64

// Clip is an animation ready to play, whatever format it came from. A still
// sprite is a clip of one frame.
type Clip struct {
	ID            string   // unique in its atlas
	Width, Height int      // the canvas: a frame's size in pixels before any trimming
	Pivot         Point    // the point that sits at a sprite's position; zero is the top left
	LoopMode      LoopMode // empty means OneShot
	Frames        []Frame  // in playing order
	// TexelSize is how many pixels of the canvas each texel of the frames covers.
	// The zero value means 1. A scaled clip keeps its canvas, pivot and anchors in
	// pixels, and only its frames are in texels. [Clip.Quad] allows for that.
	TexelSize Point
	// TexelOrigin is where the top left of texel 0,0 lies on the canvas. It is zero except for
	// enlarged pixel art whose first column or row is cut short, where it is less than a texel below 0.
	TexelOrigin Point
	// Peak is how many times brighter than white the brightest texel stands for, up to [MostPeak].
	// The zero value means 1. With s a texel in linear light, premultiplied, and m the largest
	// of its three colours, its light is s * Peak^(m*m). Drawn as they are, the texels roll off softly.
	Peak float64
	FPS  float64 // the mean rate where Ends is set; with 0 and no Ends, time does not move the clip
	// Ends holds the age at which each frame ends, for frames with durations
	// of their own. It is nil when they all last 1/FPS.
	Ends    []time.Duration
	Alpha   Alpha             // of the file, whatever was done to its pixels on loading; empty means Straight
	Blend   Blend             // empty means BlendAlpha
	Filter  Filter            // empty means FilterLinear
	Anchors map[string]Anchor // may be nil; [Clip.Anchor] gives their places
	Motion  *Motion           // nil if the clip has no motion vectors
}

// Duration returns the length of one pass through the frames, or 0 for a clip
// that time does not move.
func (c *Clip) Duration() time.Duration {
	switch {
	case c == nil || c.LoopMode == Parameterized: // a renderer's Model is nil once its clip is gone
		return 0
	case len(c.Ends) > 0:
		return c.Ends[len(c.Ends)-1]
	case c.FPS > 0:
		return nanoseconds(float64(len(c.Frames)) * 1e9 / c.FPS)
	}
	return 0
}

// nanoseconds rounds ns, holding it below the point where a Duration overflows.
func nanoseconds(ns float64) time.Duration { return time.Duration(math.Round(min(ns, 1<<62))) }

// Clips returns a clip for each layer of a valid manifest, in order.
func (m *Manifest) Clips() []Clip {
	clips, motionSlice := make([]Clip, len(m.Layers)), 0
	for i := range m.Layers {
		clips[i] = m.Layers[i].clip(motionSlice)
		if m.Layers[i].HasMotion() {
			motionSlice++
		}
	}
	return clips
}

func (l *Layer) clip(motionSlice int) Clip {
	c := Clip{
		ID: l.ComponentID, Pivot: l.Pivot, LoopMode: l.LoopMode, FPS: l.FPS, Anchors: l.Anchors,
		TexelSize: l.TexelSize, TexelOrigin: l.TexelOrigin, Peak: l.Peak,
		Alpha: cmp.Or(l.Alpha, Straight), Blend: cmp.Or(l.Blend, BlendAlpha), Filter: cmp.Or(l.Filter, FilterLinear),
	}
	c.Width, c.Height = l.Canvas()
	order := l.order()
	c.Frames, c.Motion = make([]Frame, len(order)), l.motion(order, motionSlice)
	for i, stored := range order {
		c.Frames[i] = l.frame(stored)
	}
	if len(l.Durations) == l.FrameCount {
		c.Ends = make([]time.Duration, len(order))
		ms := 0.0
		for i, stored := range order {
			if l.HasMotion() { // the art would change speed if a pair took longer one way than the other
				stored, _ = l.pair(i, stored)
			}
			ms += l.Durations[stored]
			c.Ends[i] = nanoseconds(ms * 1e6)
		}
		c.FPS = float64(len(order)) * 1000 / ms
	}
	return c
}

func (l *Layer) frame(i int) Frame {
	if l.IsPacked() {
		return l.Frames[i]
	}
	return l.cell(i, l.LayerIndex, l.TileSize)
}

func (l *Layer) cell(i, slice, tile int) Frame {
	return Frame{Layer: slice, X: i % l.GridCols * tile, Y: i / l.GridCols * tile, W: tile, H: tile}
}

// order lists the stored frames as they play.
func (l *Layer) order() []int {
	order := make([]int, l.FrameCount)
	for i := range order {
		order[i] = i
	}
	switch l.Direction {
	case Reverse:
		slices.Reverse(order)
	case PingPong:
		last := 0
		if l.LoopMode == Loop {
			last = 1 // the next pass shows frame 0
		}
		for i := l.FrameCount - 2; i >= last; i-- {
			order = append(order, i)
		}
	}
	return order
}
