package bake

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

func TestStaleGoesByContent(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	layer := bake(t, req).Layer
	judge := func(l *atlasformat.Layer) []any {
		reason, err := provenance.Stale(t.Context(), "project/vfx", l)
		return []any{reason, err}
	}
	export(t, noise(2, 4, 4)...) // saved again, unchanged
	require.NoError(t, os.CopyFS("project/art", os.DirFS("art")))
	require.NoError(t, os.Rename("vfx", "project/vfx"))
	assert.Equal(t, []any{"", nil}, judge(&layer))
	assert.Equal(t, []any{"", nil}, judge(&atlasformat.Layer{TileSize: 4}))

	require.NoError(t, os.Remove("project/art/f9.png"))
	assert.Equal(t, []any{"../art has changed since it was baked", nil}, judge(&layer))
	require.NoError(t, os.RemoveAll("project/art"))
	_, err := provenance.Stale(t.Context(), "project/vfx", &layer)
	assert.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, layer.SetExtra(provenance.Field, []byte(`{"paths":["a"],"tile":-5}`)))
	_, err = provenance.Stale(t.Context(), "project/vfx", &layer)
	assert.ErrorContains(t, err, "bakedFrom cannot be read")
}

func TestEditedOptionsAreDue(t *testing.T) {
	req := studio(t, noise(2, 8, 8)...)
	req.set("tile", 4)
	bake(t, req)
	save(t, manifest, []byte(strings.Replace(snapshot(t)[manifest], `"tile":4`, `"tile":2`, 1)))
	survey, err := Plan(t.Context(), "vfx")
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	assert.Equal(t, 2, bake(t, survey.Due[0]).Layer.TileSize)
	survey, err = Plan(t.Context(), "vfx")
	require.NoError(t, err)
	assert.Equal(t, Survey{Current: 1}, survey)
}
