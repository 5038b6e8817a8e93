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
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/inbrowser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() { inbrowser.Main("pages", new(1), run) }

func run(t *testing.T, rig harness.Rig, site string) {
	writeLargeAtlas(t, rig)
	files := http.FileServer(http.Dir(rig.Dir))
	for _, form := range []string{"png", "bc7"} {
		for _, way := range []string{"whole", "page by page"} {
			fmt.Print(gltest.RunInBrowser(t, gltest.Program{
				Site: site, Args: []string{form, way}, Routes: map[string]http.Handler{"/atlas/": http.StripPrefix("/atlas", files)},
			}))
		}
	}
}

// writeLargeAtlas lists the one page of a compacted real atlas over and over, for 300 MiB of pixels.
func writeLargeAtlas(t *testing.T, rig harness.Rig) {
	source := filepath.Join(rig.Art.Dir, "atlases", "persistent"+atlasformat.Suffix)
	rig.Command("compact", source, "--codec", "bc7", "-o", rig.Dir)
	atlas, err := loader.DescribeFile(t.Context(), loader.FS(os.DirFS(rig.Dir)), "persistent"+atlasformat.Suffix)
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
	require.NoError(t, os.WriteFile(filepath.Join(rig.Dir, "large"+atlasformat.Suffix), data, 0o666))
}
