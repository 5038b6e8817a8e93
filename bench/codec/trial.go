package main

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// trial is one codec on one sheet.
type trial struct {
	cpu        time.Duration // the least of the runs
	blocks     []byte
	psnr       float64
	empty, lit int // the black texels in blocks that have colour, and those of them that gained some
}

// encoders runs our encoders and their peer, as programs in a scratch folder.
type encoders struct{ dir, rawblocks string }

func newEncoders(dir string) encoders {
	e := encoders{dir, filepath.Join(dir, "rawblocks.exe")}
	const source = "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/rawblocks"
	run(exec.Command("go", "build", "-o", e.rawblocks, source))
	return e
}

// run returns a program's output and its processor time.
func run(cmd *exec.Cmd) ([]byte, time.Duration) {
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		must.Do(fmt.Errorf("%s: %w", cmd, err))
	}
	return output, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func (e encoders) ours(codec atlasformat.Codec, m texel.Image, input []byte, flags ...string) ([]byte, time.Duration) {
	flags = append(flags, "-codec", string(codec), "-width", fmt.Sprint(m.Width), "-height", fmt.Sprint(m.Height))
	cmd := exec.Command(e.rawblocks, flags...)
	cmd.Stdin, cmd.Env = bytes.NewReader(input), append(os.Environ(), "GOMAXPROCS=1")
	return run(cmd)
}

// astcenc runs the peer by itself, on a file that costs it little to read.
func (e encoders) astcenc(m texel.Image) ([]byte, time.Duration) {
	from, to := filepath.Join(e.dir, "sheet.png"), filepath.Join(e.dir, "sheet.astc")
	must.Do(os.WriteFile(from, fixture.PNG((*image.NRGBA)(m.RGBA())), 0o666))
	_, cpu := run(exec.Command("astcenc", "-cl", from, to, "4x4", "-medium", "-j", "1"))
	const headerSize = 16
	return must.Get(os.ReadFile(to))[headerSize:], cpu
}

// measure gives the codecs turns.
func (e encoders) measure(m texel.Image, runs int) map[atlasformat.Codec]*trial {
	trials := map[atlasformat.Codec]*trial{}
	for _, codec := range codecs {
		trials[codec] = &trial{cpu: math.MaxInt64}
	}
	for i := range runs * len(codecs) {
		codec := codecs[i%len(codecs)]
		t := trials[codec]
		var cpu time.Duration
		if codec == atlasformat.ASTC {
			t.blocks, cpu = e.astcenc(m)
		} else {
			t.blocks, cpu = e.ours(codec, m, m.Pix)
		}
		t.cpu = min(t.cpu, cpu)
	}
	for codec, t := range trials {
		pix, _ := e.ours(codec, m, t.blocks, "-decode")
		t.compare(m, pix)
	}
	return trials
}

func (t *trial) compare(m texel.Image, decoded []byte) {
	var squares int64
	for i, value := range m.Pix {
		d := int64(value) - int64(decoded[i])
		squares += d * d
	}
	t.psnr = 10 * math.Log10(255*255*float64(len(m.Pix))/float64(squares))

	black := func(pix []byte, i int) bool { return [3]byte(pix[4*i:]) == [3]byte{} }
	for i := range m.Width * m.Height {
		x, y := i%m.Width&^3, i/m.Width&^3
		if black(m.Pix, i) && !texel.Bounds(m, image.Rect(x, y, x+4, y+4), texel.Color).Empty() {
			t.empty++
			if !black(decoded, i) {
				t.lit++
			}
		}
	}
}
