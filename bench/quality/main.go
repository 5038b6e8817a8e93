// Command quality has Butteraugli judge what compact ships, and measures what its search costs.
//
//	go run ./bench/quality
//	go run ./bench/quality -only search -earlier path/to/an/older/vfx-workbench
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	only := flag.String("only", "", "run just one part: judge, pixels or search")
	earlier := flag.String("earlier", "", "another build of vfx-workbench, to time a first --budget run against")
	harness.Main(new(1), harness.WithTool(func(rig harness.Rig) {
		for _, part := range []struct {
			name string
			run  func(harness.Rig)
		}{{"judge", judgeAll}, {"pixels", pixelArt}, {"search", func(rig harness.Rig) { timeSearches(rig, *earlier) }}} {
			if cmp.Or(*only, part.name) == part.name {
				part.run(rig)
			}
		}
	}))
}

// describe returns the atlas that each part calls "fx".
func describe(root string) *loader.Atlas {
	return must.Get(loader.DescribeFile(context.Background(), loader.FS(os.DirFS(root)), "fx"+atlasformat.Suffix))
}

func pixelArt(rig harness.Rig) {
	if !rig.Art.Real {
		return
	}
	baked, shipped := filepath.Join(rig.Dir, "ring"), filepath.Join(rig.Dir, "ring-shipped")
	rig.Command("bake", filepath.Join(rig.Art.Dir, "flipbooks", "electric_ring_6x5.png"), "--grid", "6x5", "--filter", "nearest", "--category", "fx", "--id", "clip", "-o", baked)
	rig.Command("compact", baked, "-o", shipped)
	rig.Command("diff", baked, shipped, "--min-quality", "100")
	fmt.Printf("electric_ring with the nearest filter draws the same from %.1f%% of its baked memory, as PNG. The goal is 8%%.\n\n",
		100*float64(describe(shipped).TextureBytes())/float64(describe(baked).TextureBytes()))
}
