package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Holds reports whether file is a regular one of exactly these bytes.
func Holds(file string, data []byte) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	old, err := os.ReadFile(file)
	return err == nil && bytes.Equal(old, data)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// sameEntry reports whether two paths name one file, without following a link at their end.
func sameEntry(a, b string) bool {
	first, _ := os.Lstat(a)
	second, _ := os.Lstat(b)
	return os.SameFile(first, second)
}

// replaceable returns the file that is at target, if any, or why it cannot be written.
func replaceable(target string) (fs.FileInfo, error) {
	info, _ := os.Stat(target) // any trouble with the path shows when it is written
	switch {
	case info == nil:
	case info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it is a folder; give a file's name", target)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("cannot write %s: it is not a regular file; move it away", target)
	case info.Mode()&0o222 == 0:
		return nil, fmt.Errorf("cannot write %s: it is read-only; check it out or make it writable", target)
	}
	return info, nil
}

// create writes a new file, with the mode of the one that it is to replace, if any.
func create(file string, data []byte, old fs.FileInfo) error {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// missingFolders returns dir and those above it that do not exist, the outermost first.
func missingFolders(dir string) (folders []string) {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir) && !exists(dir); dir = filepath.Dir(dir) {
		folders = slices.Insert(folders, 0, dir)
	}
	return folders
}

func removeIfEmpty(dir string) {
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		os.Remove(dir)
	}
}

// syncFiles puts staged files on disk. A file system serves those that wait
// together with one flush, so many go at once.
func syncFiles(ctx context.Context, steps []*step) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(32)
	for _, s := range steps {
		if s.removes() || running.Err() != nil {
			continue
		}
		group.Go(func() error {
			f, err := os.OpenFile(s.temp, os.O_WRONLY, 0) // Windows syncs no other
			if errors.Is(err, fs.ErrPermission) {
				f, err = os.Open(s.temp) // it took a mode in which only the group writes
			}
			if err == nil {
				err = errors.Join(f.Sync(), f.Close())
			}
			return writeError(s.target, err)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// syncFolders makes new names last through a power cut, where the system can.
func syncFolders(folders map[string]bool) {
	for dir := range folders {
		if f, err := os.Open(dir); err == nil {
			_ = f.Sync()
			f.Close()
		}
	}
}

// resolveLinks returns the file that target leads to, which need not exist yet, so
// that a link stays a link.
func resolveLinks(target string) (string, error) {
	const mostLinks = 40
	path := target
	for range mostLinks {
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			path = filepath.Join(resolved, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + string(filepath.Separator) + link // Join would drop a ".." after a link
		}
		path = link
	}
	return "", fmt.Errorf("cannot write %s: its links form a loop; remove one", target)
}

// writeError names the target rather than the staged file. It keeps nil.
func writeError(target string, err error) error {
	if err == nil {
		return nil
	}
	remedy := "check the path"
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	switch {
	case isBusy(runtime.GOOS, err):
		remedy = "close any program that has it open, or choose a folder that you may write to"
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG):
		remedy = "free some space and try again"
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		remedy = "choose a folder that you may write to"
	}
	return advice.Errorf("cannot write %s: %w; %s", target, err, remedy)
}
