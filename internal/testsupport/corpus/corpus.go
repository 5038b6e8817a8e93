// Package corpus finds the real art that tests and benchmarks read. Other
// people made it, so it lives outside the repository.
package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Dir returns $VFXATLAS_CORPUS, or else ../shared/data beside the module.
func Dir() (string, error) {
	dir := os.Getenv("VFXATLAS_CORPUS")
	if dir == "" {
		root, err := ModuleRoot()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(root, "..", "shared", "data")
	}
	if _, err := os.Stat(filepath.Join(dir, "flipbooks")); err != nil {
		return "", fmt.Errorf("no corpus of real art in %s; set VFXATLAS_CORPUS to its folder", dir)
	}
	return dir, nil
}

// Long skips a test under -short, which is how make quick runs. So do the race detector and
// QEMU, since they make heavy work tens of times slower and learn no more from it.
func Long(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("too long for -short")
	}
}

// Path returns a path within the corpus. It skips the test without one, and is [Long].
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	Long(tb)
	dir, err := Dir()
	if err != nil {
		Skip(tb, err)
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// Skip skips a test that lacks something it needs. With VFXATLAS_NO_SKIP set,
// as in CI, the test fails instead.
func Skip(tb testing.TB, reason error) {
	tb.Helper()
	if os.Getenv("VFXATLAS_NO_SKIP") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// ModuleRoot returns the main module's folder, which is at or above the working
// directory. It passes over the go.mod of a module within it.
func ModuleRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "internal", "testsupport")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("not inside the module; set VFXATLAS_CORPUS to the corpus folder")
		}
		dir = filepath.Dir(dir)
	}
}
