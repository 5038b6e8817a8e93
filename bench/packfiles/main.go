// Command packfiles compares the pack command with image/png on the corpus's
// platformer sprites:
//
//	go run ./bench/packfiles
//
// The command is timed as a whole process, from files to files, at the default
// effort. The peer only decodes the same files from memory and encodes the page
// that the command made, on one thread. The two take turns.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// rows are the command's defaults, and the conditions of the density benchmark.
var rows = []struct{ name, flags string }{
	{"defaults", ""},
	{"no margin, extrusion or dedupe", "--trim-margin 0 --extrude 0 --no-dedupe"},
}

type contest struct {
	tool, source, out string
	files             []benchart.PNG
}

// lap is one turn of each side.
type lap struct {
	peer, wall, cpu time.Duration
	size            float64 // of the command's page, over the peer's
}

func main() {
	harness.Main(flag.Int("runs", 7, "how many times each side runs for each row"), harness.WithTool(report))
}

func report(rig harness.Rig) {
	set := benchart.SampleSprites
	if rig.Art.Real {
		set = "platformer"
	}
	c := contest{rig.Tool, filepath.Join(rig.Art.Dir, "sprites", set), filepath.Join(rig.Dir, "out"), must.Get(rig.Art.Sprites(set))}
	cores := runtime.GOMAXPROCS(1)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "options\timage/png\tpack\ttime ratio\tCPU ratio\tsize ratio\t")
	for _, row := range rows {
		laps := make([]lap, rig.Runs)
		for i := range laps {
			laps[i] = c.run(row.flags)
		}
		peer := median(laps, func(l lap) time.Duration { return l.peer })
		wall := median(laps, func(l lap) time.Duration { return l.wall })
		cpu := median(laps, func(l lap) time.Duration { return l.cpu })
		fmt.Fprintf(table, "%s\t%.0f ms\t%.0f ms\t%.2f\t%.2f\t%.3f\t\n", row.name, peer, wall, wall/peer, cpu/peer, laps[0].size)
	}
	fmt.Fprintf(table, "\n%d PNGs on %d cores; median of %d runs. The goal for time is 2.\n", len(c.files), cores, rig.Runs)
	must.Do(table.Flush())
}

// median is in milliseconds.
func median(laps []lap, of func(lap) time.Duration) float64 {
	times := make([]time.Duration, len(laps))
	for i, l := range laps {
		times[i] = of(l)
	}
	return 1000 * harness.Median(times).Seconds()
}

func (c *contest) run(flags string) (l lap) {
	must.Do(os.RemoveAll(c.out))
	command := exec.Command(c.tool, append([]string{"pack", c.source, "-o", c.out}, strings.Fields(flags)...)...)
	command.Stderr = os.Stderr
	start := time.Now()
	summary := must.Get(command.Output())
	l.wall = time.Since(start)
	l.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	if want := fmt.Sprint(len(c.files), " sprites on 1 page"); !bytes.HasPrefix(summary, []byte(want)) {
		must.Do(fmt.Errorf("the command did not pack %s:\n%s", want, summary))
	}
	ours := must.Get(os.ReadFile(filepath.Join(c.out, "atlas.png")))
	page := must.Get(png.Decode(bytes.NewReader(ours)))
	runtime.GC()
	start = time.Now()
	size := c.peer(page)
	l.peer, l.size = time.Since(start), float64(len(ours))/float64(size)
	return l
}

// peer is the least that a packer built on image/png must do. It returns the page's size in bytes.
func (c *contest) peer(page image.Image) int {
	for _, file := range c.files {
		must.Get(png.Decode(bytes.NewReader(file.Data)))
	}
	var encoded bytes.Buffer
	must.Do(png.Encode(&encoded, page))
	return encoded.Len()
}
