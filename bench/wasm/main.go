//go:build !js

// Command wasm compares PNG decoding with image/png in headless Chromium, on the
// flipbooks of the corpus:
//
//	go run ./bench/wasm
//
// It compiles this package again for the browser, where main_js.go measures.
package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// The browser is driven by test helpers, which need a test to report to.
func main() {
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "wasm", F: run}}, nil, nil)
}

func run(t *testing.T) {
	t.Setenv("VFXATLAS_NO_SKIP", "1")
	root, err := corpus.ModuleRoot()
	require.NoError(t, err)
	art, err := benchart.Find()
	require.NoError(t, err)
	flipbooks := os.DirFS(filepath.Join(art.Dir, "flipbooks"))
	names, err := fs.Glob(flipbooks, "*.png")
	require.NoError(t, err)
	require.NotEmpty(t, names, "the corpus has no flipbooks")
	fmt.Print(gltest.RunInBrowser(t, gltest.Program{
		Site:   gltest.BuildWasm(t, filepath.Join(root, "bench", "wasm"), "build"),
		Args:   names,
		Routes: map[string]http.Handler{"/flipbooks/": http.StripPrefix("/flipbooks", http.FileServerFS(flipbooks))},
	}))
}
