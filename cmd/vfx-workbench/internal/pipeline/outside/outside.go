// Package outside runs the optional programs that the tool finds on the PATH.
package outside

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Program is a program that may not be installed.
type Program struct {
	Name    string
	Missing error // says how to install it
}

// Check returns p.Missing unless the program is on the PATH.
func (p Program) Check() error {
	if _, err := exec.LookPath(p.Name); err != nil {
		return p.Missing
	}
	return nil
}

// Command returns a command that stops when ctx ends.
func (p Program) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.Name, args...)
	cmd.WaitDelay = time.Second // a wrapper script's children may hold the output open
	return cmd
}

// Outcome turns what running a command returned, and what it printed, into an error of one line, or nil.
func (p Program) Outcome(ctx context.Context, err error, output string) error {
	if signalled(err) { // Ctrl+C goes to both programs, and may reach that one first
		select {
		case <-ctx.Done():
		case <-time.After(2 * time.Second):
		}
	}
	switch reason := FirstLine(output); {
	case ctx.Err() != nil || err == nil:
		return ctx.Err()
	case p.Check() != nil:
		return p.Missing
	case reason == "":
		return advice.Errorf("%s failed (%w): it gave no reason", p.Name, err)
	default:
		return advice.Errorf("%s failed (%w): %s", p.Name, err, reason)
	}
}

// signalled reports whether a signal ended a program. A wrapper script says so with a
// status above 128, ffmpeg with 255, and Windows with a far higher one.
func signalled(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return false
	}
	const lastSignal = 31 // above it are the statuses that ffmpeg makes of its error numbers
	status := exit.ExitCode()
	return status < 0 || status > 128 && status <= 128+lastSignal || status >= 255
}

// FirstLine returns the start of a program's output, fit for a one-line message.
func FirstLine(output string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	line = strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
	return fmt.Sprintf("%.200s", line)
}
