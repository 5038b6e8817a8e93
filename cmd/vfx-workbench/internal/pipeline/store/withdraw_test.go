package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFailedCommitPutsWithdrawnFilesBack(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "page")
	require.NoError(t, os.WriteFile(page, []byte("old"), 0o666))
	c, err := Begin(t.Context(), dir)
	require.NoError(t, err)
	require.NoError(t, c.Withdraw("page"))
	require.NoError(t, c.Write("page", []byte("new")))
	require.NoError(t, c.Write("list", []byte("new")))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "list"), 0o777)) // so that it cannot land
	_, err = c.Commit(t.Context())
	require.Error(t, err)
	c.Close()
	assert.True(t, Holds(page, []byte("old")))
	left, _ := os.ReadDir(dir)
	assert.Len(t, left, 2)
}
