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

func TestListsImagesInNumericOrder(t *testing.T) {
	t.Chdir(fixture.Write(t, t.TempDir(), fstest.MapFS{
		"f10.png": {}, "F2.TGA": {}, "f001.jpg": {}, "f.png": {}, "f99999999999999999999999.gif": {},
		"._f1.png": {}, "notes.txt": {}, "old.png/f3.png": {}, "none/a.txt": {},
	}))
	want := []string{"f.png", "f001.jpg", "F2.TGA", "f10.png", "f99999999999999999999999.gif"}
	for _, sources := range [][]string{{"."}, {"f10.png", "notes.txt", want[4], "._f1.png", "F2.TGA", "f001.jpg", "f.png"}} {
		got, err := List(sources)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := List([]string{"none"})
	assert.ErrorContains(t, err, "GIF in none")
	_, err = List([]string{"f.png", "gone.png"})
	assert.ErrorContains(t, err, "gone.png: file does not exist")
}

func TestIrregularNamesAreNoticed(t *testing.T) {
	for names, want := range map[string]string{
		"v2_09.png v2_10.png v2_11.tga": "^$",
		"idle.png run.png":              "^$",
		"a1.png a3.png":                 "gap between a1.png and a3.png; check whether 2 is",
		"a1.png a5.png":                 "2 to 4",
		"a1.png a1.tga":                 "same number",
		"a1.png preview.png":            "not named alike",
		"1 3 5 7 9 11 13 15":            "2 more places$",
	} {
		assert.Regexp(t, want, strings.Join(irregularities(strings.Fields(names)), "\n"))
	}
}

func TestAPackedPageIsNoFrame(t *testing.T) {
	metadata := &fstest.MapFile{Data: []byte(`{"meta": {"image": "atlas.png"}, "frames": {"f1": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}`)}
	t.Chdir(fixture.Write(t, t.TempDir(), fstest.MapFS{"a/f1.png": {}, "a/atlas.png": {}, "a/atlas.json": metadata, "b/atlas.png": {}, "b/atlas.json": metadata}))
	for folder, want := range map[string]string{"a": "f1.png", "b": "atlas.png"} {
		got, err := List([]string{folder})
		require.NoError(t, err)
		assert.Equal(t, []string{filepath.Join(folder, want)}, got)
	}
}
