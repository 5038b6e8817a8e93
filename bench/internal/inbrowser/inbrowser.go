//go:build !js

// Package inbrowser runs a benchmark that needs a browser.
package inbrowser

import (
	"path/filepath"
	"testing"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// Main is [harness.Main] with the tool built, and with the benchmark of that name built as a site.
// It runs as a test, since the helpers that drive the browser report to one.
func Main(name string, runs *int, benchmark func(t *testing.T, rig harness.Rig, site string)) {
	test := func(t *testing.T) {
		t.Setenv("VFXATLAS_NO_SKIP", "1")
		site := gltest.BuildWasm(t, filepath.Join(must.Get(corpus.ModuleRoot()), "bench", name), "build")
		harness.Run(*runs, harness.WithTool(func(rig harness.Rig) { benchmark(t, rig, site) }))
	}
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: name, F: test}}, nil, nil)
}
