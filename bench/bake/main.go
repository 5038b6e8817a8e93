// Command bake compares the bake command with image/png on 128 frames of 256 px:
//
//	go run ./bench/bake
//
// The command is timed as a whole process on two cores, from files to files.
// The peer decodes the same frames from memory and encodes them as one sheet, on
// one core. The two take turns.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

const count, tile, cols, rows = 128, 256, 12, 11

// sheet is real art whose cells, from the second on, lend their middles as frames.
type sheet struct {
	file             string
	cols, rows, used int
}

var sheets = []sheet{{"explosion_6x5.png", 6, 5, 27}, {"vortex_6x5.png", 6, 5, 25}, {"electric_ring_6x5.png", 6, 5, 30}}

func main() {
	harness.Main(flag.Int("runs", 5, "how many times each side runs for each row"), harness.WithTool(compare))
}

func compare(rig harness.Rig) {
	if !rig.Art.Real {
		sheets = []sheet{{"explosion.png", 5, 5, 24}, {"smoke.png", 5, 5, 24}}
	}
	runtime.GOMAXPROCS(1)
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "frames from\timage/png\tbake\ttime ratio\tsize ratio\t")
	for _, s := range sheets {
		peer, ours, size := measure(rig, s.export(rig.Art, filepath.Join(rig.Dir, "frames")))
		fmt.Fprintf(w, "%s\t%v\t%v\t%.2f\t%.3f\t\n", s.file, peer.Round(time.Millisecond), ours.Round(time.Millisecond), ours.Seconds()/peer.Seconds(), size)
	}
	fmt.Fprintf(w, "\n%d frames of %d px; median of %d runs. The goals are 0.6 for time and 1.1 for size.\n", count, tile, rig.Runs)
	must.Do(w.Flush())
}

// measure returns each side's median time and the ratio of the sizes, having checked that the pixels agree.
func measure(rig harness.Rig, files [][]byte) (peer, ours time.Duration, size float64) {
	var times [2][]time.Duration
	var want []byte
	root := filepath.Join(rig.Dir, "atlas")
	for range rig.Runs {
		must.Do(os.RemoveAll(root))
		start := time.Now()
		want = standard(files)
		middle := time.Now()
		harness.Quietly(exec.Command(rig.Tool, "bake", filepath.Join(rig.Dir, "frames"), "--category", "fx", "--id", "a", "-o", root), "GOMAXPROCS=2")
		times[0], times[1] = append(times[0], middle.Sub(start)), append(times[1], time.Since(middle))
	}
	got := must.Get(os.ReadFile(filepath.Join(root, "fx", "a.png")))
	if !bytes.Equal(must.Get(benchart.Decode(got)).Pix, must.Get(benchart.Decode(want)).Pix) {
		must.Do(errors.New("the command gave other pixels than image/png"))
	}
	return harness.Median(times[0]), harness.Median(times[1]), float64(len(got)) / float64(len(want))
}

func encode(m image.Image) []byte {
	var file bytes.Buffer
	must.Do(png.Encode(&file, m))
	return file.Bytes()
}

// export writes the frames to dir, and returns the files' contents.
func (s sheet) export(art benchart.Art, dir string) (files [][]byte) {
	m := must.Get(art.ReadPNG("flipbooks/" + s.file)).Image
	must.Do(os.MkdirAll(dir, 0o777))
	w, h := m.Rect.Dx()/s.cols, m.Rect.Dy()/s.rows
	for i := range count {
		cell := 1 + i%(s.used-1)
		corner := image.Pt(cell%s.cols*w+(w-tile)/2, cell/s.cols*h+(h-tile)/2)
		corner = image.Pt(min(max(corner.X, 0), m.Rect.Dx()-tile), min(max(corner.Y, 0), m.Rect.Dy()-tile)) // a sample's cells are smaller
		file := encode(m.SubImage(image.Rect(0, 0, tile, tile).Add(corner)))
		must.Do(os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".png")), file, 0o666))
		files = append(files, file)
	}
	return files
}

// standard is the least that a baker built on image/png must do.
func standard(files [][]byte) []byte {
	whole := image.NewNRGBA(image.Rect(0, 0, cols*tile, rows*tile))
	for i, file := range files {
		m := must.Get(benchart.Decode(file))
		for y := range tile {
			copy(whole.Pix[whole.PixOffset(i%cols*tile, i/cols*tile+y):], m.Pix[y*m.Stride:][:4*tile])
		}
	}
	return encode(whole)
}
