package atlas_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
)

func TestHoldsTheFiveCategories(t *testing.T) {
	manifests, err := fs.Glob(atlas.FS, "*.manifest.json")
	require.NoError(t, err)
	assert.Equal(t, []string{
		"body.manifest.json", "impact.manifest.json", "muzzle.manifest.json", "particle.manifest.json", "persistent.manifest.json",
	}, manifests)
}

// The samples are linked into the tool and downloaded with its browser build.
func TestStaysUnderThreeMegabytes(t *testing.T) {
	var total int
	err := fs.WalkDir(atlas.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := atlas.FS.ReadFile(path)
		total += len(data)
		return err
	})
	require.NoError(t, err)
	assert.Less(t, total, 3_000_000)
}
