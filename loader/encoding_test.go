//go:build !js

package loader

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestACompressionThatWasNotAskedForIsNamed(t *testing.T) {
	for _, encoding := range []string{"br", "ZSTD", "deflate", "gzip,aws-chunked"} {
		handler, requests := faulty(smokeFile, 100, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", encoding)
			fmt.Fprint(w, "squeezed")
		})
		_, err := HTTP(serve(t, handler)).Open(t.Context(), smokeFile)
		require.ErrorContains(t, err, fmt.Sprintf("Content-Encoding %q", encoding))
		assert.EqualValues(t, 1, requests.Load())
	}
}

func TestABodyWithAStrayEncodingIsReadAsItIs(t *testing.T) {
	files := http.FileServerFS(fstest.MapFS{
		"s.json": {Data: []byte(`{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}`)},
		"s.png":  {Data: fixture.PNG(fixture.Noise(1, 1, 1))},
	})
	for _, encoding := range []string{"UTF-8", "aws-chunked"} {
		for _, garbled := range []string{"none", "s.json", "s.png"} {
			src := HTTP(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Encoding", encoding)
				if strings.HasSuffix(r.URL.Path, garbled) {
					fmt.Fprint(w, "squeezed")
				} else {
					files.ServeHTTP(w, r)
				}
			})))
			watched := takeSnapshot(t.Context(), src, "s.json", newOptions(parseAny, nil), nil)
			for _, src := range []Source{src, watched} {
				if _, err := LoadFile(t.Context(), src, "s.json"); garbled == "none" {
					require.NoError(t, err)
				} else {
					require.ErrorContains(t, err, garbled)
				}
			}
		}
	}
}
