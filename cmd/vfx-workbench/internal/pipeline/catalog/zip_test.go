package catalog

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// saveZIP writes pairs of name and content, in order and with no cleaning.
func saveZIP(t *testing.T, flags uint16, pairs ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(pairs); i += 2 {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: pairs[i], Flags: flags})
		require.NoError(t, err)
		_, err = w.Write([]byte(pairs[i+1]))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	file := filepath.Join(t.TempDir(), "fx.zip")
	require.NoError(t, os.WriteFile(file, data.Bytes(), 0o666))
	return file
}

func TestZIPsAsToolsWriteThem(t *testing.T) {
	files := fixture.Atlas("fx", fixture.Layer{ID: "é"})
	manifest, image := string(files["fx.manifest.json"].Data), string(files["fx/é.png"].Data)
	for name, pairs := range map[string][]string{
		"backslashes":     {`vfx\fx.manifest.json`, manifest, `vfx\fx\é.png`, image},
		"code page 437":   {"fx.manifest.json", manifest, "fx/\x82.png", image},
		"appended to":     {"fx.manifest.json", "stale", "fx/é.png", image, "fx.manifest.json", manifest},
		"a stray picture": {"icons/icon.png", image, "game/vfx/fx.manifest.json", manifest, "game/vfx/fx/é.png", image},
		"at the deepest":  {strings.Repeat("a/", 32) + "é.png", image},
		"from Finder":     {"é.png", image, "__MACOSX/._é.png", "fork", ".DS_Store", ""},
	} {
		file := saveZIP(t, 0, pairs...)
		entries, err := Find(t.Context(), file)
		require.NoError(t, err, name)
		atlases, err := LoadAll(t.Context(), entries)
		require.NoError(t, err, name)
		require.Len(t, atlases, 1, name)
		assert.Equal(t, "é", atlases[0].Clips[0].ID, name)
		assert.Contains(t, entries[0].Files(atlases[0]), file, "%s: the archive must not be written over", name)
	}

	for want, file := range map[string]string{
		"atlases in 2 folders (a, deep/b)": saveZIP(t, 0, "a/fx.manifest.json", manifest, "deep/b/fx.manifest.json", manifest),
		"33 folders deep":                  saveZIP(t, 0, strings.Repeat(`a\`, 33)+"fx.manifest.json", manifest),
		"over the limit of 1024":           saveZIP(t, 0, strings.Repeat("a", 1025), manifest),
		"needs a password":                 saveZIP(t, 1, "fx.manifest.json", manifest),
		"only from a folder":               saveZIP(t, 0, "1.png", image, "2.png", image),
		"holds no manifest":                saveZIP(t, 0, "inner.zip", "PK"),
	} {
		_, err := Find(t.Context(), file)
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyAFileNamedSoIsAZIP(t *testing.T) {
	dot := &fstest.MapFile{Data: fixture.PNG(fixture.Noise(4, 4, 1))}
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"frames.zip/1.png": dot, "frames.zip/2.png": dot, "download": {Data: []byte("PK\x03\x04\xff")}})
	entries, err := Find(t.Context(), filepath.Join(dir, "frames.zip"))
	require.NoError(t, err)
	assert.True(t, entries[0].Converted())

	entries, err = Find(t.Context(), filepath.Join(dir, "download"))
	require.NoError(t, err)
	_, err = LoadAll(t.Context(), entries)
	assert.ErrorContains(t, err, "download is a ZIP")

	for location, want := range map[string]bool{"http://localhost/a.ZIP?v=2": true, "http://localhost/a.png": false, "a.zip": false} {
		assert.Equal(t, want, Downloads(location), location)
	}
}
