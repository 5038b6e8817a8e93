// Package store is the one writer of files. Whatever fails, and whenever the
// process dies, each file is whole: either as it was or as it was meant to be.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Change replaces several files below one folder, while other writers wait.
type Change struct {
	root      string
	unlock    func()
	staged    []staged
	pending   map[string]bool // the targets of staged
	written   []string        // staged, or right already
	removed   []string
	withdrawn []string
	made      []string // folders that did not exist, outermost first
	over      bool     // committed or closed
}

var errOver = errors.New("the change is already committed or closed; begin another")

// Begin locks root, making it if need be. Read what the change depends on only
// after this, and always call [Change.Close].
func Begin(ctx context.Context, root string) (*Change, error) {
	c := &Change{root: root, pending: map[string]bool{}}
	for {
		err := writeError(root, c.makeFolder(root))
		if err == nil {
			c.unlock, err = lock(ctx, root)
		}
		if err == nil {
			return c, nil
		}
		if !errors.Is(err, errRemoved) {
			return nil, err
		}
	}
}

// Write stages a file, named with forward slashes below the root. Files land in
// the order given, so write a manifest after its images. A file that already
// holds data is left untouched.
func (c *Change) Write(name string, data []byte) error {
	target, err := c.locate(name)
	if err != nil {
		return err
	}
	resolved, err := resolveLinks(target)
	if err != nil {
		return err
	}
	if c.pending[resolved] {
		delete(c.pending, resolved)
		i := slices.IndexFunc(c.staged, func(s staged) bool { return s.target == resolved && !s.isWithdrawal() })
		c.staged[i].discard()
		c.staged = slices.Delete(c.staged, i, i+1)
	}
	c.written = append(c.written, target, resolved)
	same := Holds(target, data)
	if withdrawn := c.refill(target, resolved); same && !withdrawn {
		return nil
	}
	if err := c.makeFolder(filepath.Dir(target)); err != nil {
		return writeError(target, err)
	}
	s, err := stage(target, data, lockedPattern)
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); same && err == nil {
		_ = os.Chtimes(s.temp, time.Time{}, info.ModTime()) // so that no build tool takes it for changed
	}
	c.staged, c.pending[s.target] = append(c.staged, s), true
	return nil
}

// Remove has a file deleted once all the others have landed, unless the change
// also writes it.
func (c *Change) Remove(name string) error {
	target, err := c.locate(name)
	if err == nil {
		c.removed = append(c.removed, target)
	}
	return err
}

func (c *Change) locate(name string) (string, error) {
	if c.over {
		return "", errOver
	}
	local, err := filepath.Localize(name)
	if err != nil || name == "." {
		return "", fmt.Errorf("%q cannot be a file within %s; rename it", name, c.root)
	}
	return filepath.Join(c.root, local), nil
}

func (c *Change) makeFolder(dir string) error {
	first := len(c.made)
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(above); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		c.made = slices.Insert(c.made, first, above)
	}
	return os.MkdirAll(dir, 0o777)
}

// Commit puts the staged files in place, unless ctx has ended. If one cannot
// be, those before it are put back. It reports whether anything changed.
func (c *Change) Commit(ctx context.Context) (changed bool, err error) {
	if c.over {
		return false, errOver
	}
	if err := syncFiles(ctx, c.staged...); err != nil {
		return false, err
	}
	c.over = true
	for i := range c.staged {
		observe(ctx)
		if err := c.take(i); err != nil {
			for landed := i - 1; landed >= 0; landed-- {
				err = errors.Join(err, c.staged[landed].undo())
			}
			return false, err
		}
	}
	observe(ctx)
	syncFolders(c.staged...)
	changed = len(c.staged) > 0
	for _, target := range c.unwanted() {
		if failure := remove(target); failure == nil {
			changed = true
		} else if !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, fmt.Errorf("%w; delete it by hand", failure))
		}
	}
	for dir := range folders(slices.Concat(c.written, c.removed, c.withdrawn)) {
		sweep(dir, lockedPattern, 0)
	}
	return changed, err
}

// take carries out step i of a commit.
func (c *Change) take(i int) error {
	s, last := &c.staged[i], i == len(c.staged)-1
	// Images must be on disk before what lists them, and a withdrawal must keep its turn.
	if last || i > 0 && s.isWithdrawal() != c.staged[i-1].isWithdrawal() {
		syncFolders(c.staged[:i]...)
	}
	if s.isWithdrawal() {
		return s.moveAside()
	}
	if !last {
		if err := s.keepOld(); err != nil {
			return err
		}
	}
	return s.land()
}

// unwanted returns the files to remove, less any that was just written, perhaps
// under a name in other letter case.
func (c *Change) unwanted() []string {
	if len(c.removed) == 0 {
		return nil
	}
	bySize := map[int64][]fs.FileInfo{}
	for _, name := range c.written {
		if info, err := os.Lstat(name); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], info)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.removed), func(target string) bool {
		info, err := os.Lstat(target)
		return err == nil && slices.ContainsFunc(bySize[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) })
	})
}

// Close drops whatever was not committed, new folders that stayed empty
// included, and lets the next writer in.
func (c *Change) Close() {
	for _, s := range c.staged {
		s.discard()
	}
	for _, dir := range slices.Backward(c.made) {
		os.Remove(dir) // only goes if it is empty
	}
	c.staged, c.made, c.over = nil, nil, true
	c.unlock()
}

// WriteFile replaces a single file that nothing else depends on. A file that
// already holds data is left untouched.
func WriteFile(target string, data []byte) error {
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return writeError(target, os.WriteFile(target, data, 0o666)) // a pipe or a device must not be renamed over
	}
	if Holds(target, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return writeError(target, err)
	}
	s, err := stage(target, data, lonePattern)
	if err != nil {
		return err
	}
	defer s.discard()
	if err := syncFiles(context.Background(), s); err != nil {
		return err
	}
	if err := s.land(); err != nil {
		return err
	}
	syncFolders(s)
	sweep(filepath.Dir(s.target), lonePattern, loneLifetime)
	return nil
}
