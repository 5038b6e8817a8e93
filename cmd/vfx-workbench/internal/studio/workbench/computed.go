package workbench

import (
	"context"
	"errors"
)

// Computed is a value that is worked out in the background from a key, which holds what it
// depends on. Only the result for the latest key ever arrives.
type Computed[K comparable, V any] struct {
	Value V     // zero until it has arrived
	Err   error // why there is none

	key K
	job *Job // nil until it is started
}

// errStopped takes the place of a value whose job the user cancelled.
var errStopped = errors.New("the preview was cancelled; change a setting to start it again")

// Running reports whether the value is on its way.
func (c *Computed[K, V]) Running() bool { return c.job.running() }

// isFor reports whether the value, or the work under way, is that of key.
func (c *Computed[K, V]) isFor(key K) bool { return c.job != nil && c.key == key }

// start computes the value anew, and calls arrived once Value and Err are set.
func (c *Computed[K, V]) start(jobs *Jobs, title string, key K, compute func(context.Context, progress) (V, error), arrived func()) {
	c.reset()
	c.key = key
	c.job = jobs.start(title, func(ctx context.Context, report progress) func() {
		value, err := compute(ctx, report)
		if errors.Is(err, context.Canceled) {
			err = errStopped
		}
		return func() {
			c.Value, c.Err = value, err
			arrived()
		}
	})
}

// reset forgets the value and its key, and stops any work on it.
func (c *Computed[K, V]) reset() {
	c.job.abandon()
	*c = Computed[K, V]{}
}
