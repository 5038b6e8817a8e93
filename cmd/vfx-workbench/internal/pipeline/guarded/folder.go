package guarded

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// StagedPrefix starts the name of a file that is waiting to take another's place.
const StagedPrefix = ".vfxatlas-new-"

// ErrHalfWritten is in the error for a folder that holds such files.
var ErrHalfWritten = errors.New("a command is writing there, or was killed while it did")

// ReadDir lists a folder of art, unless a command has written only some of its files.
func ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), StagedPrefix) {
			return nil, advice.Errorf("%s: %w; wait for it, run it again, or delete the %s* files there", dir, ErrHalfWritten, StagedPrefix)
		}
	}
	return entries, err
}

// SameFile reports whether two paths lead to one file or folder that exists.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
