package bake

import (
	"context"
	"errors"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
)

// [All] saves after it has baked for a turn. A save costs more the larger the atlases are,
// so a turn is also at least so many times as long as the save before it.
const (
	shortestTurn = 2 * time.Second
	savesInTurn  = 10
)

// All bakes what [Plan] found due under one root. It reads and writes a manifest once for
// many layers, since doing so for each would grow with the square of their number. Each layer
// is baked as its manifest has it by then, and one that has been removed is passed over.
//
// It calls watch before each layer, for that layer's Progress and a function to call
// after it, and tell once the layer is saved or has failed. A failure does not stop
// the rest. When ctx ends, it saves the layers that are finished and returns.
func All(ctx context.Context, due []Request, watch func(Request) (progress func(done, total int), end func()), tell func(Outcome)) error {
	for turn := shortestTurn; len(due) > 0 && ctx.Err() == nil; {
		jobs := startTurn(ctx, due, turn, watch)
		saving := time.Now()
		saveAll(context.WithoutCancel(ctx), jobs)
		due, turn = due[len(jobs):], max(shortestTurn, savesInTurn*time.Since(saving))
		for _, j := range jobs {
			if errors.Is(j.Err, store.ErrChanged) {
				j.Result, j.Err = Bake(ctx, j.Request)
			}
			if j.Err == nil || ctx.Err() == nil && !errors.Is(j.Err, ErrNoSource) {
				tell(j.Outcome)
			}
		}
	}
	return ctx.Err()
}

// startTurn draws the first of due, and as many more as there is time for.
func startTurn(ctx context.Context, due []Request, turn time.Duration, watch func(Request) (func(done, total int), func())) (jobs []*job) {
	var c *category
	var err error
	started := time.Now()
	for _, req := range due {
		if len(jobs) > 0 && (ctx.Err() != nil || time.Since(started) > turn) {
			break
		}
		if c == nil || c.name != req.Category {
			c, err = readCategory(req.Root, req.Category)
		}
		if err != nil {
			jobs = append(jobs, &job{Outcome: Outcome{Request: req, Err: err}})
			continue
		}
		var end func()
		req.Progress, end = watch(req)
		j := c.start(ctx, req)
		end()
		j.Request.Progress = nil // its bar is gone
		jobs = append(jobs, j)
	}
	return jobs
}
