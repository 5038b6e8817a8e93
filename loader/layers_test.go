package loader

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func manyLayers(n int) []fixture.Layer {
	layers := make([]fixture.Layer, n)
	for i := range layers {
		layers[i].ID = fmt.Sprint("l", i)
	}
	return layers
}

func TestWorkersFetchSideBySide(t *testing.T) {
	for workers, rounds := range map[int]time.Duration{1: 6, 2: 3, 6: 1, 100: 1} {
		synctest.Test(t, func(t *testing.T) { // on a fake clock
			files := FS(fixture.Atlas("fx", manyLayers(6)...))
			start := time.Now()
			mustLoad(t, sourceFunc(func(ctx context.Context, name string) (io.ReadCloser, error) {
				time.Sleep(time.Second)
				return files.Open(ctx, name)
			}), Workers(workers))
			assert.Equal(t, (1+rounds)*time.Second, time.Since(start))
		})
	}
}

func TestProgressCountsEveryImageInOrder(t *testing.T) {
	files := fixture.Atlas("fx", manyLayers(5)...)
	delete(files, "fx/l2.png")
	var calls []string
	mustLoad(t, FS(files), Partial(), Progress(func(done, total int) { calls = append(calls, fmt.Sprint(done, "/", total)) }))
	assert.Equal(t, []string{"0/5", "1/5", "2/5", "3/5", "4/5", "5/5"}, calls)
}

func TestPartialLoadsTheRest(t *testing.T) {
	files := fixture.Atlas("fx", spark, fixture.Layer{ID: "good"}, smoke)
	delete(files, sparkFile)
	files[smokeFile].Data = files[smokeFile].Data[:100]
	atlas := mustLoad(t, FS(files), Partial(), Prepare(Preparation{Mipmaps: true}))

	require.Len(t, atlas.Failed, 2)
	assert.ErrorIs(t, atlas.Failed[0], fs.ErrNotExist)
	assert.Equal(t, "smoke", atlas.Failed[1].Clip)
	require.Len(t, atlas.Clips, 1)
	assert.Equal(t, "good", atlas.Clips[0].ID)
	assert.Equal(t, []string{"create 1 24x16 3", "upload 1 4 2x1"}, uploaded(t, atlas).calls)
}

type countedFile struct {
	io.ReadCloser
	open *atomic.Int32
}

func (f countedFile) Close() error {
	f.open.Add(-1)
	return f.ReadCloser.Close()
}

func TestAFailureStopsTheOthersAndClosesEveryFile(t *testing.T) {
	var open atomic.Int32
	blocked := make(chan struct{})
	src := sourceFunc(func(ctx context.Context, name string) (io.ReadCloser, error) {
		f, err := FS(sampleWith(sparkFile, []byte("junk"))).Open(ctx, name)
		switch name {
		case smokeFile:
			f, _ = io.Pipe()
			close(blocked)
		case sparkFile:
			<-blocked
		}
		open.Add(1)
		return countedFile{f, &open}, err
	})
	_ = refused(t, src, nil, sparkFile)
	assert.Zero(t, open.Load())
	assertNoGoroutineLeft(t)
}
