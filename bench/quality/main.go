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
	"os/exec"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	only := flag.String("only", "", "run just one part: judge, pixels or search")
	earlier := flag.String("earlier", "", "another build of vfx-workbench, to time a first --budget run against")
	once := 1
	harness.Main(&once, harness.WithTool(func(rig harness.Rig) (err error) {
		for _, part := range []struct {
			name string
			run  func(harness.Rig) error
		}{{"judge", judgeAll}, {"pixels", pixelArt}, {"search", func(rig harness.Rig) error { return timeSearches(rig, *earlier) }}} {
			if err == nil && cmp.Or(*only, part.name) == part.name {
				err = part.run(rig)
			}
		}
		return err
	}))
}

func toolOf(rig harness.Rig) func(args ...string) error {
	return func(args ...string) error { return harness.Quietly(exec.Command(rig.Tool, args...)) }
}

// describe returns the atlas that each part calls "fx".
func describe(root string) (*loader.Atlas, error) {
	return loader.DescribeFile(context.Background(), loader.FS(os.DirFS(root)), "fx"+atlasformat.Suffix)
}

func pixelArt(rig harness.Rig) error {
	if !rig.Art.Real {
		return nil
	}
	tool, baked, shipped := toolOf(rig), filepath.Join(rig.Dir, "ring"), filepath.Join(rig.Dir, "ring-shipped")
	err := cmp.Or(
		tool("bake", filepath.Join(rig.Art.Dir, "flipbooks", "electric_ring_6x5.png"), "--grid", "6x5", "--filter", "nearest", "--category", "fx", "--id", "clip", "-o", baked),
		tool("compact", baked, "-o", shipped),
		tool("diff", baked, shipped, "--min-quality", "100"))
	before, beforeErr := describe(baked)
	after, afterErr := describe(shipped)
	if err := cmp.Or(err, beforeErr, afterErr); err != nil {
		return err
	}
	fmt.Printf("electric_ring with the nearest filter draws the same from %.1f%% of its baked memory, as PNG. The goal is 8%%.\n\n",
		100*float64(after.TextureBytes())/float64(before.TextureBytes()))
	return nil
}
