package check

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func skipWhereCaseIsIgnored(t *testing.T) {
	t.Helper()
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"a": {}})
	if _, err := os.Stat(filepath.Join(dir, "A")); err == nil {
		t.Skip("this file system cannot hold two names that differ only in case")
	}
}

func TestLetterCaseOfIDs(t *testing.T) {
	got := only(t, inGrid(t, sound("Été", nil), sound("éTé", nil)), "letter-case", `"Été" and "éTé"`)
	assert.Equal(t, Error, got.Severity)
	assert.Empty(t, inGrid(t, sound("Puff", nil), sound("puff2", nil)))
}

func TestLetterCaseOfFiles(t *testing.T) {
	skipWhereCaseIsIgnored(t)
	for twin, want := range map[string]string{
		"cat/FX.png": "cat/fx.png and cat/FX.png", "Cat/other.png": "cat and Cat", "cat.MANIFEST.json": "cat.manifest.json and",
	} {
		files := fixture.Atlas("cat", sound("fx", nil))
		files[twin] = files["cat/fx.png"]
		only(t, onDisk(t, files, Options{}), "letter-case", want)
	}
	only(t, onDisk(t, packed(t, "p.png", "P.png"), Options{Ignore: []string{"unused-image"}}), "letter-case", "p.png and P.png")
	only(t, onDisk(t, fixture.Atlas("cat", sound("a", nil), sound("A", nil)), Options{}), "letter-case", "the ids")

	files := fixture.Atlas("cat", sound("fx", nil))
	files["notes.txt"], files["Notes.txt"] = &fstest.MapFile{}, &fstest.MapFile{}
	assert.Empty(t, onDisk(t, files, Options{}), "they are not the atlas's")
}

func TestLetterCaseThatOnlySomeSystemsForgive(t *testing.T) {
	// Loaded as macOS would, from a file that Linux would not find.
	files := fixture.Atlas("cat", sound("fx", nil))
	entry, atlas := loadFrom(t, files)
	entry.Dir = fixture.Write(t, t.TempDir(), fstest.MapFS{"cat/Fx.png": files["cat/fx.png"]})
	assert.Equal(t, "fx", only(t, Atlas(t.Context(), entry, atlas, Options{}), "letter-case", "cat/Fx.png").Clip)
}

func TestUnusedImages(t *testing.T) {
	files := fixture.Atlas("cat", sound("fx", nil))
	for _, name := range []string{"cat/notes.txt", "cat/.hidden.png", "cat/source/1.png", "logo.png"} {
		files[name] = &fstest.MapFile{}
	}
	assert.Empty(t, onDisk(t, files, Options{}))
	files["cat/old.PNG"] = &fstest.MapFile{}
	assert.Equal(t, "cat/old.PNG", only(t, onDisk(t, files, Options{}), "unused-image", "delete it").File)

	assert.Empty(t, onDisk(t, packed(t, "cat/0.png"), Options{}))
	assert.Equal(t, "cat/1.png", only(t, onDisk(t, packed(t, "cat/0.png", "cat/1.png"), Options{}), "unused-image", "no frame").File)
}

func TestNoClips(t *testing.T) {
	only(t, onDisk(t, fstest.MapFS{"cat.manifest.json": {Data: []byte(`{"category":"cat","format":"png-grid","layers":[]}`)}}, Options{}), "no-clips")
}

func TestFrameFiles(t *testing.T) {
	frame := func(radius float64) *fstest.MapFile {
		return &fstest.MapFile{Data: fixture.PNG(effect(nil, ball(radius)).Image)}
	}
	assert.Empty(t, onDisk(t, fstest.MapFS{"1.png": frame(6), "2.png": frame(9), "notes.txt": {}}, Options{}))
	only(t, onDisk(t, fstest.MapFS{"1.png": frame(6), "3.png": frame(9)}, Options{}), "frame-files", "2 is missing")
	only(t, onDisk(t, fstest.MapFS{"1.png": frame(6), "2.png": frame(9), "3.tif": {}}, Options{}), "frame-files", "3.tif")
}
