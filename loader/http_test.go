//go:build !js

package loader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader/internal/httpget"
)

// faulty serves the sample, but answers the first requests for one file with
// fault. It counts all requests for that file.
func faulty(file string, times int32, fault http.HandlerFunc) (http.Handler, *atomic.Int32) {
	requests := new(atomic.Int32)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/"+file && requests.Add(1) <= times {
			fault(w, r)
		} else {
			http.FileServerFS(sample()).ServeHTTP(w, r)
		}
	}), requests
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// half announces the whole file and sends half of it.
func half(w http.ResponseWriter, r *http.Request) {
	data := sample()[r.URL.Path[1:]].Data
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data[:len(data)/2])
	w.(http.Flusher).Flush()
}

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func stalled(w http.ResponseWriter, r *http.Request) {
	half(w, r)
	silent(w, r)
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestHTTPEscapesPathsAndSendsHeaders(t *testing.T) {
	odd := fixture.Layer{ID: "é a+b#c?d%2F"}
	var mu sync.Mutex
	var seen []string
	base := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, r.RequestURI+" "+r.Header.Get("Authorization"))
		http.ServeFileFS(w, r, fixture.Atlas("fx", odd), strings.TrimPrefix(r.URL.Path, "/my art/"))
	}))
	for _, folder := range []string{"/my art", "/my%20art/"} {
		assertHolds(t, mustLoad(t, HTTP(base+folder+"?sig=1#top", HTTPHeader("Authorization", "Bearer x"), nil)), odd)
		mu.Lock()
		assert.Equal(t, []string{
			"/my%20art/fx.manifest.json?sig=1 Bearer x",
			"/my%20art/fx/%C3%A9%20a%2Bb%23c%3Fd%252F.png?sig=1 Bearer x",
		}, seen)
		seen = nil
		mu.Unlock()
	}
	assertNoGoroutineLeft(t)
}

func TestHTTPRefusesABadHeader(t *testing.T) {
	base := serve(t, http.FileServerFS(sample()))
	for _, h := range [][2]string{{"Authorization: hush", ""}, {"Authorization", "hush\n"}} {
		err := refused(t, HTTP(base, HTTPHeader(h[0], h[1])), nil, "header")
		assert.NotErrorIs(t, err, ErrUnavailable)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func TestHTTPUsesTheCallersClient(t *testing.T) {
	server := httptest.NewTLSServer(http.FileServerFS(sample())) // only its own client trusts it
	defer server.Close()
	assertHolds(t, mustLoad(t, HTTP(server.URL, HTTPClient(server.Client()))), spark, smoke)
}

func TestHTTPFaults(t *testing.T) {
	page := func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><div id=app></div>") }
	for name, c := range map[string]struct {
		fault   http.HandlerFunc
		retried bool
		message string
	}{
		"304":       {status(304), false, "answered 304"},
		"403":       {status(403), false, "credentials"},
		"404":       {status(404), false, "answered 404"},
		"408":       {status(408), true, "answered 408"},
		"429":       {status(429), true, "answered 429"},
		"503":       {status(503), true, "after 4 tries: the server answered 503"},
		"web page":  {page, false, "is a web page"},
		"hang up":   {hangUp, true, "cut short"},
		"cut short": {half, true, "cut short"},
	} {
		for _, file := range []string{manifestFile, smokeFile} {
			t.Run(name+" "+file, func(t *testing.T) {
				handler, requests := faulty(file, 100, c.fault)
				base := serve(t, handler)
				err := refused(t, HTTP(strings.Replace(base, "//", "//me:hush@", 1)+"?key=hush", hurried), nil, base+"/"+file, c.message)
				assert.Equal(t, file == manifestFile, errors.Is(err, ErrUnavailable))
				assert.NotContains(t, err.Error(), "hush")
				assert.Equal(t, c.retried, requests.Load() > 1)

				if c.retried {
					handler, requests = faulty(file, 2, c.fault)
					assertHolds(t, mustLoad(t, HTTP(serve(t, handler), hurried)), spark, smoke)
					assert.EqualValues(t, 3, requests.Load())
				}
				assertNoGoroutineLeft(t)
			})
		}
	}
}

func TestHTTPWithNoConnection(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	assert.ErrorIs(t, refused(t, HTTP(server.URL, hurried, HTTPRetries(1)), nil, server.URL+"/"+manifestFile, "after 2 tries"), ErrUnavailable)
}

func TestHTTPGivesUpOnAStall(t *testing.T) {
	for _, fault := range []http.HandlerFunc{silent, stalled} {
		handler, _ := faulty(manifestFile, 100, fault)
		src := HTTP(serve(t, handler), hurried, HTTPTimeout(30*time.Millisecond), HTTPRetries(1))
		err := refused(t, src, nil, "after 2 tries: timed out")
		assert.ErrorIs(t, err, ErrUnavailable)
		assert.NotErrorIs(t, err, context.Canceled)
	}
}

func TestHTTPBacksOff(t *testing.T) {
	const ms = time.Millisecond
	for retryAfter, want := range map[string][]time.Duration{
		"":     {0, 100 * ms, 300 * ms, 700 * ms},
		"2":    {0, 2000 * ms, 4000 * ms, 6000 * ms},
		"3600": {0, 5000 * ms, 10000 * ms, 15000 * ms},
		// The fake clock starts with the year 2000.
		"Sat, 01 Jan 2000 00:00:03 GMT":    {0, 3000 * ms, 3200 * ms, 3600 * ms},
		"Saturday, 01-Jan-00 00:00:03 GMT": {0, 3000 * ms, 3200 * ms, 3600 * ms},
		"Sat Jan  1 00:00:03 2000":         {0, 3000 * ms, 3200 * ms, 3600 * ms},
	} {
		synctest.Test(t, func(t *testing.T) { // on a fake clock, with no network
			start := time.Now()
			var times []time.Duration
			client := clientOf(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				times = append(times, time.Since(start))
				w.Header().Set("Retry-After", retryAfter)
				w.WriteHeader(429)
			}))
			_ = refused(t, HTTP("http://atlas.invalid", HTTPClient(client)), nil, "429")
			assert.Equal(t, want, times)
		})
	}
}

