package bake

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// playedAfter bakes with some edits, and returns the milliseconds of each frame as they are
// stored. Baking once more must change nothing.
func playedAfter(t *testing.T, req Request, edits setting.Edits) []float64 {
	t.Helper()
	req.Edits = edits
	l := bake(t, req).Layer
	req.Edits = nil
	assert.False(t, bake(t, req).Changed, edits)
	if l.Durations == nil {
		return slices.Repeat([]float64{round(1000 / l.FPS)}, l.FrameCount)
	}
	return l.Durations
}

// held bakes nine frames at 20 fps, and holds frames 1 and 7 as an artist would.
func held(t *testing.T) Request {
	req := studio(t, counting(9)...)
	playedAfter(t, req, setting.Edits{"fps": "20"})
	tweak(t, func(l *atlasformat.Layer) { l.Durations = []float64{50, 200, 50, 50, 50, 50, 50, 100, 50} })
	return req
}

func TestHoldsFollowTheirFramesThroughEveryStepAndBack(t *testing.T) {
	all := []float64{50, 200, 50, 50, 50, 50, 50, 100, 50}
	off := setting.Edits{"range": "all", "frames": "all", "make-loop": "0", "resample": "0", "loop": "oneshot"}
	cases := []struct {
		edits setting.Edits
		want  []float64
	}{
		{setting.Edits{"range": "0-3"}, []float64{50, 200, 50, 50}},
		{setting.Edits{"range": "0-3", "fps": "20"}, []float64{50, 200, 50, 50}},
		{setting.Edits{"range": "5-"}, []float64{50, 50, 100, 50}},
		{setting.Edits{"range": "2-5"}, []float64{50, 50, 50, 50}},
		{setting.Edits{"range": "1-1"}, []float64{200}},
		{setting.Edits{"frames": "3"}, []float64{50, 200, 50}},
		{setting.Edits{"make-loop": "2"}, []float64{50, 200, 50, 50, 50, 50, 50}},
		{setting.Edits{"resample": "5"}, []float64{250, 100, 100, 150, 100}},
		{setting.Edits{"resample": "3", "loop": "loop"}, []float64{300, 150, 200}},
		{setting.Edits{"range": "1-", "make-loop": "2", "resample": "3", "loop": "loop"}, []float64{250, 100, 100}},
	}
	for _, c := range cases {
		req := held(t)
		assert.Equal(t, c.want, playedAfter(t, req, c.edits), c.edits)
		assert.Equal(t, all, playedAfter(t, req, off), c.edits)
	}
	req := held(t)
	for _, c := range cases {
		edits := maps.Clone(off)
		maps.Copy(edits, c.edits)
		assert.Equal(t, c.want, playedAfter(t, req, edits), "straight from the last: %v", c.edits)
	}
}

func TestAHoldSetBetweenBakesJoinsTheOthers(t *testing.T) {
	req := held(t)
	playedAfter(t, req, setting.Edits{"range": "4-8"})
	tweak(t, func(l *atlasformat.Layer) { l.Durations = []float64{150, 50, 50, 50, 50} })
	assert.False(t, bake(t, req).Changed)
	assert.Equal(t, []float64{50, 200, 50, 50, 150, 50, 50, 50, 50}, playedAfter(t, req, setting.Edits{"range": "all"}))

	playedAfter(t, req, setting.Edits{"resample": "5"})
	tweak(t, func(l *atlasformat.Layer) { l.Durations = []float64{250, 400, 200, 40, 100} })
	assert.Equal(t, []float64{50, 200, 350, 50, 150, 50, 20, 20, 50}, playedAfter(t, req, setting.Edits{"resample": "0"}))
}

func TestARateSurvivesTheWindowsRounding(t *testing.T) {
	req := studio(t, counting(5)...)
	bake(t, req)
	tweak(t, func(l *atlasformat.Layer) { l.Durations = []float64{33.333, 66.666, 33.333, 33.333, 33.333} })
	req.set("range", "2-")
	assert.Equal(t, 30.0, bake(t, req).Layer.FPS)
	assert.Equal(t, []float64{66.666, 33.333333}, playedAfter(t, req, setting.Edits{"range": "1-2"}))
}

func TestHoldsLieOverAGIFsOwnTiming(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"a.gif"}
	g := &gif.GIF{Delay: []int{2, 4, 6, 8, 10}}
	for range g.Delay {
		g.Image = append(g.Image, image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{orange}))
	}
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, g))
	save(t, "a.gif", file.Bytes())

	assert.Equal(t, []float64{40, 60, 80}, playedAfter(t, req, setting.Edits{"range": "1-3"}))
	tweak(t, func(l *atlasformat.Layer) { l.Durations = []float64{40, 500, 80} })
	assert.Equal(t, []float64{20, 40, 500, 80, 100}, playedAfter(t, req, setting.Edits{"range": "all"}))
	assert.Equal(t, []float64{60, 580, 150}, playedAfter(t, req, setting.Edits{"resample": "3"}))
	assert.Equal(t, []float64{80, 100}, playedAfter(t, req, setting.Edits{"resample": "0", "range": "3-"}))
	assert.Equal(t, []float64{500, 80}, playedAfter(t, req, setting.Edits{"range": "2-3"}))
	assert.Equal(t, []float64{60, 80}, playedAfter(t, req, setting.Edits{"fps": "own"}))
}

func TestHoldsFollowARangeThatIsWrittenIntoTheRecord(t *testing.T) {
	req := held(t)
	save(t, manifest, []byte(strings.Replace(snapshot(t)[manifest], `"canvas"`, `"range":"1-3","canvas"`, 1)))
	assert.Equal(t, []float64{200, 50, 50}, playedAfter(t, req, nil))
}

func TestHoldsAreDroppedOnlyWithANotice(t *testing.T) {
	req := held(t)
	export(t, noise(9, 4, 4)...)
	assert.Equal(t, []float64{200, 50}, playedAfter(t, req, setting.Edits{"range": "1-2"}), "the art was only repainted")
	req.set("fps", 10)
	r := bake(t, req)
	assert.Equal(t, "the new --fps replaces the layer's holds", said(r))
	assert.Equal(t, timing{fps: 10}, timing{r.Layer.FPS, r.Layer.Durations})

	req = held(t)
	export(t, counting(12)...)
	r = bake(t, req)
	assert.Contains(t, said(r), "holds are dropped")
	assert.Equal(t, timing{fps: 20}, timing{r.Layer.FPS, r.Layer.Durations})
}
