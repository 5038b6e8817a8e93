package art

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestPassesAreToldFromOneSequence(t *testing.T) {
	for names, want := range map[string]string{
		"boom_color.0001.exr boom_color.0002.exr boom_mv.0001.exr boom_mv.0002.exr": "boom_color, boom_mv share",
		"b.1.color.png b.1.mv.png b.2.color.png b.2.mv.png b.3.color.png":           "b.color, b.mv share",
		"a.0001.png b.0001.png":               "a, b share",
		"a1.png a2.png b1.png b2.png c2.png":  "a, b share",
		"v1_1.png v1_2.png v2_1.png v2_2.png": "v1, v2 share",

		"intro1.png intro2.png loop3.png loop4.png":             "",
		"fire_8x8.png smoke_8x8.png hit_1024.png glow_1024.png": "",
		"a_1.png f1.png f2.png thumb_2.png":                     "",
		"t_0_0.png t_0_1.png t_1_0.png t_1_1.png":               "",
		"f1.png F2.png f3.tga cover.png":                        "",
		"a/1.png a/2.png b/f1.png b/f2.png":                     "",
	} {
		if err := RefusePasses([]string{"."}, strings.Fields(names)); want == "" {
			assert.NoError(t, err, names)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
	named := strings.Fields("a1.png a2.png b1.png b2.png b3.png")
	assert.NoError(t, RefusePasses(named, named))
	assert.Error(t, RefusePasses(named[:4], named[:4]))
}

func TestOnlyTheFirstKindsInAFolderCount(t *testing.T) {
	for names, want := range map[string]string{
		"1.png 2.tga 3.tif 4.exr a.mp4": "1.png 2.tga",
		"1.TIF 2.bmp a.mp4 .hidden.png": "1.TIF 2.bmp",
		"a.webm notes.txt":              "a.webm",
	} {
		folder := fstest.MapFS{}
		for name := range strings.FieldsSeq(names) {
			folder[name] = &fstest.MapFile{}
		}
		t.Chdir(fixture.Write(t, t.TempDir(), folder))
		files, err := List([]string{"."})
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(files, " "))
		assert.True(t, WouldCount("new.png"))
		assert.Equal(t, filepath.Ext(files[0]) == ".webm", WouldCount("new.mp4"))
	}
}

func TestAPassIsChosenByItsName(t *testing.T) {
	files := []string{"r/boom.01.png", "r/boom.01_normal.png", "r/boom.02.png", "r/boom.02_normal.png"}
	assert.ErrorContains(t, RefusePasses([]string{"r"}, files), "such as layer boom")
	for layer, first := range map[string]int{"boom": 0, "normal": 1, "Boom.Normal/rgba": 1} {
		chosen, inFile, err := Choose(files, layer)
		require.NoError(t, err)
		assert.Equal(t, []string{files[first], files[first+2]}, chosen)
		assert.Equal(t, strings.HasSuffix(layer, "rgba"), inFile == "rgba")
	}
}
