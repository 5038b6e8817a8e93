package bake

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
)

// tune settles how the layer plays, and where its pivot and anchors are.
func (j *job) tune(context.Context) error {
	l := &j.layer
	l.FrameCount, l.TileSize = j.frameCount(), cmp.Or(j.record.Tile, j.frames.square().Dx())
	l.LoopMode = cmp.Or(j.LoopMode, l.LoopMode)
	l.Direction = cmp.Or(j.Direction, l.Direction, atlasformat.Forward)
	l.Filter = cmp.Or(j.Filter, l.Filter, atlasformat.FilterLinear)
	j.tuneTiming()
	j.tunePlaces()
	return nil
}

// frameCount returns how many frames play. A number that the artist set in the
// manifest stands while the art has as many frames as it had.
func (j *job) frameCount() int {
	n := j.frames.count
	if j.record.Count = n; j.old == nil || j.Grid.Frames != 0 || j.old.FrameCount == n || j.old.FrameCount == j.before.Count {
		return n
	}
	set, own := j.old.FrameCount, j.frames.grid
	// Cells past the art are blank, but a GIF has no timing for them.
	fits := set < n || j.art.Durations == nil && (j.record.Sheet || own.Cols == 0 || set <= own.Cols*own.Rows)
	if fits && j.sameSource() && j.before.Count == n {
		j.result.notice("kept the manifest's frameCount of %d, though the art has %s; --frames all drops it", set, assets.Count(n, "frame"))
		return set
	}
	j.result.notice("the manifest's frameCount was %d and is now %d, as in the art; --frames N keeps only the first N", set, n)
	return n
}

// timing is a layer's rate, and its frames' own durations if they differ.
type timing struct {
	fps       float64
	durations []float64
}

func timingOf(durations []float64) timing {
	total := 0.0
	for _, ms := range durations {
		total += ms
	}
	t := timing{fps: round(1000 * float64(len(durations)) / total)}
	if slices.Min(durations) != slices.Max(durations) {
		t.durations = durations
	}
	return t
}

func (t timing) digest() string {
	if len(t.durations) > 0 {
		t.fps = 0
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, t)))
}

func (j *job) tuneTiming() {
	l := &j.layer
	t := timing{l.FPS, l.Durations}
	if n := len(t.durations); n > 0 && n != l.FrameCount && t.digest() != j.before.Timing && j.FPS == 0 {
		j.result.notice("the layer had durations for %s, so it now plays at their mean rate", assets.Count(n, "frame"))
		t = timing{fps: timingOf(t.durations).fps}
	}
	if j.art.Durations != nil {
		own := timingOf(j.art.Durations[:l.FrameCount])
		if j.before.Timing == "" || j.before.Timing == t.digest() {
			t = own
		}
		j.record.Timing = own.digest()
	} else if len(t.durations) != l.FrameCount {
		t.durations = nil
	}
	if j.FPS > 0 {
		t = timing{fps: j.FPS}
	}
	if needsRate := l.LoopMode != atlasformat.Parameterized && l.FrameCount > 1; t.fps == 0 && t.durations == nil && (needsRate || j.old == nil) {
		t.fps = assets.DefaultFPS
	}
	l.FPS, l.Durations = t.fps, t.durations
}

// tunePlaces keeps the pivot and the anchors on the same spots of the art.
func (j *job) tunePlaces() {
	l, canvas, square := &j.layer, j.frames.canvas, j.frames.square()
	scale := float64(l.TileSize) / float64(square.Dx())
	inTile := func(x, y, width, height int) box {
		return box{round(float64(x-square.Min.X) * scale), round(float64(y-square.Min.Y) * scale), round(float64(width) * scale), round(float64(height) * scale)}
	}
	to := inTile(0, 0, canvas.X, canvas.Y)
	j.record.Canvas = to
	pivot := j.Pivot
	if pivot != nil && LooksLikeFraction(*pivot, canvas.X, canvas.Y) {
		j.result.notice("the pivot %g,%g looks like a fraction, but it is read as pixels of the %dx%d source frame; for that spot give --pivot %.6g,%.6g",
			pivot.X, pivot.Y, canvas.X, canvas.Y, pivot.X*float64(canvas.X), pivot.Y*float64(canvas.Y))
	}
	if j.old == nil {
		pivot = cmp.Or(pivot, &atlasformat.Point{X: float64(canvas.X) / 2, Y: float64(canvas.Y) / 2})
	} else if from := j.before.Canvas; from[2] > 0 && from[3] > 0 {
		move(l, from, to)
	} else {
		// With no record, take the old tile for the whole canvas made square.
		tile, side := float64(j.old.TileSize), max(canvas.X, canvas.Y)
		move(l, box{0, 0, tile, tile}, inTile((canvas.X-side)/2, (canvas.Y-side)/2, side, side))
	}
	if pivot != nil {
		l.Pivot = atlasformat.Point{X: round((pivot.X - float64(square.Min.X)) * scale), Y: round((pivot.Y - float64(square.Min.Y)) * scale)}
	}
}

// LooksLikeFraction reports whether a pivot seems meant as 0 to 1 of its canvas.
func LooksLikeFraction(p atlasformat.Point, width, height int) bool {
	// The top left corner reads the same both ways, and in a tiny canvas the first
	// pixel is as good a place as any.
	const leastSide = 4
	return min(p.X, p.Y) >= 0 && max(p.X, p.Y) <= 1 && p != (atlasformat.Point{}) && min(width, height) >= leastSide
}

func move(l *atlasformat.Layer, from, to box) {
	if from == to {
		return
	}
	x, y := to[2]/from[2], to[3]/from[3]
	l.Pivot = atlasformat.Point{X: round(to[0] + (l.Pivot.X-from[0])*x), Y: round(to[1] + (l.Pivot.Y-from[1])*y)}
	l.Anchors = maps.Clone(l.Anchors)
	for name, a := range l.Anchors {
		a.Radius = round(a.Radius * max(to[2], to[3]) / max(from[2], from[3]))
		a.LocalOffset = atlasformat.Point{X: round(a.LocalOffset.X * x), Y: round(a.LocalOffset.Y * y)}
		l.Anchors[name] = a
	}
}

// round keeps numbers short, and alike on machines that round differently.
func round(v float64) float64 {
	if v = math.Round(v*1e6) / 1e6; v == 0 {
		return 0 // and not -0
	}
	return v
}
