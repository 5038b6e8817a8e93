package views

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// BenchmarkResponse times the window from an event to its finished picture, with ten clips
// open and with 200. The two take turns, and the medians count.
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
			var times [2][]time.Duration
			for round := 0; b.Loop(); round++ {
				for i, s := range screens {
					s.f.Now += time.Second / 60
					start := time.Now()
					s.send(c.events(round)...)
					gl.ReadPixels(1, 1, make([]byte, 4))
					times[i] = append(times[i], time.Since(start))
				}
			}
			median := func(all []time.Duration) float64 {
				return slices.Sorted(slices.Values(all))[len(all)/2].Seconds() * 1000
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times[0]), "ms/10-clips")
			b.ReportMetric(median(times[1]), "ms/200-clips")
			b.ReportMetric(median(times[1])/median(times[0]), "ratio")
		})
	}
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
