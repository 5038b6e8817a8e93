package bake

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestNewLayerHasExactPixelsAndTheDefaults(t *testing.T) {
	frames := noise(5, 40, 40)
	req := studio(t, frames...)
	var steps []int
	req.Progress = func(done, total int) { steps = append(steps, 100*done/total) }
	t.Setenv("SOURCE_DATE_EPOCH", "86400")
	r := bake(t, req)
	assert.Equal(t, &Result{Category: "fx", Layer: r.Layer, Changed: true, MemoryAfter: 4 * 120 * 80, SourceFrame: image.Pt(40, 40)}, r)
	l := r.Layer
	assert.Equal(t, []any{30.0, atlasformat.OneShot, atlasformat.BlendAlpha, atlasformat.Point{X: 20, Y: 20}, "1970-01-02T00:00:00.000Z"},
		[]any{l.FPS, l.LoopMode, l.Blend, l.Pivot, l.BakedAt})
	got := tiles(t, req)
	require.Len(t, got, 5)
	for i, m := range frames {
		assert.Equal(t, pixels(m), got[i])
	}
	assert.Contains(t, snapshot(t)[manifest], `"paths":["../art"]`)
	assert.True(t, slices.IsSorted(steps) && steps[0] == 0 && steps[len(steps)-1] == 100, steps)
}

func TestOnlyARealChangeMovesBytesOrBakedAt(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	first := bake(t, req).Layer.BakedAt
	save(t, manifest, []byte("\ufeff"+strings.ReplaceAll(snapshot(t)[manifest], `,"`, `, "`)))
	before := snapshot(t)
	t.Setenv("SOURCE_DATE_EPOCH", "2")
	assert.False(t, bake(t, req).Changed)
	assert.Equal(t, before, snapshot(t))

	require.NoError(t, os.Rename("art", "moved"))
	req.Sources = []string{"moved"}
	assert.Equal(t, first, bake(t, req).Layer.BakedAt)
	assert.Contains(t, snapshot(t)[manifest], "../moved")

	req.set("fps", 12)
	assert.Equal(t, "1970-01-01T00:00:02.000Z", bake(t, req).Layer.BakedAt)
	t.Setenv("SOURCE_DATE_EPOCH", "3")
	save(t, "moved/f8.png", fixture.PNG(fixture.Noise(4, 4, 9)))
	assert.Equal(t, "1970-01-01T00:00:03.000Z", bake(t, req).Layer.BakedAt)
}

func TestTheRestOfTheManifestIsKept(t *testing.T) {
	req := studio(t, noise(3, 8, 8)...)
	fixture.Write(t, "vfx", fixture.Atlas("fx",
		fixture.Layer{ID: "boom", Fields: map[string]any{"layerIndex": 3, "ignore": []string{"edge"}}},
		fixture.Layer{ID: "other", Fields: map[string]any{"layerIndex": 0, "palette": "warm"}}))
	before := snapshot(t)
	req.Force = true
	r := bake(t, req)
	assert.Equal(t, []int64{4 * 8 * 4 * 4, 4 * 16 * 16 * 4}, []int64{r.MemoryBefore, r.MemoryAfter})
	assert.Equal(t, 3, r.Layer.LayerIndex)
	after := snapshot(t)
	assert.Regexp(t, `(?s)"ignore":\s*\[\s*"edge".*"palette":\s*"warm"`, after[manifest])
	assert.Equal(t, before["vfx/fx/other.png"], after["vfx/fx/other.png"])
	req.ID = "new"
	assert.Equal(t, 1, bake(t, req).Layer.LayerIndex, "a gap is filled first")

	_, err := Remove(t.Context(), "vfx", "fx", "other", Despite{Handwork: true})
	require.NoError(t, err)
	assert.NoFileExists(t, "vfx/fx/other.png")
	m, err := guarded.ReadManifest(manifest)
	require.NoError(t, err)
	require.Len(t, m.Layers, 2)
	assert.Equal(t, []int{3, 1}, []int{m.Layers[0].LayerIndex, m.Layers[1].LayerIndex})
	_, err = Remove(t.Context(), "vfx", "fx", "other", Despite{})
	assert.ErrorContains(t, err, `has no layer "other"`)
}

