//go:build !js

package webgl

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// loadingRoutes is what the tests in loading_js_test.go talk to.
func loadingRoutes() map[string]http.Handler {
	var cut atomic.Bool
	var version atomic.Int32
	aborted, notModified := make(chan struct{}, 8), make(chan struct{})
	awaiting := func(event <-chan struct{}) http.HandlerFunc {
		return func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-event:
			case <-r.Context().Done():
			}
		}
	}
	begin := func(w http.ResponseWriter) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Length", "23")
		_, _ = io.WriteString(w, "first half, ")
		_ = http.NewResponseController(w).Flush()
	}
	routes := map[string]http.Handler{
		"/large/": http.StripPrefix("/large", http.FileServerFS(fixture.Atlas("large", fixture.Layer{ID: "a", Tile: 4096, Cols: 1, Image: image.NewNRGBA(image.Rect(0, 0, 4096, 4096))}))),
	}
	for pattern, handler := range map[string]http.HandlerFunc{
		"/echo/":         func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RequestURI) },
		"/authorization": func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Header.Get("Authorization")) },
		"/aborted":       awaiting(aborted),
		"/not-modified":  awaiting(notModified),
		"/fetch/hang-up": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"/edit":          func(http.ResponseWriter, *http.Request) { version.Add(1) },
		"/stall": func(w http.ResponseWriter, r *http.Request) {
			begin(w)
			<-r.Context().Done()
			aborted <- struct{}{}
		},
		"/cut-once": func(w http.ResponseWriter, _ *http.Request) {
			if begin(w); cut.Swap(true) {
				_, _ = io.WriteString(w, "second half")
			}
		},
		// A plain file server that invites caching, and passes no CORS preflight.
		"GET /live/{name...}": func(w http.ResponseWriter, r *http.Request) {
			n := version.Load()
			tile := image.Rect(0, 0, 4, 4)
			files := fixture.Atlas("live", fixture.Layer{ID: "a", Tile: 4, Cols: 1, Image: fixture.Box(4, 4, tile, color.NRGBA{R: byte(n), A: 255})})
			etag := fmt.Sprintf(`"%d"`, n)
			w.Header().Set("Access-Control-Allow-Origin", "*")
			w.Header().Set("Cache-Control", "max-age=3600")
			w.Header().Set("ETag", etag)
			if r.Header.Get("If-None-Match") == etag {
				select {
				case notModified <- struct{}{}:
				default:
				}
			}
			modified := time.Date(2020, 1, 1, 0, int(n), 0, 0, time.UTC)
			http.ServeContent(w, r, "", modified, strings.NewReader(string(files[r.PathValue("name")].Data)))
		},
	} {
		routes[pattern] = handler
	}
	maps.Copy(routes, fetchRoutes())
	return routes
}
