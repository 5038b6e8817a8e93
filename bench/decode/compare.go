package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A result holds the best time of each decoder for one file, or for all.
type result struct {
	name  string
	data  []byte
	size  int // of the pixels, in bytes
	times []time.Duration
}

// compare measures the files of those names and prints the table.
func compare(decoders []decoder, src loader.Source, names []string, rounds int) error {
	if len(names) == 0 {
		return errors.New("the corpus has no flipbooks")
	}

	// Collecting only between runs keeps that cost out of image/png's time.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)

	results := make([]result, len(names))
	var dst []byte
	for i, name := range names {
		r, err := load(src, name, decoders)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		results[i] = r
		if r.size > len(dst) {
			dst = make([]byte, r.size)
		}
	}
	// Each round visits every file, so that a busy spell of the machine cannot
	// spoil all the times of one.
	for range rounds {
		for _, r := range results {
			if err := r.measure(decoders, dst[:r.size]); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	return report(decoders, results)
}

// load reads a file and checks that the decoders agree on its pixels.
func load(src loader.Source, name string, decoders []decoder) (result, error) {
	file, err := src.Open(context.Background(), name)
	if err != nil {
		return result{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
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
	return result{name, data, size, make([]time.Duration, len(decoders))}, nil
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
func report(decoders []decoder, results []result) error {
	total := result{name: "total", times: make([]time.Duration, len(decoders))}
	for _, r := range results {
		for i, t := range r.times {
			total.times[i] += t
		}
	}

	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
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
