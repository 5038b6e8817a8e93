package bake

import (
	"cmp"
	"maps"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// tune settles how the layer plays, and where its pivot and anchors are.
func (d *draft) tune() {
	l := &d.layer
	l.FrameCount, l.TileSize = d.frameCount(), cmp.Or(d.record.Tile, d.reel.Square().Dx())
	l.Filter = cmp.Or(d.asked.Filter, l.Filter, atlasformat.FilterLinear)
	if untimed := d.asked.FPS == 0 && d.art.Durations == nil; l.FrameCount == 1 && (d.old == nil || d.wasStill()) && untimed && d.asked.LoopMode == "" {
		l.LoopMode = atlasformat.Loop // a still, which is never done
	} else {
		d.tuneTiming()
	}
	d.tunePlaces()
}

// frameCount returns how many frames play. A number that the artist set in the
// manifest stands while the art has as many frames as it had.
func (d *draft) frameCount() int {
	n := len(d.reel.Frames)
	d.record.Count = n
	if d.old == nil || d.Edits.Has(setting.Frames) || d.old.FrameCount == n || d.old.FrameCount == d.before.Count {
		return n
	}
	set, own := d.old.FrameCount, d.grid
	// Cells past the art are blank, but timed or resampled art has no timing for them.
	fits := set < n || d.art.Durations == nil && d.reel.Stride == 0 && (d.record.Sheet || own.Cols == 0 || set <= own.Cols*own.Rows)
	if fits && d.sameSource() && d.before.Count == n {
		d.notices.add("kept the manifest's frameCount of %d, though the art has %s; %s all drops it", set, wording.Count(n, "frame"), setting.Frames)
		return set
	}
	d.notices.add("the manifest's frameCount was %d and is now %d, as in the art; %s N keeps only the first N", set, n, setting.Frames)
	return n
}

// tunePlaces keeps the pivot and the anchors on the same spots of the art.
func (d *draft) tunePlaces() {
	l, canvas, square := &d.layer, d.reel.Canvas, d.reel.Square()
	scale := float64(l.TileSize) / float64(square.Dx())
	inTile := func(x, y, width, height int) provenance.Box {
		return provenance.Box{round(float64(x-square.Min.X) * scale), round(float64(y-square.Min.Y) * scale), round(float64(width) * scale), round(float64(height) * scale)}
	}
	to := inTile(0, 0, canvas.X, canvas.Y)
	d.record.Canvas = to
	pivot := (*atlasformat.Point)(d.asked.Pivot)
	if pivot != nil && frame.LooksLikeFraction(*pivot, canvas.X, canvas.Y) {
		d.notices.add("the pivot %g,%g looks like a fraction, but it is read as pixels of the %dx%d source frame; for that spot give %s %.6g,%.6g",
			pivot.X, pivot.Y, canvas.X, canvas.Y, setting.Pivot, pivot.X*float64(canvas.X), pivot.Y*float64(canvas.Y))
	}
	if d.old == nil || d.Edits.Has(setting.Pivot) {
		pivot = cmp.Or(pivot, &atlasformat.Point{X: float64(canvas.X) / 2, Y: float64(canvas.Y) / 2})
	}
	if from := d.before.Canvas; from[2] > 0 && from[3] > 0 {
		MovePlaces(l, from, to)
	} else if d.old != nil {
		// With no record, take the old tile for the whole canvas made square.
		tile, side := float64(d.old.TileSize), max(canvas.X, canvas.Y)
		MovePlaces(l, provenance.Box{0, 0, tile, tile}, inTile((canvas.X-side)/2, (canvas.Y-side)/2, side, side))
	}
	if pivot != nil {
		l.Pivot = atlasformat.Point{X: round((pivot.X - float64(square.Min.X)) * scale), Y: round((pivot.Y - float64(square.Min.Y)) * scale)}
	}
}

// MovePlaces carries a layer's pivot and anchors along with its art, from one box of the tile to another.
func MovePlaces(l *atlasformat.Layer, from, to provenance.Box) {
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
	v = math.Round(v*1e6) / 1e6
	if v == 0 {
		return 0 // and not -0
	}
	return v
}
