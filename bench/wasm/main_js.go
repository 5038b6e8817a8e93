// Command wasm, in the browser, times both decoders on the flipbooks named.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Each round visits every file, so that a busy spell of the machine cannot
// spoil all the times of one. The best time counts.
const rounds = 5

type sheet struct {
	name         string
	data         []byte
	size         int // of the pixels, in bytes
	theirs, ours time.Duration
}

func main() {
	if err := measure(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func measure(names []string) error {
	debug.SetGCPercent(-1) // collecting only between runs keeps that cost out of image/png's time
	var sheets []*sheet
	var dst []byte
	for _, name := range names {
		s, err := fetch(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		sheets = append(sheets, s)
		if s.size > len(dst) {
			dst = make([]byte, s.size)
		}
	}
	for round := range rounds {
		for _, s := range sheets {
			if err := s.race(dst[:s.size], round == 0); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}

	total := &sheet{name: "total"}
	for _, s := range sheets {
		total.theirs, total.ours = total.theirs+s.theirs, total.ours+s.ours
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "in wasm\timage/png\tpngdec\tspeed\t")
	for _, s := range append(sheets, total) {
		fmt.Fprintf(w, "%s\t%.1f ms\t%.1f ms\t%.2fx\t\n", s.name, s.theirs.Seconds()*1000, s.ours.Seconds()*1000, s.theirs.Seconds()/s.ours.Seconds())
	}
	return w.Flush()
}

func fetch(name string) (*sheet, error) {
	body, err := loader.HTTP("flipbooks").Open(context.Background(), name)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	header, err := pngdec.ReadHeader(data)
	return &sheet{name, data, 4 * header.Width * header.Height, math.MaxInt64, math.MaxInt64}, err
}

// race gives each decoder a turn.
func (s *sheet) race(dst []byte, compare bool) error {
	runtime.GC()
	start := time.Now()
	want, theirErr := png.Decode(bytes.NewReader(s.data))
	middle := time.Now()
	ourErr := pngdec.Decode(context.Background(), dst, s.data)
	s.theirs, s.ours = min(s.theirs, middle.Sub(start)), min(s.ours, time.Since(middle))
	if err := errors.Join(theirErr, ourErr); err != nil {
		return err
	}
	if compare && !same(want, dst) {
		return errors.New("image/png and pngdec give different pixels")
	}
	return nil
}

func same(want image.Image, pixels []byte) bool {
	if m, ok := want.(*image.NRGBA); ok {
		return bytes.Equal(m.Pix, pixels)
	}
	width := want.Bounds().Dx()
	for i := range len(pixels) / 4 {
		p := pixels[4*i:]
		if color.NRGBAModel.Convert(want.At(i%width, i/width)) != (color.NRGBA{p[0], p[1], p[2], p[3]}) {
			return false
		}
	}
	return true
}
