package loader

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// eachLayer runs work for every layer on a pool of workers, until one fails.
// The largest go first, since the longest job decides when all are done.
func eachLayer(ctx context.Context, a *Atlas, workers int, work func(ctx context.Context, i int) error) error {
	order := make([]int, len(a.Layers))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(a.Layers[j].byteCount(), a.Layers[i].byteCount()) })

	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, i := range order {
		group.Go(func() error {
			if err := running.Err(); err != nil {
				return err
			}
			return work(running, i)
		})
	}
	return group.Wait()
}

// fetchLayers fills in the pixels of a described atlas.
func fetchLayers(ctx context.Context, src Source, a *Atlas, o options) error {
	var prepare func(*Layer)
	if o.preparation != nil {
		prepare = newPreparer(a, *o.preparation).inPlace
	}
	var formats pageFormats
	if a.Sheet != nil {
		formats = o.pageFormats
	}
	oversize := make(chan struct{}, 1)
	var mu sync.Mutex
	done := 0
	o.progress(done, len(a.Layers))

	err := eachLayer(ctx, a, o.workers, func(ctx context.Context, i int) error {
		ctx = yielding(ctx)
		layer := &a.Layers[i]
		err := layer.fetch(ctx, src, formats, imageBudget(layer.byteCount(), o, oversize))
		if err != nil && (!o.partial || ctx.Err() != nil) {
			return a.layerError(i, err)
		}
		if err == nil && prepare != nil {
			yield()
			prepare(layer)
		}
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			a.Failed = append(a.Failed, a.layerError(i, err))
		}
		done++
		o.progress(done, len(a.Layers))
		return nil
	})
	a.dropFailedClips()
	return err
}

func (a *Atlas) dropFailedClips() {
	if len(a.Failed) == 0 {
		return
	}
	slices.SortFunc(a.Failed, func(x, y *LayerError) int { return x.Position - y.Position })
	failed := map[int]bool{}
	for _, e := range a.Failed {
		failed[a.Layers[e.Position].Index] = true
	}
	a.Clips = slices.DeleteFunc(a.Clips, func(clip atlasformat.Clip) bool {
		return slices.ContainsFunc(clip.Frames, func(f atlasformat.Frame) bool { return failed[f.Layer] })
	})
}
