//go:build !js

package loader

import (
	"context"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
)

// poller returns a function that polls one file and reports whether it was read.
func poller(t *testing.T, src Source, name string) func() bool {
	known := ""
	return func() bool {
		body, current, err := src.(StampedSource).OpenStamped(t.Context(), name, known)
		require.NoError(t, err)
		if body == nil {
			assert.Equal(t, known, current)
			return false
		}
		known = current
		return assert.NoError(t, body.Close())
	}
}

func TestAFileIsReadUntilItsTimeCanBeTrusted(t *testing.T) {
	overHTTP := func(fsys fs.FS) Source {
		return HTTP("http://atlas.invalid", HTTPClient(clientOf(http.FileServerFS(fsys))))
	}
	for _, source := range []func(fs.FS) Source{FS, overHTTP} {
		synctest.Test(t, func(t *testing.T) {
			file := &fstest.MapFile{Data: []byte("one"), ModTime: time.Now()}
			read := poller(t, source(fstest.MapFS{"a": file}), "a")
			assert.True(t, read())
			time.Sleep(time.Second)
			assert.True(t, read())
			time.Sleep(2 * time.Second)
			assert.Equal(t, []bool{true, false, false}, []bool{read(), read(), read()})

			for _, step := range []time.Duration{-time.Hour, time.Minute} {
				file.ModTime = file.ModTime.Add(step)
				assert.Equal(t, []bool{true, false}, []bool{read(), read()})
			}
		})
	}
}

func TestFilesWithoutTimes(t *testing.T) {
	read := poller(t, FS(sample()), manifestFile)
	assert.Equal(t, []bool{true, true}, []bool{read(), read()})
	read = poller(t, FS(samples.FS), "impact.manifest.json")
	assert.Equal(t, []bool{true, false}, []bool{read(), read()})
}

func TestAFileReplacedByOneOfTheSameSizeAndTime(t *testing.T) {
	dir, old := t.TempDir(), time.Unix(1e8, 0)
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		require.NoError(t, os.Chtimes(filepath.Join(dir, name), old, old))
	}
	write("a", "one")
	write("b", "two")
	read := poller(t, FS(os.DirFS(dir)), "a")
	assert.Equal(t, []bool{true, false}, []bool{read(), read()})
	require.NoError(t, os.Rename(filepath.Join(dir, "b"), filepath.Join(dir, "a")))
	assert.Equal(t, []bool{runtime.GOOS != "windows", false}, []bool{read(), read()})
}

func TestPollingByETag(t *testing.T) {
	tags := make(chan string, 1)
	read := poller(t, HTTP(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", <-tags)
		http.ServeFileFS(w, r, sample(), smokeFile)
	}))), smokeFile)
	for i, tag := range []string{`"1"`, `"1"`, `"2"`, `"2"`} {
		tags <- tag
		assert.Equal(t, i%2 == 0, read())
	}
}

func TestANotModifiedWithoutADateIsBelieved(t *testing.T) {
	read := poller(t, HTTP("http://atlas.invalid", HTTPClient(clientOf(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-Modified-Since") != "" {
			w.WriteHeader(http.StatusNotModified)
		} else {
			w.Header().Set("Last-Modified", time.Unix(1e8, 0).UTC().Format(http.TimeFormat))
		}
	})))), "a")
	assert.Equal(t, []bool{true, false}, []bool{read(), read()})
}

// revisions is a user's Source, which stamps its files and counts what is done with them.
type revisions struct {
	Source
	stamp      string
	open, read int
}

func (r *revisions) OpenStamped(ctx context.Context, name, _ string) (io.ReadCloser, string, error) {
	content, err := r.Open(ctx, name)
	r.open++
	return struct {
		io.Reader
		io.Closer
	}{
		readerFunc(func(p []byte) (int, error) { r.read++; return content.Read(p) }),
		closerFunc(func() error { r.open--; return content.Close() }),
	}, r.stamp, err
}

type closerFunc func() error

func (f closerFunc) Close() error { return f() }

func TestAUsersSourceIsNotReadWhileItsStampsHold(t *testing.T) {
	src := &revisions{Source: FS(sample())}
	var last *snapshot
	for i, step := range []struct {
		stamp string
		read  bool
	}{{"", true}, {"", true}, {"1", true}, {"1", false}, {"2", true}, {"2", false}} {
		src.stamp, src.read = step.stamp, 0
		last = takeSnapshot(t.Context(), src, manifestFile, newOptions(parseManifest, []Option{Workers(1)}), last)
		assert.Equal(t, step.read, src.read > 0, "poll %d", i)
		assert.Zero(t, src.open)
		assertHolds(t, mustLoad(t, last), spark, smoke)
	}
}
