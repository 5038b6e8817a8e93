// Command decode compares PNG decoders on the flipbooks of the corpus:
//
//	go run -tags peers ./bench/decode
//
// The peers tag adds stb_image and libpng, which need cgo and their headers
// (libstb-dev and libpng-dev on Debian). The decoders take turns on one thread,
// and each one's best time for a file counts.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
)

func main() {
	harness.Main(flag.Int("rounds", 10, "how many turns each decoder gets at each file"), run)
}

// A result holds the best time of each decoder for one file, or for all.
type result struct {
	name  string
	data  []byte
	size  int // of the pixels, in bytes
	times []time.Duration
}

// run measures every flipbook and prints the table.
func run(rig harness.Rig) error {
	paths, err := filepath.Glob(filepath.Join(rig.Art.Dir, "flipbooks", "*.png"))
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return errors.New("the corpus has no flipbooks")
	}

	// Collecting only between runs keeps that cost out of image/png's time.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)

	decoders := append(goDecoders(), peers()...)
	results := make([]result, len(paths))
	var dst []byte
	for i, path := range paths {
		r, err := load(path, decoders)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		results[i] = r
		if r.size > len(dst) {
			dst = make([]byte, r.size)
		}
	}
	// Each round visits every file, so that a busy spell of the machine cannot
	// spoil all the times of one.
	for range rig.Runs {
		for _, r := range results {
			if err := r.measure(decoders, dst[:r.size]); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	return report(os.Stdout, decoders, results)
}

// load reads a file and checks that the decoders agree on its pixels.
func load(path string, decoders []decoder) (result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return result{}, err
	}
	header, err := pngdec.ReadHeader(data)
	if err != nil {
		return result{}, err
	}
	size := header.Width * header.Height * 4

	var want []byte
	for _, d := range decoders {
		runtime.GC()
		pixels, err := d.decode(make([]byte, size), data)
		if err != nil {
			return result{}, fmt.Errorf("%s: %w", d.name, err)
		}
		if want == nil {
			want = pixels()
		} else if !bytes.Equal(want, pixels()) {
			return result{}, fmt.Errorf("%s and %s give different pixels", decoders[baseline].name, d.name)
		}
	}
	return result{filepath.Base(path), data, size, make([]time.Duration, len(decoders))}, nil
}

// measure gives each decoder a turn, and keeps its best time. A turn is two runs,
// so that what the decoder before it left in the caches does not count.
func (r result) measure(decoders []decoder, dst []byte) error {
	for i, d := range decoders {
		for range 2 {
			runtime.GC()
			start := time.Now()
			if _, err := d.decode(dst, r.data); err != nil {
				return fmt.Errorf("%s: %w", d.name, err)
			}
			if took := time.Since(start); r.times[i] == 0 || took < r.times[i] {
				r.times[i] = took
			}
		}
	}
	return nil
}

// report prints each decoder's speed as a multiple of the first one's.
func report(out io.Writer, decoders []decoder, results []result) error {
	total := result{name: "total", times: make([]time.Duration, len(decoders))}
	for _, r := range results {
		for i, t := range r.times {
			total.times[i] += t
		}
	}

	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(name string, cell func(i int) string) {
		fmt.Fprint(w, name, "\t")
		for i := range decoders {
			fmt.Fprint(w, cell(i), "\t")
		}
		fmt.Fprintln(w)
	}
	milliseconds := func(t time.Duration) string { return fmt.Sprintf("%.2f ms", t.Seconds()*1000) }
	ratio := func(a, b time.Duration) string { return fmt.Sprintf("%.2fx", a.Seconds()/b.Seconds()) }

	row("file", func(i int) string { return decoders[i].name })
	for _, r := range append(results, total) {
		row(r.name, func(i int) string {
			if i == baseline {
				return milliseconds(r.times[i])
			}
			return ratio(r.times[baseline], r.times[i])
		})
	}
	row("total time", func(i int) string { return milliseconds(total.times[i]) })
	row("pngdec's lead", func(i int) string { return ratio(total.times[i], total.times[ours]) })
	return w.Flush()
}
