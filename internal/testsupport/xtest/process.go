package xtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// Build compiles a main package, given as an import path or relative to the
// test's own, and returns the path of the binary. It skips the test under -short.
func Build(tb testing.TB, pkg string) string {
	tb.Helper()
	corpus.Long(tb)
	binary := filepath.Join(tb.TempDir(), "program")
	out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, pkg).CombinedOutput()
	require.NoError(tb, err, "go build %s: %s", pkg, out)
	return binary
}

// Process is a program that a test started.
type Process struct {
	tb   testing.TB
	cmd  *exec.Cmd
	log  string
	done chan struct{}
}

// start runs cmd, and sends it stop when the test ends.
func start(tb testing.TB, cmd *exec.Cmd, stop os.Signal) *Process {
	tb.Helper()
	log, err := os.Create(filepath.Join(tb.TempDir(), "output"))
	require.NoError(tb, err)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	require.NoError(tb, cmd.Start())
	p := &Process{tb: tb, cmd: cmd, log: log.Name(), done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Wait reports the status
		close(p.done)
	}()
	tb.Cleanup(func() {
		_ = cmd.Process.Signal(stop) // fails only if it has exited
		p.Wait()
	})
	return p
}

// Exited reports whether the program has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait returns the program's exit status, and fails the test if it does not end.
func (p *Process) Wait() int {
	p.tb.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		_ = p.cmd.Process.Kill()
		p.tb.Fatalf("%s did not exit; it printed:\n%s", p.cmd.Path, p.Output())
	}
	return p.cmd.ProcessState.ExitCode()
}

// Output returns stdout and stderr so far, together. Any goroutine may call it.
func (p *Process) Output() string {
	data, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	return string(data)
}
