//go:build !js

package loader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// repainted returns the layer with other pixels, in a file of the same length.
func repainted(l fixture.Layer, seed uint64) fixture.Layer {
	size := l.Picture().Bounds().Size()
	l.Image = fixture.Noise(size.X, size.Y, seed)
	return l
}

func next(t *testing.T, updates <-chan Update) Update {
	t.Helper()
	select {
	case u := <-updates:
		require.NotEqual(t, u.Atlas == nil, u.Err == nil)
		return u
	case <-time.After(patience):
		require.FailNow(t, "no update came")
		return Update{}
	}
}

func TestWatchOnDiskAndOverHTTP(t *testing.T) {
	corpus.Long(t)
	for kind, source := range map[string]func(*testing.T, string) Source{
		"disk": func(_ *testing.T, dir string) Source { return FS(os.DirFS(dir)) },
		"HTTP": func(t *testing.T, dir string) Source { return HTTP(serve(t, http.FileServer(http.Dir(dir)))) },
	} {
		t.Run(kind, func(t *testing.T) {
			dir := fixture.Write(t, filepath.Join(t.TempDir(), "vfx"), sample())
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			updates := Watch(ctx, source(t, dir), "fx", PollInterval(5*time.Millisecond))
			assertHolds(t, next(t, updates).Atlas, spark, smoke)

			// Each change is one step, so that a slow machine cannot split it.
			save := func(name string, data []byte, modified time.Time) {
				temporary := filepath.Join(dir, "saving")
				require.NoError(t, os.WriteFile(temporary, data, 0o644))
				require.NoError(t, os.Chtimes(temporary, modified, modified))
				require.NoError(t, os.Rename(temporary, filepath.Join(dir, name)))
			}
			now := time.Now()
			for seed, modified := range []time.Time{now, now, now.Add(-time.Hour), now.Add(-2 * time.Hour)} {
				save(sparkFile, sample()[sparkFile].Data, modified) // a touch
				painted := repainted(smoke, uint64(seed))
				save(smokeFile, fixture.PNG(painted.Picture()), modified)
				assertHolds(t, next(t, updates).Atlas, spark, painted)
			}

			save(smokeFile, sample()[smokeFile].Data[:200], now)
			assert.ErrorContains(t, next(t, updates).Err, "cut short")
			save(smokeFile, sample()[smokeFile].Data, now)
			assertHolds(t, next(t, updates).Atlas, spark, smoke)

			save(manifestFile, []byte("{"), now)
			assert.ErrorAs(t, next(t, updates).Err, new(*atlasformat.Error))
			save(manifestFile, sample()[manifestFile].Data, now)
			assertHolds(t, next(t, updates).Atlas, spark, smoke)

			require.NoError(t, os.Rename(dir, dir+".gone"))
			assert.ErrorIs(t, next(t, updates).Err, ErrUnavailable)
			require.NoError(t, os.Rename(dir+".gone", dir))
			assertHolds(t, next(t, updates).Atlas, spark, smoke)

			cancel()
			_, open := <-updates
			assert.False(t, open)
			assertNoGoroutineLeft(t)
		})
	}
}

// studio is a folder that an artist edits while it is watched. It runs on a fake
// clock, which moves only while the watcher waits.
type studio struct {
	files   atomic.Pointer[fstest.MapFS]
	updates <-chan Update
}

func (s *studio) Open(name string) (fs.File, error) { return s.files.Load().Open(name) }

// after makes files the folder's content, and returns the updates of the time
// that follows.
func (s *studio) after(files fstest.MapFS, wait time.Duration) (updates []Update) {
	s.files.Store(&files)
	for end := time.After(wait); ; {
		select {
		case u := <-s.updates:
			updates = append(updates, u)
		case <-end:
			return updates
		}
	}
}

