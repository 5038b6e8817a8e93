//go:build !release

package web

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// compiled returns the site's WebAssembly, bringing the cached build up to date.
func compiled(ctx context.Context, building func()) (fs.FS, error) {
	dir, err := cacheFolder()
	if err == nil {
		_, missing := os.Stat(filepath.Join(dir, glue))
		if missing != nil {
			building()
		}
		if err = Build(ctx, dir); errors.Is(err, errCannotBuild) && missing == nil {
			err = nil // the last build is all that there is
		}
	}
	if err != nil {
		return nil, advice.Errorf("the browser's part of this program has to be built with Go: %w; use a release archive, which has it built in, or run this in a clone with Go installed", err)
	}
	return os.DirFS(dir), nil
}

// cacheFolder is where this program keeps its build; another has its own.
func cacheFolder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "vfx-workbench", fmt.Sprintf("%.8x", sha256.Sum256([]byte(program)))), nil
}
