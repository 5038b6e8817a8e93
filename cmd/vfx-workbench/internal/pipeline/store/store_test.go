package store

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type tree map[string]string

func plant(t *testing.T, files tree) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	return root
}

// read returns every file below root, hidden ones too, and where each link leads.
func read(t *testing.T, root string) tree {
	t.Helper()
	files := tree{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == ".vfxatlas.lock" {
			return err
		}
		if link, err := os.Readlink(filepath.Join(root, name)); err == nil {
			files[name] = "-> " + link
			return nil
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		files[name] = string(data)
		return err
	}))
	return files
}

// begin opens a change and writes pairs of name and text.
func begin(t *testing.T, root string, pairs ...string) *Change {
	t.Helper()
	c, err := Begin(t.Context(), root, Guard{})
	require.NoError(t, err)
	t.Cleanup(c.Close)
	for i := 0; i < len(pairs); i += 2 {
		require.NoError(t, c.Write(pairs[i], []byte(pairs[i+1]), Own))
	}
	return c
}

func commit(t *testing.T, c *Change) (changed bool) {
	t.Helper()
	changed, err := c.Commit(t.Context())
	require.NoError(t, err)
	c.Close()
	return changed
}

func TestCommitWritesAndRemoves(t *testing.T) {
	root := plant(t, tree{"list": "old", "stale": "x", "other": "kept"})
	c := begin(t, root, "a/b/image", "pixels", "list", "new")
	require.NoError(t, c.Remove("stale"))
	require.NoError(t, c.Remove("never there"))
	assert.Equal(t, "old", read(t, root)["list"])
	assert.True(t, commit(t, c))
	assert.Equal(t, tree{"a/b/image": "pixels", "list": "new", "other": "kept"}, read(t, root))

	assert.ErrorIs(t, c.Write("late", nil, Own), errOver)
	_, err := c.Commit(t.Context())
	assert.ErrorIs(t, err, errOver)
}

func TestCancelledChangeLeavesNothing(t *testing.T) {
	root := plant(t, tree{"list": "old"})
	c := begin(t, root, "a/b/image", "pixels", "list", "new")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := c.Commit(ctx)
	require.ErrorIs(t, err, context.Canceled)
	c.Close()
	assert.Equal(t, tree{"list": "old"}, read(t, root))
	assert.NoDirExists(t, filepath.Join(root, "a"))
}

func TestFailedCommitRollsBack(t *testing.T) {
	before := tree{"replaced": "old", "stale": "x"}
	root := plant(t, before)
	c := begin(t, root, "replaced", "new", "sub/added", "new", "list", "new")
	require.NoError(t, c.Remove("stale"))
	require.NoError(t, os.Mkdir(filepath.Join(root, "list"), 0o777))
	changed, err := c.Commit(t.Context())
	assert.ErrorIs(t, err, ErrChanged)
	assert.False(t, changed)
	c.Close()
	assert.Equal(t, before, read(t, root))
}

func TestLastWriteOfANameWins(t *testing.T) {
	root := plant(t, tree{"a": "old", "b": "old"})
	commit(t, begin(t, root, "a", "draft", "b", "draft", "a", "old", "b", "new"))
	assert.Equal(t, tree{"a": "old", "b": "new"}, read(t, root))
}

func TestWrittenFileIsNeverRemoved(t *testing.T) {
	root := plant(t, tree{"same": "old", "changed": "old"})
	c := begin(t, root, "same", "old", "changed", "new")
	require.NoError(t, c.Remove("same"))
	require.NoError(t, c.Remove("changed"))
	commit(t, c)
	assert.Equal(t, tree{"same": "old", "changed": "new"}, read(t, root))
}

func TestUnchangedFileIsUntouched(t *testing.T) {
	root := plant(t, tree{"a": "same"})
	file, past := filepath.Join(root, "a"), time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(file, past, past))
	assert.False(t, commit(t, begin(t, root, "a", "same")))
	require.NoError(t, WriteFile(context.Background(), file, []byte("same"), Guard{}))
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.True(t, info.ModTime().Equal(past))
}

func TestRefusedTargets(t *testing.T) {
	before := tree{"frozen": "old", "folder/file": "x"}
	root := plant(t, before)
	require.NoError(t, os.Chmod(filepath.Join(root, "frozen"), 0o444))
	c := begin(t, root)
	refusals := map[string]string{"frozen": "read-only", "folder": "it is a folder", "folder/file/below": "cannot write"}
	for name, want := range refusals {
		assert.ErrorContains(t, c.Write(name, []byte("new"), Own), want)
	}
	c.Close()
	for name, want := range refusals {
		assert.ErrorContains(t, WriteFile(t.Context(), filepath.Join(root, name), []byte("new"), Guard{}), want)
	}
	c = begin(t, root)
	for _, name := range []string{"../out", "/abs", ".", "", "a/../../out"} {
		assert.ErrorContains(t, c.Write(name, nil, Own), "cannot be a file within")
		assert.ErrorContains(t, c.Remove(name), "cannot be a file within")
	}
	assert.Equal(t, before, read(t, root))
}
