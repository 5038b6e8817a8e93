// Command ship measures what shipping in BC7 gains, on the atlases of the corpus:
// texture memory, download, and the time from files to blocks and to a texture.
//
//	go run ./bench/ship
//
// Each time is taken in a fresh process, against image/png on the grid atlases.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

var categories = []string{"impact", "persistent", "body", "muzzle"}

func main() {
	harness.AsChild(trial.run)
	harness.Main(flag.Int("runs", 11, "how many processes each side gets for each row"), harness.WithTool(compare))
}

func compare(rig harness.Rig) {
	grid, full, scaled := filepath.Join(rig.Art.Dir, "atlases"), filepath.Join(rig.Dir, "full"), filepath.Join(rig.Dir, "scaled")
	for root, flags := range map[string][]string{full: nil, scaled: {"--quality", "35"}} {
		rig.Command(append([]string{"compact", grid, "--codec", "bc7", "-o", root}, flags...)...)
	}
	printSizes(grid, full, scaled)

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nfrom files to\tatlases\timage/png\tours\tratio")
	for _, row := range []struct {
		title, atlases, root string
		trial
	}{
		{"memory, in turn, with only Codecs", "BC7", full, trial{Plain: true}},
		{"memory", "BC7", full, trial{}},
		{"memory", "BC7, 35 dB", scaled, trial{}},
		{"memory, with mipmaps", "BC7", full, trial{Mipmaps: true}},
		{"memory, with mipmaps", "BC7, 35 dB", scaled, trial{Mipmaps: true}},
		{"a texture with mipmaps", "BC7", full, trial{Mipmaps: true, Texture: true}},
		{"a texture with mipmaps", "BC7, 35 dB", scaled, trial{Mipmaps: true, Texture: true}},
	} {
		ours, peer := row.trial, row.trial
		ours.Root, peer.Root, peer.Peer = row.root, grid, true
		var times [2][]time.Duration
		for range rig.Runs {
			for side, t := range []trial{peer, ours} {
				times[side] = append(times[side], harness.InChild[time.Duration](t))
			}
		}
		theirs, mine := harness.Median(times[0]), harness.Median(times[1])
		fmt.Fprintf(table, "%s\t%s\t%.1f ms\t%.1f ms\t%.1fx\n", row.title, row.atlases, 1000*theirs.Seconds(), 1000*mine.Seconds(), theirs.Seconds()/mine.Seconds())
	}
	fmt.Fprintf(table, "The median of %d runs on %d cores. The goal for the first two rows is 12x.\n", rig.Runs, runtime.GOMAXPROCS(0))
	must.Do(table.Flush())
}
