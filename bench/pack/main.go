// Command pack compares the packer with the best recorded results of five
// public packers, and marks each target met or missed:
//
//	go run ./bench/pack
//
// Sprites are trimmed, with no margin, extrusion, padding or dedupe. Times are
// processor time for placement.
package main

import (
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/pack"
)

func main() { harness.Main(new(1), run) }

func run(rig harness.Rig) {
	art := rig.Art
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if !art.Real {
		effortLevels(table, benchart.SampleSprites, loadSet(art, benchart.SampleSprites))
		return
	}
	var peers map[string]map[string]peer
	must.Do(art.ReadJSON("../bench/packing-peers.json", &peers))
	sets := map[string][]image.Point{}
	for name := range peers {
		sets[name] = loadSet(art, name)
	}
	againstPeers(table, sets, peers)
	effortLevels(table, randomSet, sets[randomSet])
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

func modeOptions(mode string, sizes []image.Point, best peer) pack.Options {
	opts := conditions()
	switch mode {
	case "free_rot":
		opts.Rotate = true
	case "free_square":
		side := min(opts.MaxWidth, int(math.Sqrt(2*float64(areaOf(sizes)))))
		opts.MaxWidth, opts.MaxHeight = side, side
	case "pot":
		opts.PowerOfTwo = true
	case "multi", "multi_tight":
		opts.MaxWidth, opts.MaxHeight = best.W, best.H
	}
	return opts
}

// leastFill is the target, in percent, for one second of work.
func leastFill(set, mode string) float64 {
	switch {
	case mode != "free" && mode != "free_rot":
		return 0
	case set == randomSet:
		return 99.8
	case mode == "free_rot":
		return 98.5
	}
	return 98
}

func againstPeers(out io.Writer, sets map[string][]image.Point, peers map[string]map[string]peer) {
	fmt.Fprintln(out, "set\tmode\tours\tfill\tCPU\tbest peer\tfill\ttarget\t")
	fewer, tight := 0, 0
	for _, set := range slices.Sorted(maps.Keys(sets)) {
		for _, mode := range slices.Sorted(maps.Keys(peers[set])) {
			best := peers[set][mode]
			ours, err := try(sets[set], modeOptions(mode, sets[set], best), 1)
			if err != nil {
				must.Do(fmt.Errorf("%s, %s: %w", set, mode, err))
			}
			theirs := trial{pages: slices.Repeat([]image.Point{{best.W, best.H}}, best.Pages), area: best.W * best.H * best.Pages}
			target, met := "no larger", len(ours.pages) <= best.Pages && ours.area <= theirs.area
			if least := leastFill(set, mode); least > 0 {
				target = fmt.Sprintf("no larger, %g%% in 1 s", least)
				met = met && ours.fill >= least && ours.cpu <= time.Second
			}
			if strings.HasSuffix(mode, "tight") {
				tight++
				if len(ours.pages) < best.Pages {
					fewer++
				}
			}
			fmt.Fprintf(out, "%s\t%s\t%v\t%.2f%%\t%d ms\t%v %s\t%.2f%%\t%s\t%s\n", set, mode, ours, ours.fill, ours.cpu.Milliseconds(),
				theirs, best.Peer, 100*float64(areaOf(sets[set]))/float64(theirs.area), target, verdict(met))
		}
	}
	fmt.Fprintf(out, "\nA page fewer than every peer in %d of %d multi_tight cases (target 2): %s\n", fewer, tight, verdict(fewer >= 2))
}

func effortLevels(out io.Writer, set string, sizes []image.Point) {
	const fastRuns = 20
	fmt.Fprintf(out, "\n%s\trotation\tours\tfill\tCPU\n", set)
	var levels [][2]trial // without and with rotation
	neverWorse := true
	for i, effort := range []pack.Effort{pack.EffortFast, pack.EffortNormal, pack.EffortBest} {
		levels = append(levels, [2]trial{})
		for r, rotate := range []bool{false, true} {
			opts, runs := conditions(), 1
			opts.Effort, opts.Rotate = effort, rotate
			if effort == pack.EffortFast {
				runs = fastRuns
			}
			t := must.Get(try(sizes, opts, runs))
			levels[i][r] = t
			neverWorse = neverWorse && t.area <= levels[i][0].area && t.area <= levels[max(0, i-1)][r].area
			fmt.Fprintf(out, "%s\t%t\t%v\t%.2f%%\t%d ms\n", effort, rotate, t, t.fill, t.cpu.Milliseconds())
		}
	}
	opts := conditions()
	opts.Effort = pack.EffortFast
	tenth := must.Get(try(sizes[:(len(sizes)+9)/10], opts, fastRuns))
	fast := levels[0][0]
	ratio := float64(fast.cpu) / float64(tenth.cpu)
	fmt.Fprintf(out, "\nFast gives 99%% in 50 ms: %s\n", verdict(fast.fill >= 99 && fast.cpu <= 50*time.Millisecond))
	fmt.Fprintf(out, "Fast takes %.1f times as long as for a tenth of the rectangles (target 15): %s\n", ratio, verdict(ratio <= 15))
	fmt.Fprintf(out, "More effort, or rotation, is never worse: %s\n", verdict(neverWorse))
}
