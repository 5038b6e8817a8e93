//go:build linux && cgo

// Command scale runs each kind of work at its usual size and at ten times that:
//
//	go run ./bench/scale
//
// Each run is a process of its own, and the least of the rounds counts. Work that
// scales has ratios of about ten, or less where a fixed cost weighs in.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// A job is a command line, run in a folder that [writeArt] filled.
type job struct {
	name, unit string
	usual      int
	args       string // for vfx-workbench; empty to draw
}

const usualLayers, usualChanged, usualCategories, usualSprites, usualFrames = 20, 60, 20, 1000, 128

// Some read what the one before wrote.
var jobs = []job{
	{"load", "layers", usualLayers, "info atlas"},
	{"check", "layers", usualLayers, "check atlas"},
	{"compact", "layers", usualLayers, "compact atlas -o compact"},
	{"compact --codec", "layers", usualLayers, "compact atlas --codec bc7 -o bc7"},
	{"compact --quality", "layers", usualLayers, "compact atlas --quality 35 -o quality"},
	{"compact --budget", "layers", usualLayers, "compact atlas --codec bc7 --budget BUDGET -o budget"},
	{"check BC7", "layers", usualLayers, "check bc7"},
	{"diff", "layers", usualLayers, "diff atlas bc7 --codec bc7"},
	{"bake --motion", "frames", usualFrames, "bake frames --make-loop 8 --resample QUARTER --motion --category fx --id long -o long"},
	{"compact vectors", "frames", usualFrames, "compact long --scale 0.5 -o vectors"},
	{"bake one more", "layers", usualLayers, "bake sheet.png --grid 4x4 --category fx --id baked -o atlas"},
	{"bake --all", "layers", usualChanged, "bake --all changed"},
	{"render one clip", "categories", usualCategories, "render many/c0.manifest.json -o many/c0.png"},
	{"compact each", "categories", usualCategories, "compact many -o shipped"},
	{"compact, unchanged", "categories", usualCategories, "compact many -o shipped"},
	{"unpack each", "categories", usualCategories, "unpack many -o frames-out"},
	{"unpack, unchanged", "categories", usualCategories, "unpack many -o frames-out"},
	{"pack", "sprites", usualSprites, "pack sprites -o pack"},
	{"load the sheet", "sprites", usualSprites, "info pack/atlas.json"},
	{"unpack", "sprites", usualSprites, "unpack pack/atlas.json -o unpack"},
	{"draw", "sprites", 100_000, ""},
}

func main() {
	rounds := flag.Int("rounds", 1, "how often each job is run")
	sprites := flag.Int("draw", 0, "only draw this many sprites")
	art := flag.Int("art", 0, "only write this many times the usual art to the current folder")
	match := flag.String("match", "", "only run the jobs whose name or unit matches this regular expression")
	flag.Parse()
	wanted := regexp.MustCompile(*match)
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return !wanted.MatchString(j.name + " " + j.unit) })
	switch {
	case *sprites > 0:
		draw(*sprites)
	case *art > 0:
		writeArt(*art*usualLayers, *art*usualSprites)
		writeFrames(*art * usualFrames)
		writeRecorded("changed", 1, *art*usualChanged)
		writeRecorded("many", *art*usualCategories, 1)
	default:
		harness.Main(rounds, harness.WithTool(run))
	}
}

// run leaves all work to children, since Linux counts a parent's memory in their peaks.
func run(rig harness.Rig) {
	self := must.Get(os.Executable())
	costs := make([][2]cost, len(jobs))
	for round := range rig.Runs {
		for size, times := range []int{1, 10} {
			work := filepath.Join(rig.Dir, fmt.Sprint(round, "-", times))
			must.Do(os.Mkdir(work, 0o777))
			measure(work, self, "-art", strconv.Itoa(times))
			for i, j := range jobs {
				sized := strings.NewReplacer("BUDGET", fmt.Sprint(times, "MiB"), "QUARTER", fmt.Sprint(times*usualFrames/4))
				command := append([]string{rig.Tool}, strings.Fields(sized.Replace(j.args))...)
				if j.args == "" {
					command = []string{self, "-draw", strconv.Itoa(j.usual * times)}
				}
				c := measure(work, command...)
				// A virtual machine pays its host for pages that it has not just used, which
				// hides the little that a load costs.
				if strings.HasPrefix(j.args, "info") {
					c = measure(work, command...)
				}
				least := &costs[i][size]
				least.cpu, least.peak = min(c.cpu, cmp.Or(least.cpu, c.cpu)), min(c.peak, cmp.Or(least.peak, c.peak))
			}
		}
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "job\tusual size\tCPU\tat 10x\tratio\tpeak memory\tat 10x\tratio")
	for i, j := range jobs {
		a, b := costs[i][0], costs[i][1]
		fmt.Fprintf(w, "%s\t%d %s\t%d ms\t%d ms\t%.1f\t%.0f MiB\t%.0f MiB\t%.1f\n", j.name, j.usual, j.unit,
			a.cpu.Milliseconds(), b.cpu.Milliseconds(), b.cpu.Seconds()/a.cpu.Seconds(), a.peak, b.peak, b.peak/a.peak)
	}
	must.Do(w.Flush())
}

type cost struct {
	cpu  time.Duration // user and system
	peak float64       // resident MiB
}

func measure(dir string, command ...string) cost {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cpu := harness.Quietly(cmd)
	return cost{cpu, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}
