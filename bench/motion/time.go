package main

import (
	"fmt"
	"image"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/image/draw"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// reportTime bakes each effect as 256 frames of 256 px, by playing it there and back again.
func (r rig) reportTime(effects []effect, runs int) {
	const count, side = 256, 256
	fitted := func(count int) []string { return []string{"--motion", "--resample", strconv.Itoa(count / 4)} }
	fmt.Printf("\nWhole processes on %d cores, median of %d runs. The goals are 20 times a plain bake, and 12 times for ten times the frames.\n", runtime.NumCPU(), runs)
	for n, e := range effects {
		frames := e.frames(r.Art)
		pngs := make([][]byte, len(frames))
		for i, frame := range frames {
			tile := image.NewNRGBA(image.Rect(0, 0, side, side))
			draw.CatmullRom.Scale(tile, tile.Rect, frame, frame.Rect, draw.Src, nil)
			pngs[i] = fixture.PNG(tile)
		}
		thereAndBack := func(i int) []byte {
			i %= 2 * (len(pngs) - 1)
			return pngs[min(i, 2*(len(pngs)-1)-i)]
		}
		r.export(count, thereAndBack)
		times := r.timeBakes(runs, nil, fitted(count))
		fmt.Printf("%s: plain %v, down to %d with vectors %v, %.1f times\n", e.File, times[0], count/4, times[1], times[1].Seconds()/times[0].Seconds())
		if n > 0 {
			continue
		}
		r.export(10*count, thereAndBack)
		long := r.timeBakes(1, fitted(10*count))
		fmt.Printf("%s: ten times the frames %v, %.1f times\n", e.File, long[0], long[0].Seconds()/times[1].Seconds())
	}
}

// timeBakes returns the median time with each set of flags. They take turns.
func (r rig) timeBakes(runs int, flags ...[]string) (medians []time.Duration) {
	times := make([][]time.Duration, len(flags))
	for run := range runs * len(flags) {
		start, i := time.Now(), run%len(flags)
		r.bake(flags[i]...)
		times[i] = append(times[i], time.Since(start).Round(time.Millisecond))
	}
	for _, t := range times {
		medians = append(medians, harness.Median(t))
	}
	return medians
}
