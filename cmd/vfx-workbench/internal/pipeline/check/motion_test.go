package check

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAGlowFromAnEXRIsNotTakenForStraightAlpha(t *testing.T) {
	glow := effect(fields{"alpha": "premultiplied"}, ball(10), ball(11))
	only(t, inGrid(t, glow), "alpha-mode")
	glow.Fields["bakedFrom"] = fields{"premultiplied": true}
	assert.Empty(t, inGrid(t, glow))
}

func TestALayersVectorsAreOneOfItsImages(t *testing.T) {
	dir := t.TempDir()
	sheet, root := filepath.Join(dir, "box_3x1.png"), filepath.Join(dir, "vfx")
	require.NoError(t, os.WriteFile(sheet, fixture.PNG(fixture.Sliding("").Image), 0o666))
	req := bake.Request{Sources: []string{sheet}, Root: root, Category: "fx", ID: "box"}
	req.Edits = setting.Edits{"grid": "3x1", "motion": "true"}
	result, err := bake.Bake(t.Context(), req)
	require.NoError(t, err)
	assert.Empty(t, runOn(t, root, Options{MaxMemory: result.MemoryAfter}))
	only(t, runOn(t, root, Options{MaxMemory: result.MemoryAfter - 1}), "max-memory")

	vectors := filepath.Join(root, "fx", "box.motion.png")
	width, height := 8*result.Layer.GridCols, 8*result.Layer.GridRows
	require.NoError(t, os.WriteFile(vectors, fixture.PNG(fixture.Noise(width, height, 1)), 0o666))
	assert.Equal(t, "fx/box.motion.png", only(t, runOn(t, root, Options{}), "stale-image").File)

	require.NoError(t, os.Rename(vectors, filepath.Join(root, "fx", "old.motion.png")))
	findings := runOn(t, root, Options{})
	require.Len(t, findings, 2)
	assert.Equal(t, []string{"fx/box.motion.png", "fx/old.motion.png"}, []string{findings[0].File, findings[1].File})
	assert.Contains(t, findings[1].Message, "these motion vectors")
}
