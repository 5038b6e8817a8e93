//go:build !js

// Command wasm compares PNG decoding with image/png in headless Chromium, on the
// flipbooks of the corpus:
//
//	go run ./bench/wasm
//
// It compiles bench/decode for the browser, and serves it the files.
package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/inbrowser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func main() { inbrowser.Main("decode", new(1), run) }

func run(t *testing.T, rig harness.Rig, site string) {
	flipbooks := os.DirFS(filepath.Join(rig.Art.Dir, "flipbooks"))
	names, err := fs.Glob(flipbooks, "*.png")
	require.NoError(t, err)
	fmt.Print(gltest.RunInBrowser(t, gltest.Program{
		Site:   site,
		Args:   names,
		Routes: map[string]http.Handler{"/flipbooks/": http.StripPrefix("/flipbooks", http.FileServerFS(flipbooks))},
	}))
}
