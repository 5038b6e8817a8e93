// Package parallel runs a loop on every core.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for 0 to n-1 on every core, until one fails. The error is that of the
// lowest i, so that the same files always give the same message. A loop of one starts no goroutine.
func Each(ctx context.Context, n int, do func(i int) error) error {
	var taken atomic.Int64
	var failed atomic.Bool
	errs := make([]error, n)
	work := func() {
		for !failed.Load() && ctx.Err() == nil {
			i := int(taken.Add(1) - 1)
			if i >= n {
				return
			}
			if errs[i] = do(i); errs[i] != nil {
				failed.Store(true)
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
