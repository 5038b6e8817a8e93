// Command motion measures motion vectors: how well they rebuild frames that were
// dropped, what memory they take, and how long they take to bake.
//
//	go run ./bench/motion
//
// The command bakes each effect, and package gpu draws the moments between the frames
// that were kept. Quality is the PSNR of those against the originals, over the four
// premultiplied channels of whole tiles. The peers' figures are recorded.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

func main() {
	runtime.LockOSThread()
	harness.Main(flag.Int("runs", 3, "how many times each bake is timed"), harness.WithTool(run))
}

func run(shared harness.Rig) {
	r := rig{shared}
	measured, others := effects(r.Art)
	r.reportQuality(measured, others)
	r.reportTime(measured, r.Runs)
}

// rig runs the tool in the scratch folder.
type rig struct{ harness.Rig }

func (r rig) run(args ...string) {
	cmd := exec.Command(r.Tool, args...)
	cmd.Dir = r.Dir
	harness.Quietly(cmd)
}

// bake makes the atlas in the folder "baked" afresh, from the folder "frames".
func (r rig) bake(flags ...string) {
	must.Do(os.RemoveAll(filepath.Join(r.Dir, "baked")))
	r.run(append([]string{"bake", "frames", "-o", "baked", "--category", "fx", "--id", "clip"}, flags...)...)
}

// export fills the folder "frames" afresh.
func (r rig) export(count int, png func(i int) []byte) {
	folder := filepath.Join(r.Dir, "frames")
	must.Do(os.RemoveAll(folder))
	must.Do(os.Mkdir(folder, 0o777))
	for i := range count {
		must.Do(os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.png", i)), png(i), 0o666))
	}
}
