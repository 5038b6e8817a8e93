//go:build !js

package loader

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACutBodyResumes(t *testing.T) {
	const text, old = "0123456789", "Wed, 01 Jan 2020 00:00:00 GMT"
	partial := func(etag, span, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("ETag", etag)
			w.Header().Set("Content-Range", "bytes "+span)
			w.WriteHeader(http.StatusPartialContent)
			fmt.Fprint(w, body)
		}
	}
	const whole, ranged = " ", `bytes=4- "a"`
	for name, c := range map[string]struct {
		header, value string
		second        http.HandlerFunc // nil for a sound server
		want          []string         // Range and If-Range, after the first request
	}{
		"strong tag":       {"ETag", `"a"`, nil, []string{ranged}},
		"date":             {"Last-Modified", old, nil, []string{"bytes=4- " + old}},
		"weak tag":         {"ETag", `W/"a"`, nil, []string{whole}},
		"no validator":     {"Server", "x", nil, []string{whole}},
		"Range ignored":    {"ETag", `"a"`, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }, []string{ranged}},
		"If-Range ignored": {"ETag", `"a"`, partial(`"b"`, "4-9/10", "xxxxxx"), []string{ranged, whole}},
		"wrong start":      {"ETag", `"a"`, partial(`"a"`, "2-9/10", text[2:]), []string{ranged, whole}},
		"wrong length":     {"ETag", `"a"`, partial(`"a"`, "4-7/8", "xxxx"), []string{ranged, whole}},
		"refused":          {"ETag", `"a"`, status(416), []string{ranged, whole}},
		"cut again":        {"ETag", `"a"`, partial(`"a"`, "4-9/10", "45"), []string{ranged, `bytes=6- "a"`}},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			asked := make(chan string, 8)
			base := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set(c.header, c.value)
				n := requests.Add(1)
				if n == 1 {
					w.Header().Set("Content-Length", "10")
					fmt.Fprint(w, text[:4])
					return
				}
				if asked <- r.Header.Get("Range") + " " + r.Header.Get("If-Range"); n == 2 && c.second != nil {
					c.second(w, r)
					return
				}
				modified, _ := http.ParseTime(c.value)
				http.ServeContent(w, r, "", modified, strings.NewReader(text))
			}))
			got, err := fetchText(t, HTTP(base, hurried))
			require.NoError(t, err)
			assert.Equal(t, text, got)
			require.Len(t, asked, len(c.want))
			for _, want := range c.want {
				assert.Equal(t, want, <-asked)
			}
		})
	}
}

func TestACutGzippedBodyStartsAgain(t *testing.T) {
	text := strings.Repeat("0123456789", 20000)
	var packed bytes.Buffer
	z, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	_, _ = io.WriteString(z, text)
	require.NoError(t, z.Close())
	var requests atomic.Int32
	got, err := fetchText(t, HTTP(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Range"))
		w.Header().Set("ETag", `"a"`)
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Length", fmt.Sprint(packed.Len()))
		_, _ = w.Write(packed.Bytes()[:packed.Len()*int(requests.Add(1))/2])
	})), hurried))
	require.NoError(t, err)
	assert.Equal(t, text, got)
}

func TestOnlyWatchBypassesProxies(t *testing.T) {
	var want atomic.Value
	src := HTTP(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, want.Load(), r.Header.Get("Cache-Control"))
		http.FileServerFS(sample()).ServeHTTP(w, r)
	})))
	want.Store("")
	mustLoad(t, src)
	want.Store("no-cache")
	ctx, cancel := context.WithCancel(t.Context())
	updates := Watch(ctx, src, "fx")
	assert.NoError(t, (<-updates).Err)
	cancel()
	for range updates { // until the watcher has ended
	}
}

func TestNamedByContent(t *testing.T) {
	for name, want := range map[string]bool{
		"fx/0.1a2b3c4d.png": true, "fx/0.1a2b3c4d.motion.png": true, "a/fx/12.1a2b3c4d5e.bc7.ktx2": true,
		"0.1a2b3c4d.png": false, "fx/0.1a2b3c4.png": false, "fx/a.1a2b3c4d.png": false, "fx/.1a2b3c4d.png": false,
		"fx/0.1a2x3c4d.png": false, "fx/0.1a2b3c4d.json": false,
	} {
		assert.Equal(t, want, namedByContent(name), name)
	}
}
