package check

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestTheStepThatAFindingNamesMendsIt(t *testing.T) {
	var growing []drawing
	for i := range 24 {
		growing = append(growing, ball(4+float64(i)/2))
	}
	shrinking := []drawing{ball(12), ball(9), ball(6), ball(3), nothing, nothing, nothing, nothing, nothing}
	for _, c := range []struct {
		rule, step string
		frames     []drawing
		req        bake.Request
	}{
		{"loop-seam", "--make-loop 6", growing, bake.Request{LoopMode: atlasformat.Loop}},
		{"cut-off", "--fade-edges 4", []drawing{ball(6), disc(3, 14, 9, 2)}, bake.Request{Tile: 16}},
		{"opaque", "--black-to-alpha", []drawing{ball(6).with(onBlack), ball(9).with(onBlack)}, bake.Request{Blend: atlasformat.BlendAlpha}},
		{"blank-frame", "--range 1-3", shrinking, bake.Request{Steps: reel.Changes{Range: &reel.Range{First: 1}}}},
		{"blank-frame", "--range 0-2", shrinking, bake.Request{Steps: reel.Changes{Resample: new(5)}}},
		{"blank-frame", "--range 0-4", shrinking, bake.Request{Direction: atlasformat.Reverse}},
		{"repeated-frame", "--range 0-2", []drawing{ball(6), ball(9), ball(12), ball(6)}, bake.Request{LoopMode: atlasformat.Loop}},
	} {
		t.Run(c.step, func(t *testing.T) {
			files := fstest.MapFS{}
			for i, frame := range c.frames {
				files[fmt.Sprintf("art/%d.png", i)] = &fstest.MapFile{Data: fixture.PNG(effect(nil, frame).Image)}
			}
			t.Chdir(fixture.Write(t, t.TempDir(), files))
			findAfter := func(req bake.Request) (found []Finding) {
				req.Sources, req.Root, req.Category, req.ID = []string{"art"}, "vfx", "cat", "fx"
				_, err := bake.Bake(t.Context(), req)
				require.NoError(t, err)
				return slices.DeleteFunc(runOn(t, "vfx", Options{}), func(f Finding) bool { return f.Rule != c.rule })
			}
			found := findAfter(c.req)
			require.Len(t, found, 1)
			assert.Contains(t, found[0].Message, c.step)
			assert.Empty(t, findAfter(bake.Request{Steps: *found[0].Mend}))
		})
	}
}
