package bake

import (
	"context"
	"slices"
	"time"
)

// turn is how long [All] bakes before it saves, and lets other writers in.
const turn = 2 * time.Second

// Outcome is what came of one request of [All].
type Outcome struct {
	Request Request
	Result  *Result // nil if there is an error
	Err     error
}

// All bakes what [Plan] found due. It reads and writes a manifest once for many
// layers, since doing so for each would grow with the square of their number.
//
// It calls watch before each layer, for that layer's Progress and a function to call
// after it, and tell once the layer is saved or has failed. A failure does not stop
// the rest. When ctx ends, it saves the layers that are finished and returns.
func All(ctx context.Context, due []Request, watch func(Request) (progress func(done, total int), end func()), tell func(Outcome)) error {
	var sources sourceIndex
	for len(due) > 0 && ctx.Err() == nil {
		outcomes := bakeTurn(ctx, due, &sources, watch)
		for _, o := range outcomes {
			if o.Err == nil || ctx.Err() == nil {
				tell(o)
			}
		}
		due = due[len(outcomes):]
	}
	return ctx.Err()
}

// bakeTurn holds the lock for the first of due, and for those of its category that follow in time.
func bakeTurn(ctx context.Context, due []Request, sources *sourceIndex, watch func(Request) (func(done, total int), func())) (outcomes []Outcome) {
	first := due[0]
	c, err := openCategory(ctx, first.Root, first.Category, sources)
	if err != nil {
		return []Outcome{{Request: first, Err: err}}
	}
	started := time.Now()
	for _, req := range due {
		if req.Root != first.Root || req.Category != first.Category || len(outcomes) > 0 && (ctx.Err() != nil || time.Since(started) > turn) {
			break
		}
		o, end := Outcome{Request: req}, func() {}
		if watch != nil {
			req.Progress, end = watch(req)
		}
		sequence, err := openArt(ctx, req)
		if o.Err = err; err == nil {
			o.Result, o.Err = c.bake(ctx, req, sequence)
			sequence.Close()
		}
		end()
		outcomes = append(outcomes, o)
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Err == nil }) {
		_, err = c.commit(context.WithoutCancel(ctx))
	}
	c.change.Close()
	for i := range outcomes {
		if o := &outcomes[i]; err != nil && o.Err == nil {
			// Nothing landed. One layer may be to blame, as when it takes the category past a limit.
			o.Result, o.Err = Bake(ctx, o.Request)
		}
	}
	return outcomes
}
