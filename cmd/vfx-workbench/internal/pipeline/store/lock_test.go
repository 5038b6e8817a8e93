//go:build unix

package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

const appends = 10

// roles are what the test binary does when it is run as another process.
var roles = map[string]func(root string) error{
	"append": func(root string) (err error) {
		for range appends {
			err = errors.Join(err, change(root, func(c *Change) error {
				list, err := os.ReadFile(filepath.Join(root, "list"))
				list = append(list, 'x')
				return errors.Join(err, c.Write("images/a", list, Own), c.Write("list", list, Own))
			}))
		}
		return err
	},
	"overflow": func(root string) error {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1024, Max: 1024}); err != nil {
			return err
		}
		large := make([]byte, 4096)
		return errors.Join(WriteFile(context.Background(), filepath.Join(root, "list"), large, Guard{}), change(root, func(c *Change) error {
			return errors.Join(c.Write("images/a", []byte("fits"), Own), c.Write("list", large, Own))
		}))
	},
	"die": func(root string) error {
		return change(root, func(c *Change) error {
			return errors.Join(c.Write("images/a", []byte("new"), Own), c.Write("list", []byte("new"), Own), syscall.Kill(os.Getpid(), syscall.SIGKILL))
		})
	},
}

func change(root string, write func(*Change) error) error {
	c, err := Begin(context.Background(), root, Guard{})
	if err != nil {
		return err
	}
	defer c.Close()
	if err = write(c); err == nil {
		_, err = c.Commit(context.Background())
	}
	return err
}

func TestMain(m *testing.M) {
	role, ok := roles[os.Getenv("STORE_TEST_ROLE")]
	if !ok {
		os.Exit(m.Run())
	}
	if err := role(os.Args[1]); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func child(role, root string) error {
	cmd := exec.Command(os.Args[0], root)
	cmd.Env = append(os.Environ(), "STORE_TEST_ROLE="+role)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func TestProcessesLoseNoUpdate(t *testing.T) {
	const writers = 4
	root := plant(t, tree{"list": ""})
	var group errgroup.Group
	for range writers {
		group.Go(func() error { return child("append", root) })
	}
	require.NoError(t, group.Wait())
	all := strings.Repeat("x", writers*appends)
	assert.Equal(t, tree{"list": all, "images/a": all}, read(t, root))
}

func TestFailedWriteKeepsTheOldFiles(t *testing.T) {
	before := tree{"list": "old", "images/a": "old"}
	root := plant(t, before)
	err := child("overflow", root)
	require.Error(t, err)
	assert.Equal(t, 2, strings.Count(err.Error(), "list: file too large; free some space"), err)
	assert.Equal(t, before, read(t, root))
}

func TestKilledWritersLeftoversAreSwept(t *testing.T) {
	before := tree{"list": "old", "images/a": "old"}
	root := plant(t, before)
	require.ErrorContains(t, child("die", root), "killed")
	require.Len(t, read(t, root), 5)
	assert.False(t, commit(t, begin(t, root, "images/a", "old", "list", "old")))
	assert.Equal(t, before, read(t, root))
}

func TestWaitForTheLockCanBeCancelled(t *testing.T) {
	root := t.TempDir()
	begin(t, root)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := Begin(ctx, root, Guard{})
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestWaiterOutlivesTheRootOfAFailedWriter(t *testing.T) {
	root := filepath.Join(t.TempDir(), "new", "root")
	first, err := Begin(t.Context(), root, Guard{})
	require.NoError(t, err)
	first.Close()
	assert.NoDirExists(t, filepath.Dir(root))

	first, err = Begin(t.Context(), root, Guard{})
	require.NoError(t, err)
	time.AfterFunc(50*time.Millisecond, first.Close)
	require.NoError(t, change(root, func(c *Change) error { return c.Write("list", []byte("new"), Own) }))
	assert.Equal(t, tree{"list": "new"}, read(t, root))
}
