package loader

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sampleAndSheet adds a sheet over the sample's two images.
func sampleAndSheet() fstest.MapFS {
	page := `{"image": %q, "frames": [{"filename": %[1]q, "frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]}`
	return sampleWith("sheet.json", fmt.Appendf(nil, `{"textures": [%s, %s]}`, fmt.Sprintf(page, sparkFile), fmt.Sprintf(page, smokeFile)))
}

func TestADescriptionIsALoadWithoutPixels(t *testing.T) {
	for _, name := range []string{manifestFile, "sheet.json", sparkFile} {
		want, err := LoadFile(t.Context(), FS(sampleAndSheet()), name)
		require.NoError(t, err)
		for i := range want.Layers {
			require.True(t, want.Layers[i].Loaded())
			want.Layers[i].Pixels = nil
		}
		got, err := DescribeFile(t.Context(), FS(sampleAndSheet()), name)
		require.NoError(t, err)
		want.described = true
		assert.Equal(t, want, got, name)
	}
}

func TestDescribingAManifestNeedsNoImage(t *testing.T) {
	src := FS(fstest.MapFS{manifestFile: sample()[manifestFile]})
	atlas, err := DescribeFile(t.Context(), src, manifestFile)
	require.NoError(t, err)
	assert.Equal(t, []string{sparkFile, smokeFile}, []string{atlas.Layers[0].File, atlas.Layers[1].File})
	assert.False(t, atlas.Layers[0].Loaded())

	_, err = DescribeFile(t.Context(), src, "other.json")
	assert.ErrorIs(t, err, ErrUnavailable)
}

func TestADescribedAtlasCannotBeUploaded(t *testing.T) {
	atlas, err := DescribeFile(t.Context(), FS(sample()), manifestFile)
	require.NoError(t, err)
	assert.ErrorContains(t, Upload(&recorder{}, atlas), "get it from LoadFile")
	_, err = atlas.Prepare(Preparation{})
	assert.ErrorContains(t, err, "get it from LoadFile")
}
