package loader

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const (
	manifestFile = "fx.manifest.json"
	sparkFile    = "fx/spark.png"
	smokeFile    = "fx/smoke.png"

	patience = 20 * time.Second // only a failing test waits this long
)

var (
	spark = fixture.Layer{ID: "spark"}
	smoke = fixture.Layer{ID: "smoke", Tile: 8, Cols: 3, Rows: 2}
)

func sample() fstest.MapFS { return fixture.Atlas("fx", spark, smoke) }

func sampleWith(name string, data []byte) fstest.MapFS { return changed(sample(), name, data) }

// changed returns a copy of files with one replaced, or removed for nil.
func changed(files fstest.MapFS, name string, data []byte) fstest.MapFS {
	files = maps.Clone(files)
	if files[name] = (&fstest.MapFile{Data: data}); data == nil {
		delete(files, name)
	}
	return files
}

func mustLoad(t *testing.T, src Source, opts ...Option) *Atlas {
	t.Helper()
	atlas, err := Load(t.Context(), src, "fx", opts...)
	require.NoError(t, err)
	return atlas
}

// refused requires a load to fail with a message that holds every part.
func refused(t *testing.T, src Source, opts []Option, parts ...string) error {
	t.Helper()
	atlas, err := Load(t.Context(), src, "fx", opts...)
	require.Error(t, err)
	assert.Nil(t, atlas)
	for _, part := range parts {
		assert.ErrorContains(t, err, part)
	}
	return err
}

func assertHolds(t *testing.T, atlas *Atlas, layers ...fixture.Layer) {
	t.Helper()
	require.NotNil(t, atlas)
	require.Len(t, atlas.Layers, len(layers))
	require.Len(t, atlas.Clips, len(layers))
	for i, l := range layers {
		assert.Equal(t, l.ID, atlas.Clips[i].ID)
		assert.Equal(t, fixture.Pixels(l.Picture()), atlas.Layers[i].Pixels, l.ID)
	}
}

type sourceFunc func(ctx context.Context, name string) (io.ReadCloser, error)

func (f sourceFunc) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	return f(ctx, name)
}

// sampleBut returns the sample as a Source in which open stands for one file.
func sampleBut(file string, open func() (io.ReadCloser, error)) Source {
	rest := FS(sample())
	return sourceFunc(func(ctx context.Context, name string) (io.ReadCloser, error) {
		if name == file {
			return open()
		}
		return rest.Open(ctx, name)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// assertNoGoroutineLeft waits for those of the loader and of HTTP clients.
func assertNoGoroutineLeft(t *testing.T) {
	t.Helper()
	var left []string
	for start := time.Now(); time.Since(start) < patience; time.Sleep(time.Millisecond) {
		left = nil
		dump := make([]byte, 1<<20)
		for stack := range strings.SplitSeq(string(dump[:runtime.Stack(dump, true)]), "\n\n") {
			ours := strings.Contains(stack, "vfxatlas/loader.") && !strings.Contains(stack, "testing.")
			if ours || strings.Contains(stack, "persistConn") || strings.Contains(stack, "ClientConn") {
				left = append(left, stack)
			}
		}
		if left == nil {
			break
		}
	}
	assert.Empty(t, left)
}

// allocated returns how many bytes of heap were taken while f ran.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
