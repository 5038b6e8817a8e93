package check

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestAtlasJudgesEditedClips(t *testing.T) {
	entry, atlas := loadFrom(t, fixture.Atlas("cat", sound("fx", nil)))
	atlas.Clips[0].Pivot.X = -4
	only(t, Atlas(t.Context(), entry, atlas, Options{}), "pivot-outside")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Nil(t, Atlas(ctx, entry, atlas, Options{}))

	require.NoError(t, atlas.Manifest.Layers[0].SetExtra("ignore", []byte(`["pivot-outside"]`)))
	assert.Empty(t, Atlas(t.Context(), entry, atlas, Options{}))
}

func TestAtlasTakesFramesWithoutPixelsAsBlank(t *testing.T) {
	entry, atlas := loadFrom(t, fixture.Atlas("cat", effect(nil, ball(6), ball(7), ball(8))))
	atlas.Clips[0].Frames[1].X, atlas.Clips[0].Frames[2].Layer = 999, 7
	only(t, Atlas(t.Context(), entry, atlas, Options{}), "blank-frame", "frames 1-2")
	only(t, Atlas(t.Context(), entry, &loader.Atlas{}, Options{MaxMemory: 1}), "no-clips")
}

func TestEveryRuleIsInTheManual(t *testing.T) {
	root, err := corpus.ModuleRoot()
	require.NoError(t, err)
	manual, err := os.ReadFile(filepath.Join(root, "docs", "checking.md"))
	require.NoError(t, err)
	for _, r := range rules {
		assert.Contains(t, string(manual), "| `"+r.name+"` |")
	}
}
