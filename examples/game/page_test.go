//go:build !js

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/examples/game/shipped"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func buildSite(t *testing.T, flags ...string) string {
	site := gltest.BuildWasm(t, ".", append([]string{"build", "-ldflags=-s"}, flags...)...)
	for _, name := range []string{"index.html", "start.js"} {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(site, name), data, 0o600))
	}
	return site
}

func gzippedSize(t *testing.T, site string) int {
	var zipped bytes.Buffer
	for _, name := range []string{"index.html", "start.js", "wasm_exec.js", "main.wasm"} {
		data, err := os.ReadFile(filepath.Join(site, name))
		require.NoError(t, err)
		w := gzip.NewWriter(&zipped)
		_, err = w.Write(data)
		require.NoError(t, err)
		require.NoError(t, w.Close())
	}
	t.Logf("%d bytes", zipped.Len())
	return zipped.Len()
}

func TestPage(t *testing.T) {
	site := buildSite(t)
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()

	t.Run("is small", func(t *testing.T) {
		assert.Less(t, gzippedSize(t, site), 2_000_000)
		assert.Less(t, gzippedSize(t, buildSite(t, "-tags=nocodecs")), 1_850_000)
	})

	t.Run("says what is missing", func(t *testing.T) {
		tab := browser.Open(t, server.URL, func(m chromedp.ConsoleMessage) bool { return strings.Contains(m.URL, "/atlas/") })
		awaitStatus(tab, t, ".effects.json")
	})

	t.Run("plays on through two lost contexts", func(t *testing.T) {
		require.NoError(t, os.CopyFS(filepath.Join(site, "atlas"), shipped.FS))
		pages, _ := filepath.Glob(filepath.Join(site, "atlas", "*", "*.png"))
		for _, page := range pages { // so that only blocks can draw the fire
			if !strings.HasSuffix(page, atlasformat.MotionSuffix) {
				require.NoError(t, os.Remove(page))
			}
		}
		tab := browser.Open(t, server.URL)
		browser.Eval[string](t, tab, `document.querySelector("canvas").style.width = "320px"`) // software GL is slow
		showsFire := func(screen *image.RGBA) bool { return fire(screen) > 100 }
		awaitStatus(tab, t, "Press a key")
		awaitScreen(tab, t, "fire", showsFire)
		browser.Eval[bool](t, tab, `!!(window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"))`)
		for range 2 {
			browser.Eval[bool](t, tab, `loser.loseContext(), new Promise((done) => setTimeout(done, 200, true))`)
			awaitScreen(tab, t, "no fire", func(screen *image.RGBA) bool { return fire(screen) == 0 })
			browser.Eval[bool](t, tab, `loser.restoreContext(), true`)
			awaitScreen(tab, t, "fire again", showsFire)
		}
		require.NoError(t, chromedp.Do(tab, chromedp.KeyEvent(" ")))
		awaitStatus(tab, t, "space fires")
	})
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "the page never showed %s", what)
	}
}

func awaitStatus(tab context.Context, t *testing.T, text string) {
	t.Helper()
	await(t, text, func() bool {
		return strings.Contains(browser.Eval[string](t, tab, `document.getElementById("status").textContent`), text)
	})
}

func awaitScreen(tab context.Context, t *testing.T, what string, shown func(*image.RGBA) bool) {
	t.Helper()
	await(t, what, func() bool {
		file, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "screen.png"), file, 0o600))
		decoded, err := png.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		screen := image.NewRGBA(decoded.Bounds())
		draw.Draw(screen, screen.Rect, decoded, image.Point{}, draw.Src)
		return shown(screen)
	})
}
