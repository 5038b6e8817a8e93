//go:build linux

package limits

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// endless serves the manifest, if there is one. Any other file begins with start and never ends.
func endless(t *testing.T, manifest, start []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if manifest != nil && r.URL.Path == "/"+manifestName {
			_, _ = w.Write(manifest)
			return
		}
		more := bytes.Repeat([]byte(" "), 1<<20)
		for _, err := w.Write(start); err == nil; {
			_, err = w.Write(more)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func TestEndlessManifest(t *testing.T) {
	refused(t, endless(t, nil, []byte("{"))+manifestName, "larger than the limit of 16 MiB", atlasCommands...)
}

func TestEndlessImage(t *testing.T) {
	refused(t, endless(t, nil, claimingPNG(4))+"a.png", "a.png is larger than the limit", atlasCommands[0])
}

// Layers are fetched side by side, and large ones may rightly have long files.
func TestEndlessLayers(t *testing.T) {
	for _, side := range []int{4, 8192} {
		address := endless(t, fixture.Manifest("fx", layers(8, side, 1)...), claimingPNG(side))
		refused(t, address+manifestName, "png is larger than the limit of 256 MiB", atlasCommands...)
	}
}
