//go:build !js

// Package inbrowser runs a benchmark that needs a browser.
package inbrowser

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// Main is [harness.Main] with the tool built, and with the benchmark of that name built as a site.
// It runs as a test, since the helpers that drive the browser report to one.
func Main(name string, runs *int, benchmark func(t *testing.T, rig harness.Rig, site string)) {
	test := func(t *testing.T) {
		t.Setenv("VFXATLAS_NO_SKIP", "1")
		root, err := corpus.ModuleRoot()
		require.NoError(t, err)
		site := gltest.BuildWasm(t, filepath.Join(root, "bench", name), "build")
		require.NoError(t, harness.Run(*runs, harness.WithTool(func(rig harness.Rig) error {
			benchmark(t, rig, site)
			return nil
		})))
	}
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: name, F: test}}, nil, nil)
}
