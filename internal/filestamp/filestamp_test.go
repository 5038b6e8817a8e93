package filestamp

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSettled(t *testing.T) {
	now := time.Now()
	for age, want := range map[time.Duration]bool{0: false, 2 * time.Second: false, -time.Second: false, 3 * time.Second: true, -time.Hour: true} {
		assert.Equal(t, want, Settled(now.Add(-age), now), age)
	}
}

func TestSumFollowsEveryFile(t *testing.T) {
	dir, old := t.TempDir(), time.Unix(1e8, 0)
	files := []string{filepath.Join(dir, "a"), filepath.Join(dir, "b")}
	write := func(file, text string, at time.Time) {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o666))
		require.NoError(t, os.Chtimes(file, at, at))
	}
	seen := map[uint64]bool{}
	expectNewStamp := func(wantSettled bool) {
		t.Helper()
		stamp, settled := Sum(files)
		again, _ := Sum(files)
		assert.Equal(t, stamp, again)
		assert.False(t, seen[stamp])
		assert.Equal(t, wantSettled, settled)
		seen[stamp] = true
	}
	write(files[0], "one", old)
	expectNewStamp(true)
	write(files[1], "two", old)
	expectNewStamp(true)
	write(files[1], "three", old)
	expectNewStamp(true)
	write(files[0], "uno", time.Now().Add(time.Second))
	expectNewStamp(false)
}
