//go:build !js

// Command decode compares PNG decoders on the flipbooks of the corpus:
//
//	go run -tags peers ./bench/decode
//
// The peers tag adds stb_image and libpng, which need cgo and their headers
// (libstb-dev and libpng-dev on Debian). The decoders take turns on one thread,
// and each one's best time for a file counts.
package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	harness.Main(flag.Int("rounds", 10, "how many turns each decoder gets at each file"), func(rig harness.Rig) {
		flipbooks := os.DirFS(filepath.Join(rig.Art.Dir, "flipbooks"))
		names, _ := fs.Glob(flipbooks, "*.png") // which fails only for a bad pattern
		must.Do(compare(append(goDecoders(), peers()...), loader.FS(flipbooks), names, rig.Runs))
	})
}
