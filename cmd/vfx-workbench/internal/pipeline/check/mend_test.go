package check

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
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
		edits      setting.Edits
	}{
		{"loop-seam", "--make-loop 6", growing, setting.Edits{"loop": "loop"}},
		{"cut-off", "--fade-edges 4", []drawing{ball(6), disc(3, 14, 9, 2)}, setting.Edits{"tile": "16"}},
		{"opaque", "--black-to-alpha", []drawing{ball(6).with(onBlack), ball(9).with(onBlack)}, setting.Edits{"blend": "alpha"}},
		{"blank-frame", "--range 1-3", shrinking, setting.Edits{"range": "1-"}},
		{"blank-frame", "--range 0-2", shrinking, setting.Edits{"resample": "5"}},
		{"blank-frame", "--range 0-4", shrinking, setting.Edits{"direction": "reverse"}},
		{"repeated-frame", "--range 0-2", []drawing{ball(6), ball(9), ball(12), ball(6)}, setting.Edits{"loop": "loop"}},
	} {
		t.Run(c.step, func(t *testing.T) {
			files := fstest.MapFS{}
			for i, frame := range c.frames {
				files[fmt.Sprintf("art/%d.png", i)] = &fstest.MapFile{Data: fixture.PNG(effect(nil, frame).Image)}
			}
			t.Chdir(fixture.Write(t, t.TempDir(), files))
			findAfter := func(edits setting.Edits) (found []Finding) {
				_, err := bake.Bake(t.Context(), bake.Request{Sources: []string{"art"}, Root: "vfx", Category: "cat", ID: "fx", Edits: edits})
				require.NoError(t, err)
				return slices.DeleteFunc(runOn(t, "vfx", Options{}), func(f Finding) bool { return f.Rule != c.rule })
			}
			found := findAfter(c.edits)
			require.Len(t, found, 1)
			assert.Contains(t, found[0].Message, c.step)
			assert.Empty(t, findAfter(found[0].Mend))
		})
	}
}

func TestMendingKeepsHoldsAndTheRate(t *testing.T) {
	files := fstest.MapFS{}
	for i, frame := range []drawing{nothing, nothing, ball(12), ball(9), ball(6), ball(3), nothing, nothing} {
		files[fmt.Sprintf("art/%d.png", i)] = &fstest.MapFile{Data: fixture.PNG(effect(nil, frame).Image)}
	}
	t.Chdir(fixture.Write(t, t.TempDir(), files))
	req := bake.Request{Sources: []string{"art"}, Root: "vfx", Category: "cat", ID: "fx", Edits: setting.Edits{"fps": "20"}}
	_, err := bake.Bake(t.Context(), req)
	require.NoError(t, err)
	const file = "vfx/cat.manifest.json"
	manifest, err := os.ReadFile(file)
	require.NoError(t, err)
	held := strings.Replace(string(manifest), `"fps"`, `"durations": [50, 50, 200, 50, 50, 50, 50, 50], "fps"`, 1)
	require.NoError(t, os.WriteFile(file, []byte(held), 0o666))

	found := slices.DeleteFunc(runOn(t, "vfx", Options{}), func(f Finding) bool { return f.Rule != "blank-frame" })
	require.Len(t, found, 1)
	req.Edits = found[0].Mend
	result, err := bake.Bake(t.Context(), req)
	require.NoError(t, err)
	assert.Equal(t, []float64{50, 200, 50, 50, 50}, result.Layer.Durations)
}
