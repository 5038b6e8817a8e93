//go:build !js

// Command pages measures how much WebAssembly memory it takes to get a large atlas
// onto the GPU in headless Chromium, whole and page by page:
//
//	go run ./bench/pages
//
// It compiles this package again for the browser, where main_js.go measures.
package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

// The browser is driven by test helpers, which need a test to report to.
func main() {
	all := func(_, _ string) (bool, error) { return true, nil }
	testing.Main(all, []testing.InternalTest{{Name: "pages", F: run}}, nil, nil)
}

func run(t *testing.T) {
	t.Setenv("VFXATLAS_NO_SKIP", "1")
	root, err := corpus.ModuleRoot()
	require.NoError(t, err)
	site, files := gltest.BuildWasm(t, filepath.Join(root, "bench", "pages"), "build"), http.FileServer(http.Dir(largeAtlas(t)))
	for _, form := range []string{"png", "bc7"} {
		for _, way := range []string{"whole", "page by page"} {
			fmt.Print(gltest.RunInBrowser(t, gltest.Program{
				Site: site, Args: []string{form, way}, Routes: map[string]http.Handler{"/atlas/": http.StripPrefix("/atlas", files)},
			}))
		}
	}
}

// largeAtlas lists the one page of a compacted real atlas over and over, for 300 MiB of pixels.
func largeAtlas(t *testing.T) string {
	dir, tool, err := harness.Workspace()
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	art, err := benchart.Find()
	require.NoError(t, err)
	out, err := exec.Command(tool, "compact", filepath.Join(art.Dir, "atlases", "persistent"+atlasformat.Suffix), "--codec", "bc7", "-o", dir).CombinedOutput()
	require.NoError(t, err, "%s", out)
	atlas, err := loader.DescribeFile(t.Context(), loader.FS(os.DirFS(dir)), "persistent"+atlasformat.Suffix)
	require.NoError(t, err)
	require.Len(t, atlas.Layers, 1)
	large := atlasformat.Manifest{Category: "large", Format: atlasformat.Packed}
	for page := range int(300 << 20 / atlas.TextureBytes()) {
		large.Pages = append(large.Pages, atlas.Manifest.Pages[0])
		for _, l := range atlas.Manifest.Layers {
			l.ComponentID, l.Frames = fmt.Sprint(l.ComponentID, page), slices.Clone(l.Frames)
			for i := range l.Frames {
				l.Frames[i].Layer = page
			}
			large.Layers = append(large.Layers, l)
		}
	}
	data, err := large.Marshal()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "large"+atlasformat.Suffix), data, 0o666))
	return dir
}
