package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Withdraw has a file taken away in its turn among those that land. A later
// [Change.Write] may put one in its place. This is for files that cannot change
// together in one step: while one is missing, no reader takes the mixture for whole.
func (c *Change) Withdraw(name string) error {
	target, err := c.locate(name)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	c.staged, c.withdrawn = append(c.staged, staged{target: target}), append(c.withdrawn, target)
	return nil
}

// refill reports whether the file that is about to be written will have been
// withdrawn, perhaps under a name in other letter case. A link is to stay a link,
// so what it leads to is withdrawn in its place.
func (c *Change) refill(target, resolved string) (withdrawn bool) {
	if len(c.withdrawn) == 0 {
		return false
	}
	for i, s := range c.staged {
		if s.isWithdrawal() && s.target == target {
			c.staged[i].target = resolved
		}
		withdrawn = withdrawn || s.isWithdrawal() && SameFile(s.target, target)
	}
	return withdrawn
}

func (s staged) isWithdrawal() bool { return s.temp == "" }

// moveAside withdraws the target in a way that can be undone.
func (s *staged) moveAside() error {
	s.old = filepath.Join(filepath.Dir(s.target), lockedPattern+rand.Text())
	return writeError(s.target, rename(s.target, s.old))
}

type observerKey struct{}

// Observe has [Change.Commit] call step before each file lands or is withdrawn,
// and after the last. These are the states that a killed process can leave.
func Observe(ctx context.Context, step func()) context.Context {
	return context.WithValue(ctx, observerKey{}, step)
}

func observe(ctx context.Context) {
	if step, ok := ctx.Value(observerKey{}).(func()); ok {
		step()
	}
}
