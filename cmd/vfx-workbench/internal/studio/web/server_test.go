package web

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

var plainPages = Pages{"index.html": []byte("home"), "pack/index.html": []byte("editor")}

func shelfOf(t *testing.T, location string) *Shelf {
	entries, err := catalog.Find(t.Context(), location)
	require.NoError(t, err)
	return NewShelf(location, entries)
}

// serve returns the address of a server that lasts as long as the test.
func serve(t *testing.T, pages Pages, location string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	shelf, done := shelfOf(t, location), make(chan error)
	go func() { done <- Serve(ctx, listener, "127.0.0.1", pages, shelf) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-done)
	})
	return "http://" + listener.Addr().String()
}

type answer struct {
	status    int
	body, tag string
}

func ask(t *testing.T, address string, change ...func(*http.Request)) answer {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	for _, apply := range change {
		apply(request)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return answer{response.StatusCode, string(body), response.Header.Get("ETag")}
}

func TestOnlyPagesAndTheAtlasesFilesAreServed(t *testing.T) {
	outer := t.TempDir()
	secret := &fstest.MapFile{Data: fixture.PNG(fixture.Noise(8, 4, 9))}
	files := fixture.Atlas("fx", fixture.Layer{ID: "a é#1"}, fixture.Layer{ID: "link"})
	delete(files, "fx/link.png")
	files["notes.txt"], files["fx/unused.png"], files["../outside.png"] = secret, secret, secret
	files["sly.manifest.json"] = &fstest.MapFile{Data: []byte(`{"category": "sly", "format": "png-packed", "layers": [],
		"pages": [{"file": "notes.txt", "width": 8, "height": 4}]}`)}
	dir := fixture.Write(t, filepath.Join(outer, "vfx"), files)
	require.NoError(t, os.Symlink(filepath.Join(outer, "outside.png"), filepath.Join(dir, "fx", "link.png")))
	address := serve(t, plainPages, dir)

	assert.Equal(t, "home", ask(t, address).body)
	assert.Equal(t, "editor", ask(t, address+"/pack").body)
	assert.Equal(t, string(files["fx/a é#1.png"].Data), ask(t, address+"/atlas/fx/a%20%C3%A9%231.png").body)
	for _, path := range strings.Fields("notes.txt fx/unused.png fx/link.png fx fx/ ../outside.png ..%2Foutside.png fx/../notes.txt") {
		assert.Equal(t, http.StatusNotFound, ask(t, address+"/atlas/"+path).status, path)
	}
}

func TestFramesBehindALinkOutAreNotServed(t *testing.T) {
	frame := &fstest.MapFile{Data: fixture.PNG(fixture.Noise(4, 4, 1))}
	outer := fixture.Write(t, t.TempDir(), fstest.MapFS{"puff/1.png": frame, "puff/2.png": frame, "outside.png": frame})
	address := serve(t, plainPages, filepath.Join(outer, "puff"))
	assert.Contains(t, ask(t, address+"/atlas/puff").body, "png-packed")
	require.NoError(t, os.Symlink(filepath.Join(outer, "outside.png"), filepath.Join(outer, "puff", "3.png")))
	assert.Equal(t, http.StatusNotFound, ask(t, address+"/atlas/puff").status)
}

func TestForeignHostsAndWritesAreRefused(t *testing.T) {
	address := serve(t, plainPages, "")
	for host, want := range map[string]int{"localhost:1": 200, "[::1]:1": 200, "example.test": 403, "localhost.example.test": 403, "192.0.2.1": 403} {
		assert.Equal(t, want, ask(t, address, func(r *http.Request) { r.Host = host }).status, host)
	}
	put := func(r *http.Request) { r.Method = http.MethodPut }
	assert.Equal(t, http.StatusMethodNotAllowed, ask(t, address+"/atlas/body.manifest.json", put).status)
}

func TestPollsAreConditionalAndSeeNewFiles(t *testing.T) {
	dir := fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a"}))
	address := serve(t, plainPages, dir)
	first := ask(t, address+"/atlas/fx/a.png")
	ifChanged := func(r *http.Request) { r.Header.Set("If-None-Match", first.tag) }
	assert.Equal(t, http.StatusNotModified, ask(t, address+"/atlas/fx/a.png", ifChanged).status)

	fixture.Write(t, dir, fixture.Atlas("fx", fixture.Layer{ID: "a", Image: fixture.Noise(8, 4, 7)}, fixture.Layer{ID: "b"}))
	assert.Equal(t, http.StatusOK, ask(t, address+"/atlas/fx/a.png", ifChanged).status)
	assert.Equal(t, http.StatusOK, ask(t, address+"/atlas/fx/b.png").status)
}

func TestExportTidiesItsOwnFilesAndTouchesNoOthers(t *testing.T) {
	files := fixture.Atlas("fx", fixture.Layer{ID: "a"}, fixture.Layer{ID: "b"})
	files["notes.txt"] = &fstest.MapFile{}
	dir, site := fixture.Write(t, t.TempDir(), files), t.TempDir()
	require.NoError(t, Export(t.Context(), plainPages, shelfOf(t, dir), site))
	assert.FileExists(t, filepath.Join(site, "atlas/fx/b.png"))
	assert.NoFileExists(t, filepath.Join(site, "atlas/notes.txt"))

	fixture.Write(t, dir, fixture.Atlas("fx", fixture.Layer{ID: "a"}))
	require.NoError(t, Export(t.Context(), plainPages, shelfOf(t, dir), site))
	assert.FileExists(t, filepath.Join(site, "atlas/fx/a.png"))
	assert.NoFileExists(t, filepath.Join(site, "atlas/fx/b.png"))

	assert.ErrorContains(t, Export(t.Context(), plainPages, shelfOf(t, dir), dir), "holds other files")
	assert.ErrorContains(t, Export(t.Context(), plainPages, shelfOf(t, filepath.Join(site, "atlas")), site), "is being exported")
}

func TestExportSparesBakedArt(t *testing.T) {
	root := t.TempDir()
	dir, site := filepath.Join(root, "g"), filepath.Join(root, "site")
	export := func(layers ...fixture.Layer) error {
		return Export(t.Context(), plainPages, shelfOf(t, fixture.Write(t, dir, fixture.Atlas("fx", layers...))), site)
	}
	require.NoError(t, export(fixture.Layer{ID: "a", Tile: 4}))
	record := map[string]any{"paths": []string{"../site/atlas/fx/a.png"}}
	baked := fixture.Layer{ID: "b", Tile: 8, Fields: map[string]any{"bakedFrom": record}}
	assert.ErrorContains(t, export(fixture.Layer{ID: "a", Tile: 8}, baked), "fx/b was baked from")
	require.NoError(t, export(baked))
	assert.FileExists(t, filepath.Join(site, "atlas/fx/a.png"))
}

func TestExportFinishesOneThatWasKilled(t *testing.T) {
	files := fixture.Atlas("fx", fixture.Layer{ID: "a"})
	shelf := shelfOf(t, fixture.Write(t, t.TempDir(), files))
	left := fstest.MapFS{"pack/.vfxatlas-staged-1": {}, "atlas/fx/a.png": files["fx/a.png"]}
	require.NoError(t, Export(t.Context(), plainPages, shelf, fixture.Write(t, t.TempDir(), left)))

	left["index.html"] = &fstest.MapFile{Data: []byte("someone's own")}
	assert.ErrorContains(t, Export(t.Context(), plainPages, shelf, fixture.Write(t, t.TempDir(), left)), "such as index.html")
}

func TestWithoutGoItSaysWhyItCannotBuild(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	_, err := LoadPages(t.Context(), func() {})
	assert.ErrorContains(t, err, "no go command on the PATH; use a release archive")
}
