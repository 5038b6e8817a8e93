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
)

func main() {
	runtime.LockOSThread()
	harness.Main(flag.Int("runs", 3, "how many times each bake is timed"), harness.WithTool(run))
}

func run(shared harness.Rig) error {
	measured, others, err := effects(shared.Art)
	if err != nil {
		return err
	}
	r := rig{shared}
	if err := r.reportQuality(measured, others); err != nil {
		return err
	}
	return r.reportTime(measured, r.Runs)
}

// rig runs the tool in the scratch folder.
type rig struct{ harness.Rig }

func (r rig) run(args ...string) error {
	cmd := exec.Command(r.Tool, args...)
	cmd.Dir = r.Dir
	return harness.Quietly(cmd)
}

// bake makes the atlas in the folder "baked" afresh, from a folder of frames.
func (r rig) bake(frames string, flags ...string) error {
	if err := os.RemoveAll(filepath.Join(r.Dir, "baked")); err != nil {
		return err
	}
	return r.run(append([]string{"bake", frames, "-o", "baked", "--category", "fx", "--id", "clip"}, flags...)...)
}

// export writes numbered frames into a new folder.
func (r rig) export(folder string, count int, png func(i int) []byte) error {
	folder = filepath.Join(r.Dir, folder)
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	err := os.Mkdir(folder, 0o777)
	for i := 0; i < count && err == nil; i++ {
		err = os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.png", i)), png(i), 0o666)
	}
	return err
}
