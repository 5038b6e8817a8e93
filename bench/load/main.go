// Command load compares loader.Load with image/png on the atlases of the corpus:
//
//	go run ./bench/load
//
// A game loads once, into memory that it has never touched, so every run is a
// fresh process that times itself. The two sides take turns.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

func main() {
	harness.AsChild(trial.run)
	harness.Main(flag.Int("runs", 11, "how many processes each side gets for each row"), compare)
}

func compare(rig harness.Rig) {
	rows := []trial{{}, {InTurn: true}, {Prepared: true}}
	if runtime.GOOS == "linux" {
		rows = append(rows, trial{SmallPages: true}, trial{SmallPages: true, InTurn: true})
	}
	const mib = 1 << 20
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "pixels\tcategories\thuge pages\timage/png\tLoad\tratio\timage/png peak\tLoad peak\t")
	var pixels float64
	for _, row := range rows {
		row.Root = filepath.Join(rig.Art.Dir, "atlases")
		peer, ours := row.measure(rig.Runs)
		pixels = float64(ours.PixelBytes) / mib
		fmt.Fprintf(w, "%s\t%s\t%s\t%v\t%v\t%.2fx\t%d MiB\t%d MiB\t\n",
			map[bool]string{false: "straight", true: "prepared"}[row.Prepared],
			map[bool]string{false: "at once", true: "in turn"}[row.InTurn], map[bool]string{false: "allowed", true: "off"}[row.SmallPages],
			peer.Took.Round(100*time.Microsecond), ours.Took.Round(100*time.Microsecond), peer.Took.Seconds()/ours.Took.Seconds(),
			peer.PeakBytes/mib, ours.PeakBytes/mib)
	}
	fmt.Fprintf(w, "\n%.1f MiB of pixels on %d cores; median time and highest peak of %d runs\n", pixels, runtime.GOMAXPROCS(0), rig.Runs)
	must.Do(w.Flush())
}

// measure runs the trial for both sides, and checks that their pixels agree.
func (t trial) measure(runs int) (peer, ours result) {
	var results [2][]result
	for range runs {
		for side := range results {
			t.Peer = side == 0
			r := harness.InChild[result](t)
			results[side] = append(results[side], r)
			if r.Checksum != results[0][0].Checksum {
				must.Do(fmt.Errorf("%+v gave other pixels than image/png", t))
			}
		}
	}
	return summary(results[0]), summary(results[1])
}

func summary(results []result) result {
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.Took, b.Took) })
	median := results[len(results)/2]
	for _, r := range results {
		median.PeakBytes = max(median.PeakBytes, r.PeakBytes)
	}
	return median
}
