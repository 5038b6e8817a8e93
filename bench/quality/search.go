package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

const clipCount = 200

// timeSearches compacts a project of 200 clips for the first time, again, and after one has changed.
func timeSearches(rig harness.Rig, earlier string) {
	project := filepath.Join(rig.Dir, "project")
	cpu := func(tool, out string, flags ...string) float64 {
		return harness.Quietly(exec.Command(tool, append([]string{"compact", project, "--codec", "bc7,bc3", "-o", filepath.Join(rig.Dir, out)}, flags...)...)).Seconds()
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d clips in bc7,bc3\tCPU of the first run\tunchanged\tone clip changed\tthe first run of -earlier\n", clipCount)
	for i, flags := range [][]string{{"--quality", "30"}, {"--budget", "8MiB"}} {
		var seconds [3]float64
		for run, edition := range []int{0, 0, 1} {
			writeProject(project, edition)
			seconds[run] = cpu(rig.Tool, fmt.Sprint("out", i), flags...)
		}
		fmt.Fprintf(table, "%s\t%.1f s\t%.3f of it\t%.3f of it", strings.Join(flags, " "), seconds[0], seconds[1]/seconds[0], seconds[2]/seconds[0])
		if earlier != "" {
			theirs := cpu(earlier, fmt.Sprint("earlier", i), flags...)
			fmt.Fprintf(table, "\t%.1f s, of which ours is %.2f", theirs, seconds[0]/theirs)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, "The goals are 0.1 and 0.2.")
	must.Do(table.Flush())
}

// writeProject makes ten atlases out of the samples, each clip in colours of its own. The edition changes those of the first.
func writeProject(dir string, edition int) {
	var models []loader.Layer
	for _, category := range []string{"impact", "persistent", "body", "muzzle"} {
		models = append(models, must.Get(loader.Load(context.Background(), loader.FS(samples.FS), category)).Layers...)
	}
	const perAtlas = clipCount / 10
	var layers []fixture.Layer
	for n := range clipCount {
		model := models[n%len(models)]
		m := image.NewNRGBA(image.Rect(0, 0, model.TileSize*model.GridCols, model.TileSize*model.GridRows))
		for i, v := range model.Pixels {
			m.Pix[i] = v
			if i%4 == n%3 {
				m.Pix[i] = byte(int(v) * (255 - n/2 - 40*edition) / 255)
			}
		}
		edition = 0
		layers = append(layers, fixture.Layer{ID: fmt.Sprint("clip", n), Tile: model.TileSize, Cols: model.GridCols, Rows: model.GridRows, Image: m})
	}
	must.Do(os.RemoveAll(dir))
	for n := 0; n < clipCount; n += perAtlas {
		must.Do(os.CopyFS(dir, fixture.Atlas(fmt.Sprint("atlas", n/perAtlas), layers[n:n+perAtlas]...)))
	}
}
