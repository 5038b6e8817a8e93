package check

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestStale(t *testing.T) {
	dir := t.TempDir()
	source, root := filepath.Join(dir, "art"), filepath.Join(dir, "vfx")
	draw := func(name string, radius float64) {
		fixture.Write(t, source, fstest.MapFS{name: {Data: fixture.PNG(effect(nil, ball(radius)).Image)}})
	}
	draw("1.png", 6)
	draw("2.png", 9)
	_, err := bake.Bake(t.Context(), bake.Request{Sources: []string{source}, Root: root, Category: "cat", ID: "fx"})
	require.NoError(t, err)
	assert.Empty(t, runOn(t, root, Options{}))

	draw("2.png", 9)
	assert.Empty(t, runOn(t, root, Options{}), "newer, but the same")
	draw("2.png", 10)
	assert.Equal(t, "fx", only(t, runOn(t, root, Options{}), "stale", "bake --all "+root).Clip)

	require.NoError(t, os.RemoveAll(source))
	assert.Empty(t, runOn(t, root, Options{}), "a checkout without the art")
}
