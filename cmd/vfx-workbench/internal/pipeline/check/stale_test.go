package check

import (
	"net/http"
	"net/http/httptest"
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

func TestStaleImage(t *testing.T) {
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"art/1.png": {Data: fixture.PNG(effect(nil, ball(6)).Image)}})
	root := filepath.Join(dir, "vfx")
	_, err := bake.Bake(t.Context(), bake.Request{Sources: []string{filepath.Join(dir, "art")}, Root: root, Category: "cat", ID: "fx"})
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "art")))
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()
	locations := []string{root, server.URL + "/cat.manifest.json"}
	for _, location := range locations {
		assert.Empty(t, runOn(t, location, Options{}))
	}
	fixture.Write(t, root, fstest.MapFS{"cat/fx.png": {Data: fixture.PNG(effect(nil, ball(9)).Image)}})
	for _, location := range locations {
		assert.Equal(t, "cat/fx.png", only(t, runOn(t, location, Options{}), "stale-image", "not the one").File)
	}
}
