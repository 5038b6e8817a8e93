package loader

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Contents yields the bytes of a text file that goes with the atlases, such as an effects file. It does so at
// once, and then as [Watch] does after each change, until the loop is left or ctx ends.
// The file is held to Limits.MetadataBytes. One that cannot be had gives [ErrUnavailable].
func Contents(ctx context.Context, src Source, name string, opts ...Option) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		if err := checkArguments(src, name); err != nil {
			yield(nil, err)
			return
		}
		defer release(src)
		o := newOptions(nil, opts)
		poll(ctx, o.interval, (*version).equal, func(before *version) *version {
			return (&snapshot{origin: src, options: o}).read(ctx, name, before)
		}, func(v *version) bool {
			switch {
			case isWebPage(v.data):
				return yield(nil, unavailable(webPageError(locate(src, name), "that file")))
			case errors.As(v.err, new(*atlasformat.LimitError)):
				return yield(nil, v.err)
			case v.err != nil:
				return yield(nil, unavailable(v.err))
			}
			return yield(v.data, nil)
		})
	}
}

// settleTime is how long files must stay the same before they are loaded.
const settleTime = 100 * time.Millisecond

// poll looks at some files until ctx ends or changed returns false. That is given their first state, and
// each later one that differs and has held still.
func poll[T any](ctx context.Context, interval time.Duration, equal func(a, b *T) bool, look func(before *T) *T, changed func(*T) bool) {
	var seen, told *T
	for {
		before := seen
		seen = look(before)
		if ctx.Err() != nil {
			return
		}
		pause := interval
		switch {
		case told != nil && equal(seen, told):
			told = seen // so that only one copy of the files is kept
		case before == nil || equal(seen, before):
			told = seen
			if !changed(seen) {
				return
			}
		default:
			pause = settleTime
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}