// one requires files to bring one update, and no more for a long time.
func (s *studio) one(t *testing.T, files fstest.MapFS) Update {
	t.Helper()
	updates := s.after(files, 310*time.Millisecond)
	require.Len(t, updates, 1)
	require.Empty(t, s.after(files, 3*time.Second))
	return updates[0]
}

// inStudio runs a test for each kind of Source, passing it the first update.
func inStudio(t *testing.T, files fstest.MapFS, opts []Option, test func(*testing.T, *studio, Update)) {
	for kind, source := range map[string]func(fs.FS) Source{
		"FS":    FS,
		"other": func(fsys fs.FS) Source { return sourceFunc(FS(fsys).Open) },
		"HTTP": func(fsys fs.FS) Source {
			return HTTP("http://atlas.invalid", HTTPClient(clientOf(http.FileServerFS(fsys))))
		},
	} {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &studio{}
				s.files.Store(&files)
				s.updates = Watch(t.Context(), source(s), "fx", opts...)
				first := s.after(files, time.Nanosecond)
				require.Len(t, first, 1)
				test(t, s, first[0])
			})
		})
	}
}

func TestWatchWaitsForASaveToEnd(t *testing.T) {
	wider := fixture.Layer{ID: "smoke", Tile: 8, Cols: 5}
	inStudio(t, sample(), nil, func(t *testing.T, s *studio, _ Update) {
		for i := range uint64(10) { // so that polls fall on every step
			layers := []fixture.Layer{repainted(spark, i), repainted([]fixture.Layer{wider, smoke}[i%2], i)}
			saved, files := fixture.Atlas("fx", layers...), *s.files.Load()
			for _, name := range []string{sparkFile, smokeFile, manifestFile} {
				data := saved[name].Data
				for _, part := range [][]byte{nil, {}, data[:len(data)/2], data} {
					files = changed(files, name, part)
					require.Empty(t, s.after(files, 89*time.Millisecond))
				}
			}
			assertHolds(t, s.one(t, saved).Atlas, layers...)
		}
	})
}

func TestWatchIgnoresASaveThatChangesNothing(t *testing.T) {
	inStudio(t, sample(), nil, func(t *testing.T, s *studio, _ Update) {
		for range 10 {
			touched := sample()
			touched[smokeFile].ModTime = time.Now()
			assert.Empty(t, s.after(sampleWith(smokeFile, []byte{}), 89*time.Millisecond))
			assert.Empty(t, s.after(touched, time.Second))
		}
	})
}

func TestWatchDeliversEachErrorOnce(t *testing.T) {
	inStudio(t, fstest.MapFS{}, nil, func(t *testing.T, s *studio, first Update) {
		assert.ErrorIs(t, first.Err, ErrUnavailable)
		assertHolds(t, s.one(t, sample()).Atlas, spark, smoke)

		broken := sampleWith(sparkFile, nil)
		assert.ErrorContains(t, s.one(t, broken).Err, sparkFile)
		assert.Empty(t, s.after(changed(broken, smokeFile, nil), time.Second))
		assert.ErrorContains(t, s.one(t, sampleWith(smokeFile, nil)).Err, smokeFile)
		assertHolds(t, s.one(t, sample()).Atlas, spark, smoke)
	})
}

func TestWatchWithPartialNeverLosesALayer(t *testing.T) {
	inStudio(t, sampleWith(smokeFile, nil), []Option{Partial()}, func(t *testing.T, s *studio, first Update) {
		require.Len(t, first.Atlas.Failed, 1)
		stillMissing := changed(fixture.Atlas("fx", repainted(spark, 1), smoke), smokeFile, nil)
		assert.Len(t, s.one(t, stillMissing).Atlas.Failed, 1)
		assertHolds(t, s.one(t, sample()).Atlas, spark, smoke)
		assert.ErrorAs(t, s.one(t, stillMissing).Err, new(*LayerError))

		announced := sampleWith(manifestFile, fixture.Manifest("fx", spark, smoke, fixture.Layer{ID: "new"}))
		assert.Len(t, s.one(t, announced).Atlas.Failed, 1)
		assertHolds(t, s.one(t, fixture.Atlas("fx", spark)).Atlas, spark)

		moved := strings.NewReplacer("still", "spark", "a.png", "absent.png").Replace(string(packed()["ship/fx.manifest.json"].Data))
		assert.ErrorContains(t, s.one(t, fstest.MapFS{manifestFile: {Data: []byte(moved)}}).Err, "absent.png")
	})
}

