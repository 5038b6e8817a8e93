package catalog

import (
	"archive/zip"
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestBundlesOpen(t *testing.T) {
	nested := fstest.MapFS{"__MACOSX/x/a.manifest.json": {}}
	for name, file := range fixture.Atlas("fx", fixture.Layer{ID: "a"}) {
		nested["game/vfx/"+name] = file
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	require.NoError(t, w.AddFS(nested))
	require.NoError(t, w.Close())
	png := &fstest.MapFile{Data: fixture.PNG(fixture.Noise(4, 4, 1))}

	for name, bundle := range map[string]fstest.MapFS{
		"folder": nested,
		"zip":    {"vfx.ZIP": {Data: archive.Bytes()}},
		"png":    {"a.png": png},
		"sheet": {
			"p.png": png, "package.json": {Data: []byte(`{"name": "x"}`)},
			"p.json": {Data: []byte(`{"file": "p.png", "frames": {"a": {"x": 0, "y": 0, "w": 2, "h": 2}}}`)},
		},
	} {
		entries, err := FindInBundle(t.Context(), bundle, name)
		require.NoError(t, err, name)
		atlases, err := LoadAll(t.Context(), entries)
		require.NoError(t, err, name)
		require.Len(t, atlases, 1, name)
		assert.Equal(t, "a", atlases[0].Clips[0].ID, name)
	}

	_, err := FindInBundle(t.Context(), fstest.MapFS{"bad.zip": {Data: []byte("PK")}}, "bad.zip")
	assert.ErrorContains(t, err, "make the ZIP again")
	_, err = FindInBundle(t.Context(), fstest.MapFS{"fx.manifest.json": {}}, "fx.manifest.json")
	assert.ErrorContains(t, err, "without its images")
	_, err = FindInBundle(t.Context(), fstest.MapFS{"a.png": png, "b.png": png}, "frames")
	assert.ErrorContains(t, err, "frames holds no manifest")
}
