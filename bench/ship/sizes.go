package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

// size is what an atlas costs in one form.
type size struct{ memory, files float64 }

func sizeOf(root, category string, opts ...loader.Option) (s size) {
	atlas := must.Get(loader.DescribeFile(context.Background(), loader.FS(os.DirFS(root)), category+atlasformat.Suffix, opts...))
	s.memory = float64(atlas.TextureBytes())
	for _, l := range atlas.Layers {
		s.files += float64(must.Get(os.Stat(filepath.Join(root, l.File))).Size())
	}
	return s
}

func printSizes(gridRoot, fullRoot, scaledRoot string) {
	table, bc7 := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0), loader.Codecs(atlasformat.BC7)
	fmt.Fprintln(table, "atlas\tgrid's memory\tin BC7\tat 35 dB\tBC7 files against PNG pages")
	for _, category := range categories {
		grid := sizeOf(gridRoot, category)
		png := sizeOf(fullRoot, category)
		full := sizeOf(fullRoot, category, bc7)
		scaled := sizeOf(scaledRoot, category, bc7)
		fmt.Fprintf(table, "%s\t%.1f MiB\t%.1f%%\t%.1f%%\t%.0f%%\n", category, grid.memory/(1<<20),
			100*full.memory/grid.memory, 100*scaled.memory/grid.memory, 100*full.files/png.files)
	}
	fmt.Fprintln(table, "The goals: impact 4%; persistent 22%, 8% and 75%.")
	must.Do(table.Flush())
}
