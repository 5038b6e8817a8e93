package loader

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAnImageFromAnotherBakeDoesNotLoad(t *testing.T) {
	const ours, other = "0123456789abcdef", "fedcba9876543210"
	stamped := func(file, stamp string) Source {
		layer := fixture.Sliding("a")
		layer.Fields["bakedFrom"] = map[string]string{"image": ours, "motionImage": ours}
		files := fixture.Atlas("fx", layer)
		files[file].Data = bakestamp.Add(files[file].Data, stamp)
		return FS(files)
	}
	for _, file := range []string{"fx/a.png", "fx/a.motion.png"} {
		_, err := Load(t.Context(), stamped(file, ours), "fx")
		require.NoError(t, err, "one image has the right stamp, and the other none")
		_, err = Load(t.Context(), stamped(file, other), "fx")
		assert.ErrorContains(t, err, file+" is from another bake than its manifest")
	}

	lazy, err := Load(t.Context(), stamped("fx/a.png", other), "fx", PageByPage())
	require.NoError(t, err)
	assert.ErrorContains(t, (<-lazy.Fetch(t.Context())).Err, "another bake")
}
