package bake

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// timing is a layer's rate, and its frames' own durations if they differ.
type timing struct {
	fps       float64
	durations []float64
}

func timingOf(durations []float64) timing {
	total, rounded := 0.0, make([]float64, len(durations))
	for i, ms := range durations {
		total += ms
		rounded[i] = round(ms)
	}
	t := timing{fps: round(1000 * float64(len(durations)) / total)}
	if slices.Min(rounded) != slices.Max(rounded) {
		t.durations = rounded
	}
	return t
}

func (t timing) digest() string {
	if len(t.durations) > 0 {
		t.fps = 0
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, t)))
}

// tuneTiming carries the timing from bake to bake in terms of the source's frames. So the effect
// keeps its speed, and a hold its frame, whichever frames the steps keep.
func (d *draft) tuneTiming() {
	l, r := &d.layer, &d.record
	r.Stride = round(d.reel.Stride)
	now := selectionOf(*r, max(r.Count, l.FrameCount))
	source, untouched := d.keptTiming(now)
	if fps := d.asked.FPS; d.Edits.Has(setting.FPS) && (fps == 0 || round(fps) != round(source.rate)) {
		if len(source.holds) > 0 {
			d.notices.add("the new %s replaces the layer's holds", setting.FPS)
		}
		source, untouched = sourceTiming{art: source.art, rate: fps}, false
	}
	needsRate := d.old == nil || l.LoopMode != atlasformat.Parameterized && l.FrameCount > 1
	if untouched && (l.FPS > 0 || l.Durations != nil || !needsRate) {
		r.FPS, r.Holds, r.Timing = d.before.FPS, d.before.Holds, d.before.Timing
		return
	}
	if source.rate == 0 && source.art == nil {
		if !needsRate && r.Stride == 0 {
			l.FPS, l.Durations = 0, nil
			return
		}
		source.rate = sheet.DefaultFPS
	}
	t := timingOf(source.durations(now)[:l.FrameCount])
	l.FPS, l.Durations = t.fps, t.durations
	switch {
	case len(source.holds) > 0:
		r.FPS, r.Holds, r.Timing = source.rate, source.holds, t.digest()
	case r.Stride > 0:
		r.FPS, r.Timing = source.rate, t.digest()
	case source.art != nil:
		r.Timing = timingOf(sourceTiming{art: source.art}.durations(now)[:l.FrameCount]).digest()
	}
}

// keptTiming returns the source's timing as the old layer has it. It also reports whether
// to leave the layer's timing untouched, since the artist set it for the very frames that play now.
func (d *draft) keptTiming(now selection) (source sourceTiming, untouched bool) {
	source = sourceTiming{art: d.art.Durations, rate: d.before.FPS, holds: maps.Collect(maps.All(d.before.Holds))}
	if d.old == nil || source.art != nil && d.before.Timing == "" { // art that brings timing to a layer overrules it
		return source, false
	}
	was, sameFrames := d.oldSelection()
	has := timing{d.old.FPS, d.old.Durations}
	edited := has.digest() != d.before.Timing || source.rate == 0 && source.art == nil
	if edited {
		source.adopt(has, was, sameFrames)
	}
	if !sameFrames && len(source.holds) > 0 {
		rate := "their usual rate"
		if _, count := was.beat(has.durations); edited && count == 1 {
			rate, source.rate = "their mean rate", round(timingOf(has.durations).fps*was.stride)
		}
		d.notices.add("the art has another number of frames, so the layer's holds are dropped, and its frames play at %s", rate)
		clear(source.holds)
	}
	return source, edited && sameFrames && slices.Equal(was.starts, now.starts) && d.old.FrameCount == d.layer.FrameCount
}

// oldSelection returns that of the old layer, and whether its numbers still mean the same frames of the art.
func (d *draft) oldSelection() (was selection, sameFrames bool) {
	before := d.before
	count := cmp.Or(before.Count, d.old.FrameCount)
	sameArt := before.SHA256 == d.record.SHA256 && before.Grid == d.record.Grid
	if before.Options != "" && before.Options != before.OptionsDigest() { // edited by hand, so its range may not be the one that was baked
		if whole := selectionOf(provenance.Record{Stride: before.Stride, Playback: before.Playback}, count); whole.end() == d.available {
			return whole, true
		}
		sameArt = false
	}
	was = selectionOf(before, count)
	end := was.end() + before.MakeLoop
	return was, sameArt || end == cmp.Or(before.Range.End, before.Frames, d.available)
}
