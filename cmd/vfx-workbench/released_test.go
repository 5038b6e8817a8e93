package main

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// inReleasedProject moves to a copy of what the first release wrote: a grid atlas
// with its art, that atlas compacted, a packed sheet, and the frames of each.
func inReleasedProject(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../../e2e/formats/testdata/baked-v1")))
	t.Chdir(dir)
}

func filesIn(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(os.DirFS(dir), name)
		}
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

func pixelsIn(t *testing.T, dir string) map[string][]byte {
	files := filesIn(t, dir)
	for name, data := range files {
		m, err := png.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		files[name] = fixture.Pixels(m)
	}
	return files
}

func TestReleasedAtlasesOpenWithTheSamePixels(t *testing.T) {
	inReleasedProject(t)
	for atlas, frames := range map[string]string{"grid": "frames/fx", "compacted": "frames/fx", "sheet": "frames/sheet"} {
		succeed(t, "unpack", atlas, "-o", "now/"+atlas)
		assert.Equal(t, pixelsIn(t, frames), pixelsIn(t, "now/"+atlas), atlas)
	}
}

func TestBakingChangesNoByteOfAReleasedAtlas(t *testing.T) {
	inReleasedProject(t)
	before := filesIn(t, ".")
	assert.Equal(t, "0 baked, 5 up to date, 0 with no recorded source\n", succeed(t, "bake", "--all", "grid"))
	assert.Equal(t, "0 baked, 0 up to date, 5 with no recorded source\n", succeed(t, "bake", "--all", "compacted"))
	for _, id := range []string{"spark", "tuned", "found", "cut", "blink"} {
		assert.Contains(t, execute(t.Context(), "bake", "--category", "fx", "--id", id, "-o", "grid").stdout, "(unchanged)", id)
	}
	assert.Contains(t, succeed(t, "pack", "art/spark", "--rotate", "-o", "sheet"), "(unchanged)")
	assert.Equal(t, before, filesIn(t, "."))
}

func TestCompactingOverAReleasedCopyOnlyDropsItsRecords(t *testing.T) {
	inReleasedProject(t)
	before := filesIn(t, "compacted")
	succeed(t, "compact", "grid", "-o", "compacted")
	after := filesIn(t, "compacted")
	const manifest = "fx.manifest.json"
	record := regexp.MustCompile(`,\n +"bakedFrom": \{.*\}|,\n      "bakedFrom": \{\n(        .*\n)*      \}`)
	assert.Equal(t, string(record.ReplaceAll(before[manifest], nil)), string(after[manifest]))
	for name := range before {
		assert.True(t, name == manifest || bytes.Equal(before[name], after[name]), name)
	}
}

func TestStoredBlocksAndScalesDrawAsTheyDid(t *testing.T) {
	t.Chdir("../../e2e/formats/testdata")
	for stored, want := range map[[2]string]string{
		{"v2-codecs", "bc7"}: "39.4", {"v2-codecs", "bc3"}: "35.3", {"v2-codecs", "astc"}: "38.3", {"v2-scaled-linear", "bc7"}: "21.1",
	} {
		assert.Contains(t, succeed(t, "diff", "png-grid", stored[0], "--codec", stored[1]), "fx/puff  changed: "+want+" dB\n", stored)
	}
}
