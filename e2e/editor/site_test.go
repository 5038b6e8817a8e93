package editor

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// site is the command, built and serving. All tests share it.
var site struct {
	sync.Once
	dir, command string
	server       *exec.Cmd
	address      *url.URL
}

func TestMain(m *testing.M) {
	m.Run()
	if site.server != nil {
		site.server.Process.Kill() //nolint:errcheck // it may have ended already
		site.server.Wait()         //nolint:errcheck // it was killed
	}
	os.RemoveAll(site.dir)
}

func serve(t *testing.T) *url.URL {
	corpus.Long(t)
	site.Do(func() {
		var err error
		site.dir, err = os.MkdirTemp("", "editor")
		require.NoError(t, err)
		site.command = filepath.Join(site.dir, "vfx-workbench.exe")
		build := exec.Command("go", "build", "-buildvcs=false", "-o", site.command, "../../cmd/vfx-workbench")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		output(t, build)

		// Its WebAssembly goes away with the test, but Go's own cache is worth keeping.
		server := exec.Command(site.command, "serve")
		server.Env = append(os.Environ(), "XDG_CACHE_HOME="+site.dir, "GOCACHE="+output(t, exec.Command("go", "env", "GOCACHE")))
		server.Stderr = os.Stderr
		stdout, err := server.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, server.Start())
		site.server = server
		line, err := bufio.NewReader(stdout).ReadString('\n')
		require.NoError(t, err)
		site.address, err = url.Parse(strings.TrimSpace(line))
		require.NoError(t, err)
	})
	require.NotNil(t, site.address, "the command did not start")
	return site.address
}

func output(t *testing.T, cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func writeFile(t *testing.T, file string, data []byte) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(t, os.WriteFile(file, data, 0o644))
	return file
}

func writePNG(t *testing.T, file string, m image.Image) string {
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, m))
	return writeFile(t, file, data.Bytes())
}

// sprite has every alpha, and colour under alpha 0, which a 2D canvas would spoil.
func sprite(seed, width, height int) image.Image {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, color.NRGBA{uint8(seed), uint8(7 * i), uint8(seed>>8 + 90), uint8(255 - 5*i)})
	}
	return m
}

// sprites writes n images of many sizes, and returns their files.
func sprites(t *testing.T, dir string, n int) (files []string) {
	for i := range n {
		files = append(files, writePNG(t, filepath.Join(dir, fmt.Sprintf("s%d.png", i)), sprite(i, 8+i*7%23, 8+i*11%19)))
	}
	return files
}

func readFolder(t *testing.T, dir string) map[string][]byte {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
			require.NoError(t, err)
		}
	}
	return files
}

// writeEachKind writes an image of each kind other than PNG. Two share a name.
func writeEachKind(t *testing.T, dir string) {
	var photo, still bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, sprite(50, 24, 17), nil))
	require.NoError(t, gif.Encode(&still, sprite(60, 13, 21), nil))
	writeFile(t, filepath.Join(dir, "photo.jpg"), photo.Bytes())
	writeFile(t, filepath.Join(dir, "still.gif"), still.Bytes())
	for _, name := range []string{"ramp.tga", "ramp.webp"} {
		data, err := os.ReadFile("../../cmd/vfx-workbench/internal/pipeline/imagefile/testdata/" + name)
		require.NoError(t, err)
		writeFile(t, filepath.Join(dir, name), data)
	}
}
