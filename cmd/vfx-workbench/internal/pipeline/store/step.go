package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// step is what a change does to one file. Taking it and undoing it are each one rename, and
// either can be repeated, so a process that did not start it can go on from any point.
type step struct {
	Number   int
	Name     string
	Unlinks  bool    // it acts on a link itself, and not on what that leads to
	Was, Now version // Now is missing for a removal

	// The new content waits in temp, and the old is kept in old until the change is whole.
	// Both lie beside the target, since a rename is atomic only within one file system.
	target, temp, old string
}

func (s *step) removes() bool { return s.Now == missing }

func (s *step) take() error {
	found := versionAt(s.target)
	switch {
	case s.removes() && (exists(s.old) || found == missing), !s.removes() && !exists(s.temp) && found != s.Was:
		return nil // it has been taken
	case found != s.Was:
		return s.changed()
	case s.removes():
		return writeError(s.target, rename(s.target, s.old))
	case s.Was == missing:
		return writeError(s.target, rename(s.temp, s.target))
	}
	err := keepAs(s.old, s.target)
	if err == nil {
		err = rename(s.temp, s.target)
	}
	if err == nil && versionAt(s.old) != s.Was { // an editor wrote in the last instant
		return s.changed()
	}
	return writeError(s.target, err)
}

func (s *step) changed() error {
	return advice.Errorf("%s %w, so nothing was written; try again", s.target, ErrChanged)
}

// undo leaves alone a file that somebody has saved since the step was taken.
func (s *step) undo() error {
	switch {
	case exists(s.temp) || versionAt(s.target) != s.Now:
	case s.Was == missing:
		return writeError(s.target, rename(s.target, s.temp))
	case exists(s.old):
		return writeError(s.target, rename(s.old, s.target))
	}
	return nil
}

// keepAs gives a file a second name, or where the disk has no such thing, a copy.
func keepAs(old, file string) error {
	os.Remove(old) // of an attempt that was cut short
	if os.Link(file, old) == nil {
		return nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return os.WriteFile(old, data, 0o666)
}

// version tells one content of a file from another.
type version string

const missing version = ""

// A PNG holds the IEEE checksum of each chunk, which would cancel out that of the whole file.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func versionOf(data []byte) version {
	return version(fmt.Sprint(len(data), crc32.Checksum(data, castagnoli)))
}

// versionAt does not follow a link.
func versionAt(path string) version {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return missing
	case err != nil || !info.Mode().IsRegular():
		return "no file"
	}
	sum := crc32.New(castagnoli)
	if f, err := os.Open(path); err == nil { // one that cannot be read goes by its size
		_, _ = io.CopyN(sum, f, info.Size())
		f.Close()
	}
	return version(fmt.Sprint(info.Size(), sum.Sum32()))
}
