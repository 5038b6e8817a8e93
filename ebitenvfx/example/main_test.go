//go:build !js

package main

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// burns reports whether there is fire around a point of the game, which fills the screen.
func burns(screen image.Image, x, y int) bool {
	size, fiery := screen.Bounds().Size(), 0
	for i := range 40 * 40 {
		r, _, b, _ := screen.At((x-20+i%40)*size.X/width, (y-20+i/40)*size.Y/height).RGBA()
		if r > 0xc000 && b < r*3/4 {
			fiery++
		}
	}
	return fiery > 200
}

func TestDesktop(t *testing.T) {
	display := xtest.Start(t, width, height)
	game := display.Run(xtest.Build(t, "."))
	display.Await(game, "the fire, and a dark corner", func(screen *image.RGBA) bool { return burns(screen, 130, 230) && !burns(screen, 580, 350) })
	// A click between two ticks is not seen.
	display.Do("mousemove", "580", "350", "mousedown", "1")
	display.Await(game, "an explosion at the click", func(screen *image.RGBA) bool { return burns(screen, 580, 350) })
}

func TestBrowser(t *testing.T) {
	site := gltest.BuildWasm(t, ".", "build")
	for _, file := range []string{"index.html", "../../examples/game/start.js"} {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(site, filepath.Base(file)), data, 0o600))
	}
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()
	tab := browser.Open(t, server.URL)
	require.NoError(t, chromedp.Do(tab, chromedp.EmulateViewport(width, height)))
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		file, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "screen.png"), file, 0o600))
		screen, err := png.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		if burns(screen, 130, 230) && burns(screen, width/2, height/2) && !burns(screen, 20, 20) {
			return
		}
		require.True(t, time.Now().Before(deadline), "the page never showed the fire and an explosion")
	}
}
