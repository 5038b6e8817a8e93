//go:build cgo && linux

package docs

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// project makes the folders and files that the manual's commands name.
func project(t *testing.T) string {
	sheet, err := fs.ReadFile(atlas.FS, "persistent/fire.png")
	require.NoError(t, err)
	tga := append([]byte{2: 2, 12: 8, 14: 8, 16: 32, 17: 0x28}, fixture.Box(8, 8, image.Rect(2, 2, 6, 6), color.NRGBA{9, 99, 199, 255}).Pix...)
	files := fstest.MapFS{"sheet.png": {Data: sheet}, "explosion.png": {Data: sheet}, "fire.tga": {Data: tga}}
	for i := 1; i <= 4; i++ {
		frame := &fstest.MapFile{Data: fixture.PNG(fixture.Box(32, 32, image.Rect(12-i, 12-i, 20+i, 20+i), color.NRGBA{255, 150, 0, 255}))}
		files[fmt.Sprintf("art/boom/boom%d.png", i)], files[fmt.Sprintf("art/ui/button%d.png", i)] = frame, frame
		files[fmt.Sprintf("art/masks/mask%d.png", i)], files[fmt.Sprintf("render/smoke/smoke%d.png", i)] = frame, frame
		files[fmt.Sprintf("render/boom_color.%04d.png", i)], files[fmt.Sprintf("render/boom_mv.%04d.png", i)] = frame, frame
	}
	for i := range 240 {
		box := image.Rect(4, 4, 12, 12).Add(image.Pt(i/16, i/20))
		files[fmt.Sprintf("art/sim/sim%03d.png", i)] = &fstest.MapFile{Data: fixture.PNG(fixture.Box(32, 32, box, color.NRGBA{255, 150, 0, 255}))}
	}
	dir := fixture.Write(t, t.TempDir(), files)
	for _, root := range []string{"assets/vfx", "data/vfx/atlas"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, root), atlas.FS))
	}
	return dir
}

// Each page's commands run in order, in a project of their own.
func TestCommandsRun(t *testing.T) {
	bin, display := t.TempDir(), xtest.Start(t, 1280, 720)
	require.NoError(t, os.Symlink(xtest.Build(t, ours+"cmd/vfx-workbench"), filepath.Join(bin, "vfx-workbench")))
	env := append(display.Env(), "PATH="+bin+":"+os.Getenv("PATH"), "XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+goEnv(t, "GOCACHE"))
	subcommand := regexp.MustCompile(`^vfx-workbench (bake|check|compact|diff|info|pack|render|serve|unpack)\b`)
	ran := 0
	for file, text := range pages(t) {
		if file == tutorial {
			continue
		}
		dir := project(t)
		if strings.Contains(text, "sparks.mov") { // made only where it is named, since ffmpeg is slow to start
			spark := fixture.Box(32, 32, image.Rect(8, 8, 24, 24), color.NRGBA{255, 150, 0, 255})
			fixture.Video(t, filepath.Join(dir, "sparks.mov"), []image.Image{spark, spark}, "24", "-c:v png")
		}
		for _, block := range blocks(text, "sh", "console", "") {
			for line := range strings.Lines(block) {
				if line = strings.TrimPrefix(line, "$ "); !strings.HasPrefix(line, "vfx-workbench ") {
					continue
				}
				ran++
				cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+line)
				cmd.Dir, cmd.Env = dir, env
				switch {
				case !subcommand.MatchString(line):
					interrupt(t, cmd, func() { display.Do("search", "--sync", "--onlyvisible", "--name", "/.* - vfx-workbench") })
				case strings.HasPrefix(line, "vfx-workbench serve") && !strings.Contains(line, "--export"):
					stdout, err := cmd.StdoutPipe()
					require.NoError(t, err)
					interrupt(t, cmd, func() {
						address, _ := bufio.NewReader(stdout).ReadString('\n')
						assert.Regexp(t, `^http://127\.0\.0\.1:\d+/\n$`, address)
					})
				default:
					out, err := cmd.CombinedOutput()
					assert.NoError(t, err, "%s: %s%s", file, line, out)
				}
			}
		}
	}
	assert.Greater(t, ran, 15)
}

// interrupt runs a command that would go on for ever, until it is up.
func interrupt(t *testing.T, cmd *exec.Cmd, up func()) {
	require.NoError(t, cmd.Start())
	up()
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	assert.NoError(t, cmd.Wait(), cmd.Args)
}

func goEnv(t *testing.T, name string) string {
	out, err := exec.Command("go", "env", name).Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(out))
}
