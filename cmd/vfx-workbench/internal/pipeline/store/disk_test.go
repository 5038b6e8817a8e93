//go:build unix

package store

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinksStayLinks(t *testing.T) {
	root := plant(t, tree{"art/real": "old"})
	for name, target := range map[string]string{"link": "art/real", "dangling": "art/future", "loop": "loop"} {
		require.NoError(t, os.Symlink(target, filepath.Join(root, name)))
	}
	commit(t, begin(t, root, "link", "new"))
	require.NoError(t, WriteFile(context.Background(), filepath.Join(root, "dangling"), []byte("made"), Guard{}))
	assert.ErrorContains(t, WriteFile(context.Background(), filepath.Join(root, "loop"), nil, Guard{}), "links form a loop")
	assert.Equal(t, tree{
		"link": "-> art/real", "art/real": "new", "dangling": "-> art/future", "art/future": "made", "loop": "-> loop",
	}, read(t, root))
}

func TestModeIsKept(t *testing.T) {
	file := filepath.Join(plant(t, tree{"a": "old"}), "a")
	require.NoError(t, os.Chmod(file, 0o640))
	require.NoError(t, WriteFile(context.Background(), file, []byte("new"), Guard{}))
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())
}

func TestPipeIsNotReplaced(t *testing.T) {
	root := t.TempDir()
	pipe := filepath.Join(root, "pipe")
	require.NoError(t, syscall.Mkfifo(pipe, 0o666))
	assert.ErrorContains(t, begin(t, root).Write("pipe", []byte("data"), Own), "not a regular file")

	written := make(chan error, 1)
	go func() { written <- WriteFile(context.Background(), pipe, []byte("data"), Guard{}) }()
	data, err := os.ReadFile(pipe)
	require.NoError(t, err)
	assert.Equal(t, "data", string(data))
	assert.NoError(t, <-written)
}
