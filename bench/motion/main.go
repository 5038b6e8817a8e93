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
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

func main() {
	runs := flag.Int("runs", 3, "how many times each bake is timed")
	flag.Parse()
	runtime.LockOSThread()
	if err := run(max(1, *runs)); err != nil {
		fmt.Fprintln(os.Stderr, "motion:", err)
		os.Exit(1)
	}
}

func run(runs int) error {
	art, err := benchart.Find()
	if err != nil {
		return err
	}
	measured, others, err := effects(art)
	if err != nil {
		return err
	}
	dir, tool, err := harness.Workspace()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	r := rig{dir, tool}
	if err := r.reportQuality(measured, others); err != nil {
		return err
	}
	return r.reportTime(measured, runs)
}

// rig is the command, and a scratch folder for it.
type rig struct{ dir, tool string }

func (r rig) run(args ...string) error {
	cmd := exec.Command(r.tool, args...)
	cmd.Dir = r.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// bake makes the atlas in the folder "baked" afresh, from a folder of frames.
func (r rig) bake(frames string, flags ...string) error {
	if err := os.RemoveAll(filepath.Join(r.dir, "baked")); err != nil {
		return err
	}
	return r.run(append([]string{"bake", frames, "-o", "baked", "--category", "fx", "--id", "clip"}, flags...)...)
}

// export writes numbered frames into a new folder.
func (r rig) export(folder string, count int, png func(i int) []byte) error {
	folder = filepath.Join(r.dir, folder)
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	err := os.Mkdir(folder, 0o777)
	for i := 0; i < count && err == nil; i++ {
		err = os.WriteFile(filepath.Join(folder, fmt.Sprintf("%04d.png", i)), png(i), 0o666)
	}
	return err
}
