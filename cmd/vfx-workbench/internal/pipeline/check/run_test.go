package check

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestRunReportsEverythingAtOnce(t *testing.T) {
	files := fixture.Atlas("a", sound("odd", fields{"pivot": fields{"x": 0.5, "y": 0.5}}), sound("gone", nil), sound("torn", nil))
	delete(files, "a/gone.png")
	files["a/torn.png"].Data = files["a/torn.png"].Data[:100]
	files["b.manifest.json"] = &fstest.MapFile{Data: fixture.Manifest("b", sound("x", fields{"fps": -1}), sound("y", fields{"loopMode": "often"}))}
	var got []string
	for _, f := range onDisk(t, files, Options{}) {
		got = append(got, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.File, " ", f.Clip))
	}
	assert.Equal(t, []string{
		"error load a/gone.png gone", "error load a/torn.png torn", "warning pivot-fraction a.manifest.json odd",
		"error load b.manifest.json x", "error load b.manifest.json y",
	}, got)
}

func TestRunWithATornBareSheet(t *testing.T) {
	files := fstest.MapFS{"s.png": {Data: fixture.PNG(sound("fx", nil).Image)[:100]}}
	entry := catalog.Entry{Source: loader.FS(files), Name: "s.png", Grid: grid.Grid{Cols: 2, Rows: 1}}
	report, err := Run(t.Context(), []catalog.Entry{entry}, Options{}, func(int, int) {})
	require.NoError(t, err)
	only(t, report.Findings, "load", "s.png")
}

func TestRunOverHTTP(t *testing.T) {
	files := fixture.Atlas("cat", sound("fx", nil))
	files["cat/fx.png"].Data = withGamma(files["cat/fx.png"].Data, 100000)
	server := httptest.NewServer(http.FileServerFS(files))
	defer server.Close()
	only(t, runOn(t, server.URL+"/cat.manifest.json", Options{}), "color-profile")
	only(t, runOn(t, server.URL+"/dog.manifest.json", Options{}), "no-atlas", "404")
}

func TestRealAtlasesHaveOnlyTheirKnownFaults(t *testing.T) {
	var found []string
	for _, f := range runOn(t, corpus.Path(t, "atlases"), Options{}) {
		found = append(found, f.Clip+" "+f.Rule)
	}
	assert.Equal(t, []string{"explosion mostly-empty", "explosion webgl2-limit", "puff abrupt-end"}, found)
}

func TestRunLeavesOutRemediesForPrograms(t *testing.T) {
	files := fixture.Atlas("cat", sound("fx", fields{"tileSize": 60000}))
	assert.NotContains(t, only(t, onDisk(t, files, Options{}), "load", "16384").Message, "Limits.")
}

func TestRunDoesNotReadOnFromAServerThatSendsTooMuch(t *testing.T) {
	var images atomic.Int32
	files := fixture.Atlas("cat", sound("fx", nil))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/cat/fx.png" {
			images.Add(1)
			w.Header().Set("Content-Length", "4000000000")
		}
		_, _ = w.Write(files[r.URL.Path[1:]].Data)
	}))
	defer server.Close()
	only(t, runOn(t, server.URL+"/cat.manifest.json", Options{}), "load", "larger than the limit")
	assert.EqualValues(t, 1, images.Load())
}