func TestWatchAppliesOptionsToEachLoad(t *testing.T) {
	var reports atomic.Int32
	opts := []Option{Prepare(Preparation{}), Progress(func(int, int) { reports.Add(1) }), Limits(atlasformat.Limits{FileBytes: 4096, ImageSide: 24})}
	inStudio(t, sample(), opts, func(t *testing.T, s *studio, first Update) {
		second := s.one(t, fixture.Atlas("fx", spark))
		assert.NotNil(t, first.Atlas.Layers[0].Prepared)
		assert.Equal(t, first.Atlas.Layers[0].Pixels, second.Atlas.Layers[0].Pixels)
		assert.EqualValues(t, 3+2, reports.Load())

		padded := fixture.WithChunk(sample()[smokeFile].Data, "tEXt", make([]byte, 4096))
		assert.ErrorContains(t, s.one(t, sampleWith(smokeFile, padded)).Err, "Limits.FileBytes")
		assert.ErrorContains(t, s.one(t, fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 13})).Err, "Limits.ImageSide")
		reports.Store(0)
	})
}

func TestWatchSettlesOnFailuresThatNeverReadTheSame(t *testing.T) {
	for _, fail := range []func() (io.ReadCloser, error){
		func() (io.ReadCloser, error) { return nil, errors.New("failed at " + time.Now().String()) },
		func() (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(fmt.Sprint("<html>", time.Now()))), nil
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			s := &studio{updates: Watch(t.Context(), sampleBut(manifestFile, func() (io.ReadCloser, error) {
				if time.Since(start) > 0 {
					return fail()
				}
				return sample().Open(manifestFile)
			}), "fx")}
			updates := s.after(nil, 5*time.Second)
			require.Len(t, updates, 2)
			assert.ErrorIs(t, updates[1].Err, ErrUnavailable)
		})
	}
}

func TestWatchGivesTheErrorsOfLoad(t *testing.T) {
	limits := Limits(atlasformat.Limits{MetadataBytes: 1000})
	for _, files := range []fstest.MapFS{
		{"assets/" + manifestFile: {}},
		sampleWith(manifestFile, make([]byte, 2000)),
		sampleWith(manifestFile, []byte("<html>")),
		sampleWith(smokeFile, make([]byte, 2000)),
		sampleWith(smokeFile, sample()[sparkFile].Data),
	} {
		src := FS(os.DirFS(fixture.Write(t, t.TempDir(), files)))
		assert.EqualError(t, next(t, Watch(t.Context(), src, "fx", limits)).Err, refused(t, src, []Option{limits}).Error())
	}
}

func TestWatchFileAndMisuse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left
		ctx, cancel := context.WithCancel(t.Context())
		src := FS(sample())
		all := []<-chan Update{WatchFile(ctx, src, smokeFile), WatchFile(ctx, src, "../a"), Watch(ctx, src, "a/b"), Watch(ctx, nil, "fx"), Watch(ctx, src, "fx")}
		assertHolds(t, next(t, all[0]).Atlas, smoke)
		assert.ErrorContains(t, next(t, all[1]).Err, "not a path")
		assert.ErrorContains(t, next(t, all[2]).Err, "not a plain name")
		assert.ErrorContains(t, next(t, all[3]).Err, "nil")
		cancel() // with the last one never received from
		synctest.Wait()
		for _, updates := range all {
			_, open := <-updates
			assert.False(t, open)
		}
	})
}
