package loader

import (
	"cmp"
	"context"
	"slices"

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
	f, failures := newFetcher(a, fetching{src, o}), make([]*LayerError, len(a.Layers))
	err := eachLayer(ctx, a, o.workers, func(ctx context.Context, i int) error {
		if err := f.fill(ctx, &a.Layers[i]); err != nil {
			failures[i] = a.layerError(i, err)
			if !o.partial || ctx.Err() != nil {
				return failures[i]
			}
		}
		f.finished()
		return nil
	})
	for _, failure := range failures {
		if failure != nil {
			a.Failed = append(a.Failed, failure)
		}
	}
	a.dropFailedClips()
	return err
}

func (a *Atlas) dropFailedClips() {
	if len(a.Failed) == 0 {
		return
	}
	failed := map[int]bool{}
	for _, e := range a.Failed {
		failed[a.Layers[e.Position].Index] = true
	}
	a.Clips = slices.DeleteFunc(a.Clips, func(clip atlasformat.Clip) bool {
		return slices.ContainsFunc(clip.Frames, func(f atlasformat.Frame) bool { return failed[f.Layer] })
	})
}
