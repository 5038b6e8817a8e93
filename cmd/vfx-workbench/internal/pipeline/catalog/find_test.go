package catalog

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFindInListsManifestsButNotHiddenOnes(t *testing.T) {
	entries, err := FindIn(fstest.MapFS{"b.manifest.json": {}, "a.manifest.json": {}, "._a.manifest.json": {}, "a.png": {}}, "", "art")
	require.NoError(t, err)
	require.Len(t, entries, 2)
	assert.Equal(t, []string{"a", "b"}, []string{entries[0].Category(), entries[1].Category()})
}

func TestAddressKeepsItsEscapesAndQuery(t *testing.T) {
	files := http.StripPrefix("/my art", http.FileServerFS(fixture.Atlas("é 100%", fixture.Layer{ID: "a#b?"})))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "sig=1", r.URL.RawQuery)
		files.ServeHTTP(w, r)
	}))
	defer server.Close()
	entries, err := Find(t.Context(), server.URL+"/my%20art/%C3%A9%20100%25.manifest.json?sig=1#top")
	require.NoError(t, err)
	atlases, err := LoadAll(t.Context(), entries)
	require.NoError(t, err)
	assert.Equal(t, "é 100%/a#b?", frame.Clips(atlases)[0].Name())
}
