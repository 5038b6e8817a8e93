//go:build !windows && !(darwin && cgo)

package chooser

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// System returns the dialogs of zenity or kdialog, or nil if neither is on the PATH.
// Linking GTK or Qt would make every user need it.
func System() Func {
	if program, err := exec.LookPath("zenity"); err == nil {
		return runner(program, zenityArgs)
	}
	if program, err := exec.LookPath("kdialog"); err == nil {
		return runner(program, kdialogArgs)
	}
	return nil
}

// start ends in a slash where it is a folder to look into.
func (r Request) start() string {
	return strings.TrimSuffix(r.Dir, "/") + "/" + r.Name
}

func zenityArgs(r Request) []string {
	kind := map[Kind][]string{Folder: {"--directory"}, NewFolder: {"--directory"}, NewFile: {"--save", "--confirm-overwrite"}}[r.Kind]
	return append([]string{"--file-selection", "--title=" + r.Title, "--filename=" + r.start()}, kind...)
}

func kdialogArgs(r Request) []string {
	kind := map[Kind]string{File: "--getopenfilename", Folder: "--getexistingdirectory", NewFolder: "--getexistingdirectory", NewFile: "--getsavefilename"}[r.Kind]
	return []string{"--title=" + r.Title, kind, r.start()}
}

func runner(program string, args func(Request) []string) Func {
	const cancelled = 1 // the exit status of both
	return func(ctx context.Context, r Request) (string, error) {
		cmd := exec.CommandContext(ctx, program, args(r)...)
		cmd.WaitDelay = 200 * time.Millisecond // a service that it started may keep its output open
		out, err := cmd.Output()
		exit, exited := errors.AsType[*exec.ExitError](err)
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err == nil || errors.Is(err, exec.ErrWaitDelay):
			return strings.TrimSuffix(string(out), "\n"), nil
		case exited && exit.ExitCode() == cancelled:
			return "", nil
		case exited:
			lines := strings.Split(strings.TrimSpace(string(exit.Stderr)), "\n")
			err = errors.New(cmp.Or(lines[len(lines)-1], exit.Error()))
		}
		return "", advice.Errorf("%s could not show its dialog: %w", filepath.Base(program), err)
	}
}
