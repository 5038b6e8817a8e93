// Package store is the only writer of files. It holds the lock, the rule for what may be
// replaced, and the journal that makes a change of several files whole.
//
// Whatever fails, and whenever the process dies, each file is either as it was or as it
// was meant to be. The next change in that folder finishes or undoes one that was cut short.
package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Change writes and removes files below one folder, in the order given, while other writers wait.
type Change struct {
	// Guard may be added to until the first Write or Remove.
	Guard Guard

	journal *journal
	unlock  func()
	made    []string             // the folders down to the root that did not exist
	read    map[string]version   // by name
	touched map[string][]touched // by path, folded
	resumed []*step              // of a change that Begin finished
	log     *Log                 // of the context, if any
	revised []revision
	over    bool // committed or closed
}

// touched is a file that the change has been given. It has no step if it was right already.
type touched struct {
	path string
	step *step
}

// ErrChanged means that another program saved a file while a change to it was being made.
// Nothing was written. Read the file again, and make a new change.
var ErrChanged = errors.New("was saved by another program meanwhile")

var errOver = errors.New("the change is already committed or closed; begin another")

// Begin locks root, making it if need be, and settles any change that was cut short there.
// Read what the change depends on only after this, and always call [Change.Close].
func Begin(ctx context.Context, root string, guard Guard) (c *Change, err error) {
	guard.Roots, guard.known = append(slices.Clip(guard.Roots), root), nil
	c = &Change{Guard: guard, journal: newJournal(ctx, root), read: map[string]version{}, touched: map[string][]touched{}}
	c.log, _ = ctx.Value(logKey{}).(*Log)
	for c.unlock == nil {
		c.made = append(c.made, missingFolders(root)...)
		if err := os.MkdirAll(root, 0o777); err != nil {
			return nil, writeError(root, err)
		}
		if c.unlock, err = lock(ctx, root); err != nil && !errors.Is(err, errRemoved) {
			return nil, err
		}
	}
	if c.resumed, err = resume(ctx, root); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Apply begins a change, has stage fill it, and commits it unless that fails. It reports whether anything changed.
func Apply(ctx context.Context, root string, guard Guard, stage func(*Change) error) (changed bool, err error) {
	c, err := Begin(ctx, root, guard)
	if err != nil {
		return false, err
	}
	defer c.Close()
	if err := stage(c); err != nil {
		return false, err
	}
	return c.Commit(ctx)
}

// Resumed reports whether [Begin] finished a killed process's change to that file.
func (c *Change) Resumed(name string) bool {
	return slices.ContainsFunc(c.resumed, func(s *step) bool { return s.Name == name })
}

// Retry repeats an attempt at a change for as long as it fails with [ErrChanged], within reason.
func Retry(attempt func() error) (err error) {
	const mostAttempts = 10
	for range mostAttempts {
		if err = attempt(); !errors.Is(err, ErrChanged) {
			break
		}
	}
	return err
}

// Settle finishes or undoes a change in root that was cut short, for a command that
// reads there before it knows whether it will write.
func Settle(ctx context.Context, root string) error {
	if !exists(filepath.Join(root, journalName)) {
		return nil
	}
	c, err := Begin(ctx, root, Guard{})
	if err == nil {
		c.Close()
	}
	return err
}

// Read returns a file, named with forward slashes below the root. A later Write or Remove of
// it holds only if the file is still as it was read, or still missing; see [ErrChanged].
func (c *Change) Read(name string, reader guarded.Reader) ([]byte, error) {
	file, err := c.locate(name)
	if err != nil {
		return nil, err
	}
	data, err := reader.File(file)
	if err == nil {
		c.read[name] = versionOf(data)
	} else if errors.Is(err, fs.ErrNotExist) {
		c.read[name] = missing
	}
	return data, err
}

// Write has a file hold data, if the [Guard] allows it. One that does already is left
// untouched. A link stays a link. Write a manifest after its images.
func (c *Change) Write(name string, data []byte, doubt Doubt) error {
	file, err := c.locate(name)
	if err != nil {
		return err
	}
	s := &step{Name: name, Now: versionOf(data)}
	if s.target, err = resolveLinks(file); err != nil {
		return err
	}
	same := Holds(file, data)
	if !same {
		if err := c.Guard.Check(file, doubt); err != nil {
			return err
		}
	}
	c.note(name, file, data)
	refills := c.supersede(file, s.target)
	if same && !refills {
		c.touch(nil, file, s.target)
		return nil
	}
	if !refills {
		s.Was = c.expected(name, s.target)
	}
	if err := c.journal.stage(s, data); err != nil {
		return err
	}
	if info, err := os.Stat(file); same && err == nil {
		_ = os.Chtimes(s.temp, time.Time{}, info.ModTime()) // so that no build tool takes it for changed
	}
	c.touch(s, file, s.target)
	return nil
}

// supersede drops an earlier write of a file that is being written again. It reports whether the
// file will have been removed by then, perhaps under a name in other letter case.
func (c *Change) supersede(file, target string) (removed bool) {
	for _, earlier := range c.earlier(file, target) {
		switch s := earlier.step; {
		case s == nil:
		case s.removes():
			s.target, s.Unlinks, removed = target, false, true // so that a link stays
			s.Was = c.expected(s.Name, target)
		default:
			c.journal.drop(s)
		}
	}
	return removed
}

// Remove deletes a file of the command's own, unless the change has written it. A later Write may put
// another in its place: while a page is missing, no reader takes a mixture of two runs for whole.
func (c *Change) Remove(name string) error {
	file, err := c.locate(name)
	if err != nil || !exists(file) || len(c.earlier(file)) > 0 {
		return err
	}
	s := &step{Name: name, Unlinks: true, Was: versionAt(file), target: file}
	if info, err := os.Lstat(file); err == nil && info.IsDir() {
		return advice.Errorf("cannot remove %s: it is a folder; move it away", file)
	} else if err == nil && info.Mode().IsRegular() {
		s.Was = c.expected(name, file)
	}
	if err := c.Guard.Check(file, Own); err != nil {
		return err
	}
	c.note(name, file, nil)
	c.journal.add(s)
	c.touch(s, file)
	return nil
}

// Changes reports whether there is anything to commit.
func (c *Change) Changes() bool { return len(c.journal.steps) > 0 }

// Commit carries the change out, unless ctx has ended. If a step fails, those
// before it are undone. It reports whether anything changed.
func (c *Change) Commit(ctx context.Context) (changed bool, err error) {
	if c.over {
		return false, errOver
	}
	c.over = true
	if !c.Changes() {
		return false, ctx.Err()
	}
	err = c.journal.commit(ctx)
	if err == nil && c.log != nil {
		c.log.revisions = append(c.log.revisions, c.revised...)
	}
	return err == nil, err
}

// Close drops whatever was not committed, new folders that stayed empty
// included, and lets the next writer in.
func (c *Change) Close() {
	c.journal.close()
	for _, dir := range slices.Backward(c.made) {
		removeIfEmpty(dir)
	}
	c.unlock()
	c.made, c.unlock, c.over = nil, func() {}, true
}

func (c *Change) locate(name string) (string, error) {
	if c.over {
		return "", errOver
	}
	return c.journal.locate(name)
}

// expected returns what a file must still be when its step is taken.
func (c *Change) expected(name, target string) version {
	if v, ok := c.read[name]; ok {
		return v
	}
	return versionAt(target)
}

func (c *Change) touch(s *step, paths ...string) {
	for _, path := range slices.Compact(paths) {
		c.touched[folded(path)] = append(c.touched[folded(path)], touched{path, s})
	}
}

// earlier returns what the change has done to the files at these paths, by any spelling that the disk takes for the same.
func (c *Change) earlier(paths ...string) (found []touched) {
	for _, path := range slices.Compact(paths) {
		for _, t := range c.touched[folded(path)] {
			if t.path == path || sameEntry(t.path, path) {
				found = append(found, t)
			}
		}
	}
	return found
}

func folded(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// WriteFile writes a single file that the user has named, and that nothing else depends on.
func WriteFile(ctx context.Context, file string, data []byte, guard Guard) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return writeError(file, os.WriteFile(file, data, 0o666)) // a pipe or a device must not be renamed over
	}
	target, err := resolveLinks(file)
	if err != nil {
		return err
	}
	_, err = Apply(ctx, filepath.Dir(target), guard, func(c *Change) error {
		if err := c.Guard.CheckNamed(ctx, file); err != nil {
			return err
		}
		return c.Write(filepath.Base(target), data, Own)
	})
	return err
}
