//go:build !js

package webgl

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// fetchRoutes is what the tests in fetch_js_test.go talk to. It lets any page send any header.
func fetchRoutes() map[string]http.Handler {
	var mu sync.Mutex
	counts := map[string]int{}
	count := func(address string, add int) int {
		mu.Lock()
		defer mu.Unlock()
		counts[address] += add
		return counts[address]
	}
	serve := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "X-Api-Key, Authorization")
		w.Header().Set("Cache-Control", "no-cache")
		if r.Method == http.MethodOptions {
			return
		}
		n, query := count(r.Host+r.URL.Path, 1), r.URL.Query()
		switch kind := r.PathValue("kind"); {
		case kind == "count":
			fmt.Fprint(w, count(query.Get("of"), 0))
		case kind == "secrets":
			fmt.Fprint(w, r.Header.Get("X-Api-Key"), r.Header.Get("Authorization"), strings.Count(r.Referer(), "to="))
		case kind == "locked" && r.Header.Get("X-Api-Key") == "":
			w.WriteHeader(http.StatusUnauthorized)
		case kind == "moved" || kind == "locked":
			http.Redirect(w, r, query.Get("to")+"/fetch/secrets/a", http.StatusFound)
		case kind == "encoded":
			w.Header().Set("Content-Encoding", "lzma")
			fmt.Fprint(w, "squeezed")
		case kind == "labelled":
			w.Header().Set("Content-Encoding", "aws-chunked")
			fmt.Fprint(w, "plain")
		case kind == "cut":
			w.Header().Set("ETag", `"a"`)
			w.Header().Set("Content-Type", "application/octet-stream")
			if n == 1 {
				w.Header().Set("Content-Length", "10")
				fmt.Fprint(w, "01234")
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
				return
			}
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader("xxxxx56789")) // only a range gives the right text
		case kind == "late" && n == 1:
			w.Header().Set("Cache-Control", "max-age=3600")
			http.NotFound(w, r)
		case kind == "fallback" && n == 1:
			w.Header().Set("Cache-Control", "max-age=3600")
			fmt.Fprint(w, "<!doctype html>")
		default: // an atlas whose image is one shade redder at each request, until the third
			const id = "0.1a2b3c4d"
			red := fixture.Box(4, 4, image.Rect(0, 0, 4, 4), color.NRGBA{R: byte(min(n, 3)), A: 255})
			files := fixture.Atlas("fx", fixture.Layer{ID: id, Tile: 4, Cols: 1, Image: red})
			if path.Ext(r.URL.Path) == ".png" {
				_, _ = w.Write(files["fx/"+id+".png"].Data)
			} else {
				_, _ = w.Write(files["fx.manifest.json"].Data)
			}
		}
	}
	return map[string]http.Handler{"/fetch/{kind}/": http.HandlerFunc(serve)}
}
