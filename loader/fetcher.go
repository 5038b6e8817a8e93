package loader

import (
	"cmp"
	"context"
	"sync"
)

// fetching is where an atlas's images come from, and what is to be done to them.
type fetching struct {
	src Source
	options
}

// fetcher fills in the layers of one described atlas, from any number of workers.
type fetcher struct {
	fetching
	atlas    *Atlas
	preparer *preparer // nil if the pixels stay the file's own
	oversize chan struct{}

	mu          sync.Mutex
	done, total int
}

func newFetcher(a *Atlas, how fetching) *fetcher {
	f := &fetcher{fetching: how, atlas: a, oversize: make(chan struct{}, 1)}
	if how.preparation != nil || a.Codec != "" {
		f.preparer = newPreparer(a, *cmp.Or(how.preparation, &Preparation{}))
	}
	if a.Sheet == nil {
		f.pageFormats = nil
	}
	f.total = len(a.Layers)
	if a.Motion != nil && !how.pageByPage {
		f.total += len(a.Motion.Layers)
	}
	f.progress(0, f.total)
	return f
}

func (f *fetcher) fill(ctx context.Context, l *Layer) error {
	if l.fault != nil {
		return l.fault
	}
	ctx = yielding(ctx)
	page, err := open(ctx, f.src, l.File)
	if err != nil {
		return err
	}
	defer page.close()
	b := imageBudget(l.byteCount(), f.options, f.oversize)
	switch compressed := f.atlas.Codec != ""; {
	case compressed && isWebPage(page.head):
		return webPageError(locate(f.src, l.File), "a KTX2 file")
	case compressed:
		return f.readBlocks(ctx, f, l, page, b)
	case isWebPage(page.head):
		return webPageError(locate(f.src, l.File), "a PNG")
	}
	if err = l.decode(ctx, page, f.pageFormats, b); err == nil && f.preparer != nil {
		yield()
		f.preparer.inPlace(l)
	}
	return err
}

// finished counts an image, whether or not it loaded.
func (f *fetcher) finished() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.done++
	f.progress(f.done, f.total)
}
