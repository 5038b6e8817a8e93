package guarded

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// StagedPrefix starts the name of a file that is waiting to take another's place.
const StagedPrefix = ".vfxatlas-new-"

// ReadDir lists a folder of art, unless a command has written only some of its files.
func ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), StagedPrefix) {
			return nil, fmt.Errorf("a command is writing to %s, or was killed while it did; wait for it, run it again, or delete the %s files there",
				dir, StagedPrefix+"*")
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
