package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// Staged files are hidden and lie beside their targets, since a rename is atomic
// only within one file system. Those made under the lock have their own prefix,
// so that the next holder knows any it finds for the leavings of a dead process.
// The others can only be known by their age.
const (
	lockedPattern = ".vfxatlas-staged-"
	lonePattern   = ".vfxatlas-lone-"
	loneLifetime  = time.Hour
)

// staged is a file written in full, waiting to take its target's place. Without a
// temp it stands for the target's withdrawal.
type staged struct {
	target, temp string
	old          string // a second name for what target was, if it was kept
}

func stage(target string, data []byte, prefix string) (staged, error) {
	target, err := resolveLinks(target)
	if err != nil {
		return staged{}, err
	}
	info, statErr := os.Stat(target)
	switch {
	case statErr == nil && info.IsDir():
		return staged{}, fmt.Errorf("cannot write %s: it is a folder; give a file's name", target)
	case statErr == nil && !info.Mode().IsRegular():
		return staged{}, fmt.Errorf("cannot write %s: it is not a regular file; move it away", target)
	case statErr == nil && info.Mode()&0o222 == 0:
		return staged{}, fmt.Errorf("cannot write %s: it is read-only; check it out or make it writable", target)
	}
	s := staged{target: target, temp: filepath.Join(filepath.Dir(target), prefix+rand.Text())}
	f, err := os.OpenFile(s.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return staged{}, writeError(target, err)
	}
	if statErr == nil {
		_ = f.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		s.discard()
		return staged{}, writeError(target, err)
	}
	return s, nil
}

// syncFiles puts staged files on disk. A file system serves those that wait
// together with one flush, so many go at once.
func syncFiles(ctx context.Context, files ...staged) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(32)
	for _, s := range files {
		if running.Err() != nil {
			break
		}
		if s.isWithdrawal() {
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

// Holds reports whether target is a regular file of exactly these bytes.
func Holds(target string, data []byte) bool {
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	old, err := os.ReadFile(target)
	return err == nil && bytes.Equal(old, data)
}

// keepOld makes it possible to undo land.
func (s *staged) keepOld() error {
	s.old = s.temp + ".old"
	if os.Link(s.target, s.old) == nil {
		return nil
	}
	data, err := os.ReadFile(s.target)
	if errors.Is(err, fs.ErrNotExist) {
		s.old = ""
		return nil
	}
	if err == nil {
		err = os.WriteFile(s.old, data, 0o666)
	}
	return writeError(s.target, err)
}

func (s staged) land() error { return writeError(s.target, rename(s.temp, s.target)) }

func (s *staged) undo() error {
	if s.old == "" {
		return remove(s.target)
	}
	old := s.old
	s.old = "" // if it stays, it is the only copy and must not be discarded
	if err := rename(old, s.target); err != nil {
		return fmt.Errorf("%w; rename it by hand to get the old file back", err)
	}
	return nil
}

func (s staged) discard() {
	os.Remove(s.temp)
	if s.old != "" {
		os.Remove(s.old)
	}
}

func folders(files []string) map[string]bool {
	dirs := map[string]bool{}
	for _, file := range files {
		dirs[filepath.Dir(file)] = true
	}
	return dirs
}

// syncFolders makes renames last through a power cut, where the system can.
func syncFolders(files ...staged) {
	var targets []string
	for _, s := range files {
		targets = append(targets, s.target)
	}
	for dir := range folders(targets) {
		if f, err := os.Open(dir); err == nil {
			_ = f.Sync()
			f.Close()
		}
	}
}

// sweep removes from dir what killed writers left there, if it is of that age.
func sweep(dir, prefix string, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); age == 0 || err == nil && time.Since(info.ModTime()) > age {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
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
	return fmt.Errorf("cannot write %s: %w; %s", target, err, remedy)
}
