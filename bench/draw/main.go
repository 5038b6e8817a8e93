//go:build cgo

// Command draw measures the sprite renderer on the real art of the corpus:
//
//	go run ./bench/draw
//
// It draws through EGL, so it needs Linux but no display. The two sides of each
// comparison must give the same picture. They then take turns, and the median
// of the rounds' ratios counts.
package main

import (
	"flag"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

const width, height = 1280, 720

var view = gpu.Ortho(0, width, height, 0)

func main() {
	harness.Main(flag.Int("rounds", 15, "how many turns each side gets"), run)
}

func run(rig harness.Rig) {
	gl, target, release := offscreen.Open(width, height)
	defer release()
	fmt.Printf("%s, %dx%d\n\n", gl.Name(), width, height)
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "scene\tagainst\ttime of\tours\ttheirs\tshare\tlead\tallocations")
	for _, c := range setUp(rig.Art.Dir) {
		ours, theirs := c.measure(gl, target, rig.Runs)
		for i, clock := range clocks {
			share := benchart.MedianRatio(ours.times[i], theirs.times[i])
			fmt.Fprintf(w, "%s\t%s\t%s\t%.1f ms\t%.1f ms\t%.2f\t%.2fx\t%d\n",
				c.scene, c.peer, clock, harness.Median(ours.times[i]), harness.Median(theirs.times[i]), share, 1/share, ours.allocations)
		}
	}
	fmt.Fprintln(w)
	reportCoverage(w, gl, rig.Art)
	must.Do(w.Flush())
}
