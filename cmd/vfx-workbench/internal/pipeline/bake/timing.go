package bake

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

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
	rounded := make([]float64, len(durations))
	for i, ms := range durations {
		rounded[i] = round(ms)
	}
	if slices.Min(rounded) != slices.Max(rounded) {
		t.durations = rounded
	}
	return t
}

func (t timing) meanRate() float64 {
	if len(t.durations) > 0 {
		return timingOf(t.durations).fps
	}
	return t.fps
}

func (t timing) digest() string {
	if len(t.durations) > 0 {
		t.fps = 0
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, t)))
}

func (d *draft) tuneTiming() {
	l := &d.layer
	t := timing{l.FPS, l.Durations}
	if n := len(t.durations); n > 0 && n != l.FrameCount && t.digest() != d.before.Timing && d.asked.FPS == 0 {
		d.notices.add("the layer had durations for %s, so it now plays at their mean rate", wording.Count(n, "frame"))
		t = timing{fps: t.meanRate()}
	}
	if durations := d.reel.Durations(); durations != nil {
		own := timingOf(durations[:l.FrameCount])
		if d.before.Timing == "" || d.before.Timing == t.digest() {
			t = own
		}
		d.record.Timing = own.digest()
	} else if len(t.durations) != l.FrameCount {
		t.durations = nil
	}
	if d.asked.FPS > 0 {
		t = timing{fps: d.asked.FPS}
	}
	if needsRate := l.LoopMode != atlasformat.Parameterized && l.FrameCount > 1; t.fps == 0 && t.durations == nil && (needsRate || d.old == nil) {
		t.fps = sheet.DefaultFPS
	}
	l.FPS, l.Durations = t.fps, t.durations
}

// tuneResampledTiming is tuneTiming for a layer that drops frames, or did. The effect keeps
// its speed, so the rate that is carried from bake to bake is the source's.
func (d *draft) tuneResampledTiming() {
	l, r := &d.layer, &d.record
	has := timing{l.FPS, l.Durations}
	edited := d.old != nil && has.digest() != d.before.Timing
	if r.Stride = round(d.reel.Stride); edited && d.asked.FPS == 0 && r.Stride == d.before.Stride && l.FrameCount == d.old.FrameCount {
		r.FPS, r.Timing = d.before.FPS, d.before.Timing
		return
	}
	rate, durations := cmp.Or(d.asked.FPS, d.before.FPS), d.reel.Durations()
	if edited && d.asked.FPS == 0 && (durations == nil || d.before.Timing != "") {
		if rate = round(has.meanRate() * max(d.before.Stride, 1)); len(has.durations) > 0 {
			d.notices.add("the layer had durations for %s, so it now plays at their mean speed", wording.Count(len(has.durations), "frame"))
		}
	}
	if durations != nil {
		r.Timing = timingOf(durations[:l.FrameCount]).digest()
	} else {
		rate = cmp.Or(rate, sheet.DefaultFPS)
	}
	if rate > 0 {
		durations = d.reel.Spans()
		for i := range durations {
			durations[i] *= 1000 / rate
		}
	}
	t := timingOf(durations[:min(l.FrameCount, len(durations))])
	if r.Stride > 0 {
		r.FPS, r.Timing = rate, t.digest()
	}
	l.FPS, l.Durations = t.fps, t.durations
}
