//go:build linux

package limits

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestInterruptedCommands(t *testing.T) {
	for _, command := range [][]string{
		{"bake", "in/fx", "--category", "fx", "--id", "a"}, {"pack", "in/fx"}, {"unpack", "--force", "in"}, {"compact", "in"},
	} {
		t.Run(command[0], func(t *testing.T) { interrupt(t, program, append(command, "-o", "out")...) })
	}
}

// files maps names to contents.
type files map[string]string

// trial is a folder with an atlas in "in", for a command that writes to "out".
type trial struct {
	*testing.T
	dir     string
	command []string
}

// interrupt replaces a command's earlier output, and signals the command as it
// opens its first image and as it stages its first file.
func interrupt(t *testing.T, program string, args ...string) {
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	tr := trial{t, t.TempDir(), append([]string{program}, args...)}
	before, after := tr.complete(1), tr.complete(2)
	require.NotEqual(t, before, after)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		for _, moment := range []uint32{syscall.IN_OPEN, syscall.IN_CREATE} {
			status, left := tr.signal(before, signal, moment)
			// The command may win the race. It has to lose one while it still reads.
			for tries := 1; moment == syscall.IN_OPEN && !maps.Equal(left, before) && tries < 10; tries++ {
				status, left = tr.signal(before, signal, moment)
			}
			switch {
			case moment == syscall.IN_OPEN || status == 1:
				assert.NotZero(t, status, signal)
				assert.True(t, maps.Equal(before, left), "%v changed the output", signal)
			case signal == syscall.SIGINT:
				assert.Zero(t, status)
				assert.True(t, maps.Equal(after, left), "a command that went on must finish")
			default:
				for name := range before {
					_, present := left[name]
					withdrawn := !present && args[0] == "pack" && filepath.Ext(name) == ".png" // so that loading fails
					assert.True(t, withdrawn || left[name] == before[name] || left[name] == after[name], "%s is neither old nor new", name)
				}
			}
		}
	}
	again := tr.complete(2)
	assert.True(t, maps.Equal(after, again), "the next run must mend what a kill left")
}

func (t trial) start() *exec.Cmd {
	cmd := exec.Command(t.command[0], t.command[1:]...)
	cmd.Dir = t.dir
	require.NoError(t, cmd.Start())
	return cmd
}

// complete runs the command to its end, on art that depends on seed.
func (t trial) complete(seed int) files {
	all := layers(6, 96, 2)
	for i := range all {
		all[i].Image = fixture.Noise(192, 192, uint64(seed*len(all)+i))
	}
	fixture.Write(t, filepath.Join(t.dir, "in"), fixture.Atlas("fx", all...))
	require.NoError(t, t.start().Wait())
	return t.output()
}

func (t trial) output() files {
	found, out := files{}, os.DirFS(filepath.Join(t.dir, "out"))
	require.NoError(t, fs.WalkDir(out, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(out, name)
		found[name] = string(data)
		return err
	}))
	return found
}

// signal puts the old output back, starts the command, and signals it on the
// first event of that kind: an opening among the images, or a creation in the output.
func (t trial) signal(old files, signal syscall.Signal, event uint32) (status int, left files) {
	out, restored, watched := filepath.Join(t.dir, "out"), fstest.MapFS{}, map[string]bool{}
	for name, data := range old {
		restored[name], watched[filepath.Join(out, filepath.Dir(name))] = &fstest.MapFile{Data: []byte(data)}, true
	}
	require.NoError(t, os.RemoveAll(out))
	fixture.Write(t, out, restored)
	if event == syscall.IN_OPEN {
		watched = map[string]bool{filepath.Join(t.dir, "in", "fx"): true}
	}
	fd, err := syscall.InotifyInit1(syscall.IN_CLOEXEC | syscall.IN_NONBLOCK)
	require.NoError(t, err)
	events := os.NewFile(uintptr(fd), "inotify")
	defer events.Close()
	for dir := range watched {
		_, err := syscall.InotifyAddWatch(fd, dir, event)
		require.NoError(t, err)
	}

	cmd, seen := t.start(), make(chan error, 1)
	go func() {
		_, err := events.Read(make([]byte, 4096))
		_ = cmd.Process.Signal(signal) // it may have ended
		seen <- err
	}()
	_ = cmd.Wait() // the status tells
	select {
	case err = <-seen:
	case <-time.After(time.Minute):
		err = fmt.Errorf("the command ended (%v) before the event", cmd.ProcessState)
	}
	require.NoError(t, err)
	t.Logf("%v on event %#x: %v", signal, event, cmd.ProcessState)
	return cmd.ProcessState.ExitCode(), t.output()
}