func TestEightBakesAtOnceAllLand(t *testing.T) {
	req := studio(t, noise(4, 16, 16)...)
	var wg sync.WaitGroup
	for i := range 8 {
		req := req
		req.ID = fmt.Sprint("layer", i)
		wg.Go(func() {
			_, err := Bake(t.Context(), req)
			assert.NoError(t, err)
		})
	}
	wg.Wait()
	for i := range 8 {
		req.ID = fmt.Sprint("layer", i)
		assert.Len(t, tiles(t, req), 4)
	}
}

func TestRefusalLeavesEveryFileAsItWas(t *testing.T) {
	good := studio(t, noise(3, 8, 8)...)
	bake(t, good)
	whole := fixture.PNG(fixture.Noise(8, 8, 1))
	save(t, "torn/1.png", whole)
	save(t, "torn/2.png", whole[:80])
	save(t, "noise.png", whole)
	save(t, "vfx/broken.manifest.json", []byte("{,"))
	save(t, "vfx/packed.manifest.json", []byte(`{"category":"packed","format":"png-packed","pages":[],"layers":[]}`))
	save(t, "vfx/blocked", nil)
	before := snapshot(t)
	from := func(source string) func(*Request) { return func(r *Request) { r.Sources = []string{source} } }
	for want, change := range map[string]func(*Request){
		"2.png":                             from("torn"),
		"--grid CxR":                        from("noise.png"),
		"boom.png is being read":            from("vfx/fx/boom.png"),
		"would be written among the frames": func(r *Request) { r.Sources, r.ID = []string{"vfx/fx"}, "new" },
		"broken.manifest.json":              func(r *Request) { r.Category = "broken" },
		"png-packed, which cannot be baked": func(r *Request) { r.Category = "packed" },
		"blocked":                           func(r *Request) { r.Category = "blocked" },
		`"FX" differs from "fx"`:            func(r *Request) { r.Category = "FX" },
		`"Boom" differs from "boom"`:        func(r *Request) { r.ID = "Boom" },
		"not a plain name":                  func(r *Request) { r.ID = "../boom" },
		"3 frames do not fit in a 2x1 grid": func(r *Request) { r.set("grid", "2x1") },
		"the art has 3 frames, not 4":       func(r *Request) { r.set("frames", 4) },
		"too small for a 9x1 grid":          func(r *Request) { r.Sources, r.Edits = []string{"noise.png"}, setting.Edits{"grid": "9x1"} },
		`loop: "bounce"`:                    func(r *Request) { r.set("loop", "bounce") },
		"18000x18000 sheet":                 func(r *Request) { r.set("tile", 9000) },
		"so give --tile 4096 or less":       func(r *Request) { r.ID, r.Edits = "new", setting.Edits{"tile": "8000", "grid": "3x1"} },
	} {
		req := good
		change(&req)
		_, err := Bake(t.Context(), req)
		require.Error(t, err, want)
		assert.Contains(t, flags.Error(err), want)
		assert.Equal(t, before, snapshot(t), want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	good.set("tile", 4)
	good.Progress = func(done, total int) {
		if done == total {
			cancel()
		}
	}
	_, err := Bake(ctx, good)
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, snapshot(t))
}

func TestSourcesGammaGetsANotice(t *testing.T) {
	req := studio(t, noise(1, 4, 4)...)
	save(t, "art/f9.png", fixture.WithChunk(fixture.PNG(fixture.Noise(4, 4, 1)), "gAMA", binary.BigEndian.AppendUint32(nil, 100000)))
	assert.Contains(t, said(bake(t, req)), "f9.png has a gamma of 1 (gAMA), which is ignored")
}
