package store

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows will not rename or remove a file, or rename onto one, while another
// program has it open. A watcher or a virus scanner does so for moments only.

func rename(from, to string) error {
	return whileBusy(runtime.GOOS, func() error { return os.Rename(from, to) })
}

func remove(file string) error {
	return whileBusy(runtime.GOOS, func() error { return os.Remove(file) })
}

// whileBusy repeats an operation for as long as the go command does.
func whileBusy(system string, operation func() error) error {
	const patience, longestPause = 2 * time.Second, 50 * time.Millisecond
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		if err := operation(); !isBusy(system, err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}

func isBusy(system string, err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return system == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
