package astc

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/outside"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

const program = "astcenc"

// ErrMissing means that astcenc is not installed.
var ErrMissing = errors.New(`ASTC needs Arm's astcenc on the PATH; on Debian or Ubuntu run "apt install astcenc", ` +
	`or get it from https://github.com/ARM-software/astc-encoder/releases and name it astcenc`)

var encoder = outside.Program{Name: program, Missing: ErrMissing}

// Check returns [ErrMissing] unless astcenc is on the PATH.
func Check() error { return encoder.Check() }

// run runs astcenc in a folder, and returns what it printed.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := encoder.Command(ctx, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	return string(output), encoder.Outcome(ctx, err, string(output))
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
		return nil, advice.Errorf("writing a temporary file for %s: %w", program, err)
	}
	if _, err := run(ctx, dir, append([]string{operation, from, to}, options...)...); err != nil {
		return nil, err
	}
	output, err := guarded.Image.FS(os.DirFS(dir), to)
	if err != nil {
		return nil, advice.Errorf("%s left no result: %w", program, err)
	}
	return output, nil
}
