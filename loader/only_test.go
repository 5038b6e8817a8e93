package loader

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestOnlyFetchesAndAllocatesForItsClips(t *testing.T) {
	for name, c := range map[string]struct {
		files fstest.MapFS
		id    string
		image string
	}{
		"grid":   {sample(), "smoke", smokeFile},
		"packed": {fixture.Shipping{Pages: 3}.Files(), "p2", "fx/2.png"},
		"sheet":  {sampleAndSheet(), smokeFile, smokeFile},
	} {
		file := manifestFile
		if name == "sheet" {
			file = "sheet.json"
		}
		whole, err := LoadFile(t.Context(), FS(c.files), file)
		require.NoError(t, err)
		src := watching(c.files)
		atlas, err := LoadFile(t.Context(), src, file, Only(c.id, c.id))
		require.NoError(t, err)
		assert.ElementsMatch(t, []string{file, c.image}, src.files(), name)

		want, _ := whole.Clip(c.id)
		layer := whole.Layers[want.Frames[0].Layer]
		layer.Index = 0
		for i := range want.Frames {
			want.Frames[i].Layer = 0
		}
		assert.Equal(t, []atlasformat.Clip{*want}, atlas.Clips, name)
		assert.Equal(t, []Layer{layer}, atlas.Layers, name)
		assert.Equal(t, int64(len(layer.Pixels)), atlas.TextureBytes(), name)

		_, err = LoadFile(t.Context(), src, file, Only(c.id, "nope"))
		assert.ErrorContains(t, err, file+` has no clip "nope"`)
		assert.NotErrorIs(t, err, ErrUnavailable)
	}
}

func TestOnlyHoldsJustItsClipsToTheLimitsAndNamesTheirPlace(t *testing.T) {
	files := fixture.Shipping{Pages: 3}.Files()
	onePage := Limits(atlasformat.Limits{TextureBytes: 64 * 64})
	assert.Len(t, mustLoad(t, FS(files), Only("p1"), Codecs(bc7), onePage).Layers, 1)
	assert.Empty(t, mustLoad(t, FS(files), Only()).Layers)
	_ = refused(t, FS(changed(files, "fx/2.png", nil)), []Option{Only("p2")}, "pages[2]", "fx/2.png")
	_ = refused(t, FS(sampleWith(smokeFile, nil)), []Option{Only("smoke")}, `layers[1] "smoke"`)
}
