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
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

var categories = []string{"impact", "persistent", "body", "muzzle"}

func main() {
	runs := flag.Int("runs", 11, "how many processes each side gets for each row")
	child := flag.String("child", "", "internal: carry out this one trial")
	flag.Parse()
	var err error
	if *child != "" {
		err = runChild(*child)
	} else {
		err = compare(max(1, *runs))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(runs int) error {
	art, err := benchart.Find()
	if err != nil {
		return err
	}
	dir, tool, err := harness.Workspace()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	grid, full, scaled := filepath.Join(art.Dir, "atlases"), filepath.Join(dir, "full"), filepath.Join(dir, "scaled")
	for root, flags := range map[string][]string{full: nil, scaled: {"--quality", "35"}} {
		if out, err := exec.Command(tool, append([]string{"compact", grid, "--codec", "bc7", "-o", root}, flags...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("compact: %w\n%s", err, out)
		}
	}
	if err := printSizes(grid, full, scaled); err != nil {
		return err
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nfrom files to\tatlases\timage/png\tours\tratio")
	for _, row := range []struct {
		title, atlases, root string
		trial
	}{
		{"memory", "BC7", full, trial{}},
		{"memory, with mipmaps", "BC7", full, trial{Mipmaps: true}},
		{"memory, with mipmaps", "BC7, 35 dB", scaled, trial{Mipmaps: true}},
		{"a texture with mipmaps", "BC7", full, trial{Mipmaps: true, Texture: true}},
		{"a texture with mipmaps", "BC7, 35 dB", scaled, trial{Mipmaps: true, Texture: true}},
	} {
		ours, peer := row.trial, row.trial
		ours.Root, peer.Root, peer.Peer = row.root, grid, true
		var times [2][]time.Duration
		for range runs {
			for side, t := range []trial{peer, ours} {
				var took time.Duration
				if err := harness.InChild(t, &took); err != nil {
					return err
				}
				times[side] = append(times[side], took)
			}
		}
		theirs, mine := harness.Median(times[0]), harness.Median(times[1])
		fmt.Fprintf(table, "%s\t%s\t%.1f ms\t%.1f ms\t%.1fx\n", row.title, row.atlases, 1000*theirs.Seconds(), 1000*mine.Seconds(), theirs.Seconds()/mine.Seconds())
	}
	fmt.Fprintf(table, "The median of %d runs on %d cores. The goal for the first row is 12x.\n", runs, runtime.GOMAXPROCS(0))
	return table.Flush()
}
