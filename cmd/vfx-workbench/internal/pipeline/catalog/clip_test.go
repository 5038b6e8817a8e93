package catalog

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestFindClip(t *testing.T) {
	atlases := []*loader.Atlas{
		{Category: "a", Clips: []atlasformat.Clip{{ID: "both"}, {ID: "hero/run"}}},
		{Category: "b", Clips: []atlasformat.Clip{{ID: "both"}}},
	}
	for name, want := range map[string]string{"b/both": "b/both", "hero/run": "a/hero/run"} {
		clip, err := FindClip(atlases, name)
		require.NoError(t, err)
		assert.Equal(t, want, clip.Name())
	}
	for name, want := range map[string]string{
		"both": `several clips are called "both"; choose from a/both, b/both`,
		"none": `there is no clip "none"; choose from a/both, a/hero/run, b/both`,
		"":     `there are several clips; choose from a/both, a/hero/run, b/both`,
	} {
		_, err := FindClip(atlases, name)
		assert.EqualError(t, err, want)
	}
	_, err := FindClip([]*loader.Atlas{{Clips: make([]atlasformat.Clip, 32)}}, "none")
	assert.ErrorContains(t, err, "and 2 more")
}
