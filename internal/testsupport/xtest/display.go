// Package xtest runs real programs on an X server of the test's own, types and
// clicks at them, and reads the screen.
package xtest

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// patience ends a wait that would otherwise hang. It is long, for busy machines.
const patience = 60 * time.Second

// Display is an Xvfb with no window manager. Its methods fail the test that
// started it, so call them from that test's goroutine.
type Display struct {
	tb     testing.TB
	name   string // such as ":3"
	screen string // the file in which the server keeps its pixels
}

// Start starts a display that lasts until the test ends. It skips the test under -short.
func Start(tb testing.TB, width, height int) *Display {
	tb.Helper()
	corpus.Long(tb)
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			corpus.Skip(tb, err)
		}
	}
	ready, report, err := os.Pipe()
	require.NoError(tb, err)
	defer ready.Close()
	dir := tb.TempDir()
	// Without -noreset the server restarts whenever its last client leaves.
	cmd := exec.Command("Xvfb", "-displayfd", "3", "-fbdir", dir, "-nolisten", "tcp", "-noreset", "-nocursor",
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	cmd.ExtraFiles = []*os.File{report}
	server := start(tb, cmd, os.Interrupt) // a killed server would leave its socket behind
	report.Close()

	require.NoError(tb, ready.SetReadDeadline(time.Now().Add(patience)))
	number, err := bufio.NewReader(ready).ReadString('\n')
	require.NoError(tb, err, "Xvfb did not start: %s", server.Output())
	return &Display{tb: tb, name: ":" + strings.TrimSpace(number), screen: filepath.Join(dir, "Xvfb_screen0")}
}

// Env returns the whole environment for a program that is to use the display.
func (d *Display) Env() []string {
	return append(os.Environ(), "WAYLAND_DISPLAY=", "DISPLAY="+d.name)
}

// Do runs xdotool and returns what it printed, trimmed.
func (d *Display) Do(xdotoolArgs ...string) string {
	d.tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", xdotoolArgs...)
	var complaints strings.Builder
	cmd.Env, cmd.Stderr = d.Env(), &complaints
	out, err := cmd.Output()
	require.NoError(d.tb, err, "xdotool %q: %s", xdotoolArgs, &complaints)
	return strings.TrimSpace(string(out))
}

// Screenshot returns the whole screen, without the pointer.
func (d *Display) Screenshot() *image.RGBA {
	d.tb.Helper()
	data, err := os.ReadFile(d.screen)
	require.NoError(d.tb, err)
	picture, err := decodeXWD(data)
	require.NoError(d.tb, err)
	return picture
}

// Await returns the first screenshot that shows what is wanted. It fails the
// test if none does, or if the program exits first.
func (d *Display) Await(p *Process, what string, shows func(*image.RGBA) bool) *image.RGBA {
	d.tb.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(30 * time.Millisecond) {
		if picture := d.Screenshot(); shows(picture) {
			return picture
		}
		if p.Exited() || time.Now().After(deadline) {
			_ = os.WriteFile(filepath.Join(d.tb.ArtifactDir(), "screen.png"), fixture.PNG(d.Screenshot()), 0o666) // go test -artifacts keeps it
			d.tb.Fatalf("the screen never showed %s (exited: %t); the program printed:\n%s", what, p.Exited(), p.Output())
		}
	}
}

// Run starts a program on the display. It is killed when the test ends.
func (d *Display) Run(binary string, args ...string) *Process {
	d.tb.Helper()
	cmd := exec.Command(binary, args...)
	cmd.Env = d.Env()
	return start(d.tb, cmd, os.Kill)
}
