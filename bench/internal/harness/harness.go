// Package harness is what several benchmarks need in order to time things.
package harness

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Median returns the middle value, or the higher of the middle two.
func Median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// Workspace makes a scratch folder, which the caller removes, and builds
// vfx-workbench in it without cgo.
func Workspace() (dir, tool string, err error) {
	if dir, err = os.MkdirTemp("", "bench"); err != nil {
		return "", "", err
	}
	tool = filepath.Join(dir, "vfx-workbench.exe") // Windows needs the extension, and no other system minds
	build := exec.Command("go", "build", "-o", tool, "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		os.RemoveAll(dir)
		return "", "", fmt.Errorf("%s: %w\n%s", build, err, output)
	}
	return dir, tool, nil
}

// InChild runs this program again with -child and the request as JSON, and reads
// its output into answer.
func InChild(request, answer any) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	text, err := json.Marshal(request)
	if err != nil {
		return err
	}
	child := exec.Command(self, "-child", string(text))
	child.Stderr = os.Stderr
	output, err := child.Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}
