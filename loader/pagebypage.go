package loader

import (
	"context"
	"errors"
)

// PageByPage has a load read only the metadata and any motion vectors, and leaves each image to
// be fetched when the atlas is uploaded. Memory then holds a few pages at a time, however large
// the atlas is. That suits a phone's browser, where memory that was taken once is never given back.
//
// [Upload] and package gpu take such an atlas as they take any other, and report a bad image
// then. Each upload fetches the images again, so the atlas is cheap to keep for a lost context.
// The option cannot go with [Partial]. [Watch] ignores it, since it has to see every image.
func PageByPage() Option { return func(o *options) { o.pageByPage = true } }

// Fetched is one layer with its pixels, or the reason why there will be no more.
// Exactly one of its fields is set.
type Fetched struct {
	Layer *Layer // loaded, and prepared if the load's options ask for that
	Err   error  // a [*LayerError]; the channel closes after it
}

// Fetch starts to get the layers of an atlas that was loaded with [PageByPage].
// Any other atlas has none left to get, so its channel is closed from the start.
// Most programs leave this to [Upload].
//
// The layers come in any order, and are copies: the atlas itself never holds their
// pixels. The workers wait until each is received. The channel closes after the
// last layer, after an error, or when ctx ends. Cancel ctx if you stop receiving.
func (a *Atlas) Fetch(ctx context.Context) <-chan Fetched {
	results := make(chan Fetched)
	if a == nil || a.pending == nil {
		close(results)
		return results
	}
	send := func(ctx context.Context, result Fetched) {
		select {
		case results <- result:
		case <-ctx.Done():
		}
	}
	go func() {
		defer close(results)
		defer release(a.pending.src)
		f := newFetcher(a, *a.pending)
		err := eachLayer(ctx, a, f.workers, func(ctx context.Context, i int) error {
			layer := a.Layers[i]
			if err := f.fill(ctx, &layer); err != nil {
				return a.layerError(i, err)
			}
			f.finished()
			send(ctx, Fetched{Layer: &layer})
			return nil
		})
		if err != nil && ctx.Err() == nil {
			send(ctx, Fetched{Err: err})
		}
	}()
	return results
}

// leaveForLater keeps what [Atlas.Fetch] will need to get the images.
func (a *Atlas) leaveForLater(src Source, o options) error {
	if o.partial {
		return errors.New("loader.Partial cannot go with loader.PageByPage, whose images fail only at the upload; give one of them")
	}
	a.pending = &fetching{src, o}
	return nil
}
