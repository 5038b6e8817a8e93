package provenance

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestSourceWatcherFollowsTheArt(t *testing.T) {
	watcher, layer := SourceWatcher{Root: t.TempDir()}, &atlasformat.Layer{ComponentID: "a"}
	look := func() Freshness { return watcher.Check(t.Context(), layer) }
	file, hourAgo := filepath.Join(watcher.Root, "a.png"), time.Now().Add(-time.Hour)
	paint := func(seed uint64, at time.Time) {
		require.NoError(t, os.WriteFile(file, fixture.PNG(fixture.Noise(4, 4, seed)), 0o666))
		require.NoError(t, os.Chtimes(file, at, at))
	}
	record := func() {
		hash, err := art.Hash(t.Context(), []string{file})
		require.NoError(t, err)
		require.NoError(t, Record{Paths: []string{"a.png"}, SHA256: hash}.Store(layer))
	}
	assert.Zero(t, look())
	paint(1, hourAgo)
	record()
	assert.Empty(t, look().Stale)

	paint(1, hourAgo.Add(time.Minute))
	assert.Empty(t, look().Stale, "saved again as it was")
	paint(2, time.Now())
	assert.Equal(t, "a.png has changed since it was baked", look().Stale)
	require.Eventually(t, func() bool { return look().Steady }, time.Minute, 20*time.Millisecond)
	record()
	assert.Empty(t, look().Stale, "baked again")

	require.NoError(t, os.Remove(file))
	assert.True(t, look().Missing)
	assert.Empty(t, look().Stale)
}
