package astc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

const program = "astcenc"

// ErrMissing means that astcenc is not installed.
var ErrMissing = errors.New(`ASTC needs Arm's astcenc on the PATH; on Debian or Ubuntu run "apt install astcenc", ` +
	`or get it from https://github.com/ARM-software/astc-encoder/releases and name it astcenc`)

// Check returns [ErrMissing] unless astcenc is on the PATH.
func Check() error {
	if _, err := exec.LookPath(program); err != nil {
		return ErrMissing
	}
	return nil
}

// run runs astcenc in a folder, and returns what it printed.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	if err := Check(); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second // a wrapper script's children may hold the output open
	output, err := cmd.CombinedOutput()
	if signalled(err) { // Ctrl+C goes to both programs, and may reach that one first
		select {
		case <-ctx.Done():
		case <-time.After(2 * time.Second):
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, cmp.Or(firstLine(string(output)), "it gave no reason"))
	}
	return string(output), nil
}

// signalled reports whether a signal ended a program. A wrapper script says so with a
// status above 128, and Windows with a far higher one.
func signalled(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && (exit.ExitCode() < 0 || exit.ExitCode() > 128)
}

// firstLine returns the start of a program's output, fit for a one-line message.
func firstLine(output string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(output), "\n")
	line = strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
	return fmt.Sprintf("%.200s", line)
}

// convert has astcenc turn one file into another, in a scratch folder. It knows
// formats by their extension. The names are ours and relative, so none can be taken for an option.
func convert(ctx context.Context, operation, from, to string, input []byte, options ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "vfxatlas-astc-")
	if err == nil {
		defer os.RemoveAll(dir)
		err = os.WriteFile(filepath.Join(dir, from), input, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("writing a temporary file for %s: %w", program, err)
	}
	if _, err := run(ctx, dir, append([]string{operation, from, to}, options...)...); err != nil {
		return nil, err
	}
	output, err := guarded.Image.FS(os.DirFS(dir), to)
	if err != nil {
		return nil, fmt.Errorf("%s left no result: %w", program, err)
	}
	return output, nil
}
