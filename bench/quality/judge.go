package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/judge"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

// art is something soft to bake. It has no grid if it is a folder of frames.
type art struct{ path, grid string }

// tunedOn are the sheets that the goal for texels is for.
var tunedOn = []art{
	{"simulations/flame_16x4.png", "16x4"}, {"simulations/wispy_smoke_8x8.png", "8x8"}, {"flipbooks/raylib_explosion.png", "5x5"},
	{"flipbooks/fire_04_8x8.png", "8x8"}, {"flipbooks/fire_02_8x8.png", "8x8"}, {"flipbooks/fire_01_8x8.png", "8x8"},
}

var others = []art{{"flipbooks/kenney_hit.png", "2x2"}, {"sequences/explosion_smoke", ""}, {"sequences/pixi_explosion", ""}, {"sequences/tank_explosion", ""}}

// softArt lists that of the corpus, and then the samples'.
func softArt(rig harness.Rig) (all []art) {
	for _, a := range slices.Concat(tunedOn, others) {
		if rig.Art.Real {
			all = append(all, art{filepath.Join(rig.Art.Dir, a.path), a.grid})
		}
	}
	dir := filepath.Join(rig.Dir, "samples")
	must.Do(os.CopyFS(dir, samples.FS))
	for _, name := range []string{"impact/explosion", "persistent/fire", "persistent/smoke", "persistent/portal", "muzzle/puff", "body/plasma"} {
		atlas := must.Get(loader.Load(context.Background(), loader.FS(samples.FS), path.Dir(name), loader.Only(path.Base(name))))
		all = append(all, art{filepath.Join(dir, name+".png"), fmt.Sprintf("%dx%d", atlas.Layers[0].GridCols, atlas.Layers[0].GridRows)})
	}
	return all
}

// shipments are the columns of the table.
var shipments = []struct{ quality, codecs string }{{"35", "bc7"}, {"35", "bc7,bc3,astc"}, {"40", "bc7,bc3,astc"}}

func judgeAll(rig harness.Rig) {
	must.Do(judge.Check())
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Butteraugli's score")
	for _, s := range shipments {
		fmt.Fprintf(table, "\t| scale at %s\tpng\t%s\tlinear", s.quality, strings.ReplaceAll(s.codecs, ",", "\t"))
	}
	var texels float64
	for i, a := range softArt(rig) {
		fmt.Fprint(table, "\n", filepath.Base(a.path))
		scale := judgeOne(table, rig, filepath.Join(rig.Dir, fmt.Sprint(i)), a)
		if i < len(tunedOn) {
			texels += scale * scale / float64(len(tunedOn))
		}
	}
	fmt.Fprintf(table, "\nA * marks a codec that was left out, so that its devices take the PNG. Linear is the worst of the blocks that a linear renderer takes.\nThe goals are 1.6 at 35, and 1.0 at 40.\n"+
		"At 35 in BC7 the first six keep %.2f of their texels. The goal is 0.38.\n\n", texels)
	must.Do(table.Flush())
}

// judgeOne writes the cells of a row, and returns the scale of its first shipment.
func judgeOne(row io.Writer, rig harness.Rig, dir string, a art) (first float64) {
	source, shipped := filepath.Join(dir, "source"), filepath.Join(dir, "shipped")
	bake := []string{"bake", a.path, "--resample", "9", "--category", "fx", "--id", "clip", "-o", source}
	if a.grid != "" {
		bake = append(bake, "--grid", a.grid)
	}
	rig.Command(bake...)
	tool := func(args ...string) error { return must.Catch(func() { rig.Command(args...) }) }
	for _, s := range shipments {
		rig.Command("compact", source, "--quality", s.quality, "--codec", s.codecs, "-o", shipped)
		atlas := describe(shipped)
		scale, converted := 1/cmp.Or(atlas.Clips[0].TexelSize.X, 1), 0.0
		first = cmp.Or(first, scale)
		fmt.Fprintf(row, "\t| %.2f", scale)
		for codec := range strings.SplitSeq(","+s.codecs, ",") {
			fmt.Fprintf(row, "\t%.2f", must.Get(judge.Score(tool, dir, source, shipped, codec)))
			switch {
			case codec == "":
			case !slices.Contains(atlas.Manifest.Codecs(), atlasformat.Codec(codec)):
				fmt.Fprint(row, "*")
			case slices.Contains(atlas.Manifest.ConvertibleCodecs(), atlasformat.Codec(codec)):
				converted = max(converted, must.Get(judge.Score(tool, dir, source, shipped, codec, judge.OnALinearHost...)))
			}
		}
		fmt.Fprintf(row, "\t%.2f", converted)
	}
	return first
}