func TestHTTPNeverJoinsTwoVersions(t *testing.T) {
	handler, _ := faulty(manifestFile, 1, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "1000")
		_, _ = w.Write(fixture.Manifest("ab", spark, smoke)[:100])
	})
	assert.ErrorIs(t, refused(t, HTTP(serve(t, handler), hurried), nil), httpget.ErrChanged)
}

func TestHTTPStopsAnEndlessBody(t *testing.T) {
	limits := []Option{Limits(atlasformat.Limits{MetadataBytes: 1 << 20, FileBytes: 4 << 20})}
	for file, message := range map[string]string{manifestFile: "limit of 1 MiB", smokeFile: "limit of 4 MiB"} {
		handler, _ := faulty(file, 100, func(w http.ResponseWriter, _ *http.Request) {
			endless := readerFunc(func(p []byte) (int, error) { return len(p), nil })
			_, _ = io.Copy(w, io.MultiReader(bytes.NewReader(sample()[file].Data), endless))
		})
		assert.NotErrorIs(t, refused(t, HTTP(serve(t, handler)), limits, file, message), ErrUnavailable)
	}
}

func TestHTTPCancellationLeavesNothing(t *testing.T) {
	later := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "5")
		w.WriteHeader(503)
	}
	for _, http2 := range []bool{false, true} {
		for _, file := range []string{manifestFile, smokeFile} {
			for _, begin := range []http.HandlerFunc{func(http.ResponseWriter, *http.Request) {}, half, later} {
				ctx, cancel := context.WithCancel(t.Context())
				handler, _ := faulty(file, 100, func(w http.ResponseWriter, r *http.Request) {
					begin(w, r)
					if w.Header().Get("Retry-After") != "" {
						w.(http.Flusher).Flush()
					}
					time.AfterFunc(5*time.Millisecond, cancel)
					silent(w, r)
				})
				server := httptest.NewUnstartedServer(handler)
				server.EnableHTTP2 = http2
				server.Config.ErrorLog = log.New(io.Discard, "", 0) // of handshakes cut off
				server.StartTLS()
				t.Cleanup(server.Close)

				shared := http.DefaultTransport
				http.DefaultTransport = server.Client().Transport // for its certificate
				src := HTTP(server.URL)
				http.DefaultTransport = shared

				_, err := Load(ctx, src, "fx")
				require.ErrorIs(t, err, context.Canceled)
				assert.NotErrorIs(t, err, ErrUnavailable)
				assertNoGoroutineLeft(t)
				if t.Failed() {
					return
				}
			}
		}
	}
}

// clientOf calls handler with no network between, which a fake clock needs.
func clientOf(handler http.Handler) *http.Client { return &http.Client{Transport: direct{handler}} }

type direct struct{ http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	d.ServeHTTP(w, r)
	return w.Result(), nil
}

func hurried(s *httpSource) { s.client.Pause = time.Millisecond }
