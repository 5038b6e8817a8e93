// Command codec compares our BC7 and BC3 encoders with others on real sheets:
//
//	go run ./bench/codec
//
// Quality is the PSNR over all four channels of a whole premultiplied sheet. Time
// is the processor time of a whole process on one thread. astcenc takes turns
// with ours; the other peers' figures are recorded.
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path"
	"text/tabwriter"

	"github.com/klauspost/compress/zstd"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

var codecs = []atlasformat.Codec{atlasformat.BC7, atlasformat.ASTC, atlasformat.BC3}

func main() {
	harness.Main(flag.Int("runs", 3, "how many times each encoder runs for each row"), compare)
}

func compare(rig harness.Rig) {
	if !rig.Art.Real {
		unknown := math.NaN()
		sheets = []sheet{{"flipbooks/explosion.png", unknown, unknown}, {"flipbooks/fire.png", unknown, unknown}}
	}
	e := newEncoders(rig.Dir)
	var rows []row
	for _, s := range sheets {
		m, pngSize := s.load(rig.Art)
		rows = append(rows, row{s, pngSize, e.measure(m, rig.Runs)})
	}
	report(rows, rig.Runs)
}

type row struct {
	sheet
	pngSize int
	trials  map[atlasformat.Codec]*trial
}

func report(rows []row, runs int) {
	packer := must.Get(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)))
	defer packer.Close()
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "sheet\tBC7 dB\tbc7enc\tastcenc\tBC3 dB\trgbcx\tastcenc s\tBC7 time\tBC3 time\tBC7 size\tBC3 size\t")
	var table []harness.Row
	leastLead := math.Inf(1)
	for _, r := range rows {
		bc7, bc3, astc := r.trials[atlasformat.BC7], r.trials[atlasformat.BC3], r.trials[atlasformat.ASTC]
		size := func(t *trial) float64 { return float64(len(packer.EncodeAll(t.blocks, nil))) / float64(r.pngSize) }
		peer := astc.cpu.Seconds()
		figures := []float64{
			bc7.psnr, r.bc7enc, astc.psnr, bc3.psnr, r.rgbcx,
			peer, bc7.cpu.Seconds() / peer, bc3.cpu.Seconds() / peer, size(bc7), size(bc3),
		}
		table = append(table, harness.Row{Name: path.Base(r.file), Figures: figures})
		leastLead = min(leastLead, bc7.psnr-r.bc7enc)
	}
	harness.PrintWithMeans(w, table)

	fmt.Fprintf(w, "\nTime is against astcenc -medium, the least of %d runs. Size is in zstd, against the PNG file.\n", runs)
	fmt.Fprintf(w, "BC7's least lead over bc7enc is %.2f dB. The goals are -0.5 for that, and 1.5 for its time.\n", leastLead)
	for _, codec := range codecs {
		empty, lit := 0, 0
		for _, r := range rows {
			empty, lit = empty+r.trials[codec].empty, lit+r.trials[codec].lit
		}
		share := 100 * float64(lit) / float64(empty)
		fmt.Fprintf(w, "%s gives colour to %.2f%% of the black texels in mixed blocks.\n", codec, share)
	}
	must.Do(w.Flush())
}
