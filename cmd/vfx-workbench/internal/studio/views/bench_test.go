package views

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// BenchmarkResponse times the window from an event to its finished picture, with ten clips
// open and with 200, and while an effect is tuned. The two take turns, and the medians count.
func BenchmarkResponse(b *testing.B) {
	for _, c := range []struct {
		name, view string
		events     func(round int) []input.Event
	}{
		{"gallery", "1", func(int) []input.Event { return nil }},
		{"clip", "2", func(int) []input.Event { return nil }},
		{"select", "2", func(round int) []input.Event { return keys([]string{"Down", "Up"}[round%2]) }},
		{"pivot", "2", func(int) []input.Event { return keys("Shift+Right") }},
		{"rate", "2", func(round int) []input.Event {
			return slices.Concat(keys("e"), []input.Event{{Kind: input.Text, Name: strconv.Itoa(11 + round%50)}}, keys("Enter"))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			gl := gltest.Context(b)
			screens := []*screen{showAt(b, gl, manyClips(b, 10), usual), showAt(b, gl, manyClips(b, 200), usual)}
			for _, s := range screens {
				s.press(c.view, " ")
				s.await(func() bool { return len(s.w.Selected().Findings) > 0 })
			}
			medians := takeTurns(b, gl, screens, c.events, c.events)
			b.ReportMetric(medians[0], "ms/10-clips")
			b.ReportMetric(medians[1], "ms/200-clips")
		})
	}
	b.Run("effect", dragAValue)
}

// dragAValue times a frame in which a field of an effect of 2,000 particles is dragged, beside an untouched one.
func dragAValue(b *testing.B) {
	files := fixture.Atlas("fx", fixture.Layer{ID: "spark", Tile: 8})
	files["game.effects.json"] = &fstest.MapFile{Data: []byte(`{"version": 1, "effects": {"cloud": {"emitters": [
		{"clip": "fx/spark", "count": 2000, "life": 2, "speed": [20, 200], "spread": 360, "alphaOverLife": [[0, 1], [1, 0]]}]}}}`)}
	gl, dir := gltest.Context(b), fixture.Write(b, b.TempDir(), files)
	screens := []*screen{showAt(b, gl, dir, usual), showAt(b, gl, dir, usual)}
	for _, s := range screens {
		s.await(func() bool { return len(s.w.Items()) == 2 })
		s.press("Down", "2")
		s.w.Playback.Seek(time.Second)
	}
	dial := screens[1].control("field delay dial")
	screens[1].send(moveTo(dial), input.Event{Kind: input.Press})
	medians := takeTurns(b, gl, screens, func(int) []input.Event { return nil }, func(round int) []input.Event {
		return []input.Event{moveTo(dial.Sub(image.Pt(40+3*(round%10), 0)))}
	})
	require.Equal(b, []any{2000, true}, []any{screens[1].scene.stats.Sprites, screens[1].w.Selected().Edited()})
	b.ReportMetric(medians[0], "ms/untouched")
	b.ReportMetric(medians[1], "ms/dragged")
}

// takeTurns gives each of two screens its events. It reports the ratio of their median times, and returns those in milliseconds.
func takeTurns(b *testing.B, gl glapi.API, screens []*screen, events ...func(round int) []input.Event) (medians [2]float64) {
	var times [2][]time.Duration
	for round := 0; b.Loop(); round++ {
		for i, s := range screens {
			s.f.Now += time.Second / 60
			start := time.Now()
			s.send(events[i](round)...)
			gl.ReadPixels(1, 1, make([]byte, 4))
			times[i] = append(times[i], time.Since(start))
		}
	}
	for i, all := range times {
		medians[i] = slices.Sorted(slices.Values(all))[len(all)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medians[1]/medians[0], "ratio")
	return medians
}

func keys(names ...string) (events []input.Event) {
	for _, name := range names {
		events = append(events, input.Event{Kind: input.Key, Name: name})
	}
	return events
}

// manyClips writes one atlas whose clips have 16 frames of 64 px, and each a finding.
func manyClips(b *testing.B, n int) string {
	layers := make([]fixture.Layer, n)
	for i := range layers {
		layers[i] = fixture.Layer{ID: fmt.Sprint("clip", i), Tile: 64, Cols: 4, Rows: 4, Fields: map[string]any{"pivot": map[string]int{"x": 99, "y": 0}}}
	}
	return fixture.Write(b, b.TempDir(), fixture.Atlas("fx", layers...))
}
