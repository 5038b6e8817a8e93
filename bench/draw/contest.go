//go:build cgo

package main

// #include <time.h>
import "C"

import (
	"image"
	"runtime"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// A contest is two ways to draw one frame.
type contest struct {
	scene, peer  string
	ours, theirs func()
}

// The calling thread is timed from the first sprite to the return of the last
// call: on its own CPU clock, and on the wall, which adds any wait for the
// driver. The whole frame lasts until the GPU has finished.
var clocks = [...]string{"calling thread, CPU", "calling thread, wall", "whole frame"}

type result struct {
	times       [len(clocks)][]float64 // in ms, for each round
	allocations uint64                 // in the last round
}

func (c contest) measure(gl glapi.API, target *glapi.Target, rounds int) (ours, theirs result) {
	// These first frames also pay for compiling and growing.
	var pictures [2]*image.RGBA
	for i, draw := range []func(){c.ours, c.theirs} {
		new(result).frame(gl, draw)
		pictures[i] = target.Read()
	}
	must.Do(benchart.Alike(c.scene, pictures[0], pictures[1], 0.01)) // rounding adds up where hundreds of sprites overlap
	for range rounds {
		ours.frame(gl, c.ours)
		theirs.frame(gl, c.theirs)
	}
	return ours, theirs
}

func (r *result) frame(gl glapi.API, draw func()) {
	gl.Clear(0, 0, 0, 1)
	gl.Finish()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start, threadStart := time.Now(), threadTime()
	draw()
	thread, returned := threadTime()-threadStart, time.Since(start)
	gl.Finish()
	whole := time.Since(start)
	runtime.ReadMemStats(&after)
	r.allocations = after.Mallocs - before.Mallocs
	for i, took := range [...]time.Duration{thread, returned, whole} {
		r.times[i] = append(r.times[i], took.Seconds()*1000)
	}
}

var now C.struct_timespec // here, since what cgo is pointed at would be allocated

func threadTime() time.Duration {
	C.clock_gettime(C.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.tv_sec)*time.Second + time.Duration(now.tv_nsec)
}
