package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAnExportPublishesNoRecord(t *testing.T) {
	record := map[string]any{"bakedFrom": map[string]any{"paths": []string{"../../home/me/secret"}}, "mine": 7}
	dir, out := fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a", Fields: record})), t.TempDir()
	entries, err := catalog.Find(t.Context(), dir)
	require.NoError(t, err)
	require.NoError(t, Export(t.Context(), Pages{"index.html": []byte("page")}, NewShelf(dir, entries), out))

	manifest, _ := os.ReadFile(filepath.Join(out, index.Folder, "fx.manifest.json"))
	assert.Contains(t, string(manifest), `"mine"`)
	assert.NotContains(t, string(manifest), "secret")
	list, _ := os.ReadFile(filepath.Join(out, index.File))
	assert.Contains(t, string(list), `"abridged":true`, "so that the page offers no Save, which would lose the records")
}
