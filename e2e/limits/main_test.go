//go:build linux

// Package limits holds the built program to its promises on bad input: it is
// refused within a memory cap, and an interrupted command damages nothing.
package limits

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// program is vfx-workbench, built without cgo.
var program string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		return
	}
	dir, err := os.MkdirTemp("", "limits")
	if err == nil {
		defer os.RemoveAll(dir)
		program, err = build(dir, "CGO_ENABLED=0")
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

func build(dir, setting string) (string, error) {
	file := filepath.Join(dir, "vfx-workbench")
	cmd := exec.Command("go", "build", "-o", file, "../../cmd/vfx-workbench")
	cmd.Env = append(os.Environ(), setting)
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return file, nil
}

// The commands that read an atlas, and those that read art too. Each takes its
// input last, and writes below "out".
var (
	atlasCommands = [][]string{
		{"info"}, {"check"}, {"compact", "-o", "out"}, {"unpack", "-o", "out"},
		{"render", "-o", "out/a.png"}, {"serve", "--export", "out"},
	}
	bakeCommand = []string{"bake", "--category", "fx", "--id", "a", "-o", "out"}
	packCommand = []string{"pack", "-o", "out"}
)

// refused runs each command on the input with at most 1 GiB of data, beyond which
// Go dies with status 2. It must fail in words that match want, and write nothing.
func refused(t *testing.T, input, want string, commands ...[]string) {
	t.Helper()
	for _, command := range commands {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a hang ends
		cmd := exec.CommandContext(ctx, "sh", "-c", `ulimit -d 1048576 && exec "$@"`, "sh", program)
		cmd.Args, cmd.Dir = append(append(cmd.Args, command...), input), t.TempDir()
		out, err := cmd.CombinedOutput()
		cancel()
		require.NotNil(t, cmd.ProcessState, err)
		said := string(out[:min(len(out), 1000)])
		t.Logf("%s took %v of CPU", command[0], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		if assert.Equal(t, 1, cmd.ProcessState.ExitCode(), "%s: %s", command[0], said) {
			assert.Regexp(t, want, said, command[0])
			assert.NoDirExists(t, filepath.Join(cmd.Dir, "out"), command[0])
		}
	}
}
