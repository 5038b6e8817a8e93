package main

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// inBakedProject moves to a project in which fx/a and other/c are baked from art/a and art/c.
func inBakedProject(t *testing.T) {
	t.Chdir(t.TempDir())
	exportBall(t, "art/a", 1)
	exportBall(t, "art/c", 2)
	mustRun(t, "bake art/a --category fx --id a -o vfx", "bake art/c --category other --id c -o vfx")
}

// spares runs a command that must be refused in these words, and change no file.
func spares(t *testing.T, line, want string) {
	t.Helper()
	before := filesIn(t, ".")
	assert.Contains(t, refuse(t, 1, strings.Fields(line)...), want)
	assert.True(t, reflect.DeepEqual(before, filesIn(t, ".")), line)
}

func editFile(t *testing.T, file string, edit func([]byte) []byte) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, edit(data), 0o666))
}

func TestSourceArtIsSparedWhateverItsManifestIsSavedAs(t *testing.T) {
	needHeadlessGL(t)
	for want, edit := range map[string]func([]byte) []byte{
		"fx/a was baked from": func(data []byte) []byte {
			data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
			return data
		},
		"cannot be read": func(data []byte) []byte { return data[:len(data)/2] },
	} {
		inBakedProject(t)
		editFile(t, "vfx/fx.manifest.json", edit)
		spares(t, "render vfx/other.manifest.json -o art/a/0.png", want)
		spares(t, "unpack vfx/other.manifest.json --force -o art/a", strings.Replace(want, "fx/a was baked from", "a frame of fx/a", 1))
	}
}

func TestNoOutputLandsInWhatIsReadOrInAnotherAtlas(t *testing.T) {
	needHeadlessGL(t)
	inBakedProject(t)
	exportBall(t, "loose", 3)
	spares(t, "render vfx/fx.manifest.json -o vfx/other/c.png", "is part of the atlas vfx/other.manifest.json")
	spares(t, "unpack loose --force -o loose", "among the frames that are being read")
	spares(t, "render loose -o loose/p.gif", "among the frames that are being read")
}

func TestUnpackReplacesAFileThatDiffersOnlyWithForce(t *testing.T) {
	inBakedProject(t)
	mustRun(t, "unpack vfx -o out", "unpack vfx -o out")
	whole := filesIn(t, "out")
	editFile(t, "out/fx/a_3.png", func([]byte) []byte { return fixture.PNG(fixture.Noise(64, 64, 1)) })
	spares(t, "unpack vfx -o out", "a_3.png differs from the sprite of that name, and would be lost; choose another folder (-o), or give --force")
	mustRun(t, "unpack vfx --force -o out")
	assert.Equal(t, whole, filesIn(t, "out"))
}

func TestCompactReplacesAndRemovesOnlyItsOwn(t *testing.T) {
	inBakedProject(t)
	mustRun(t, "compact vfx -o out")
	editFile(t, "out/fx.manifest.json", func(data []byte) []byte { return bytes.Replace(data, []byte("{"), []byte(`{"mine": 1,`), 1) })
	spares(t, "compact vfx -o out", "has been edited since compact wrote it")

	pages, _ := filepath.Glob("out/fx/*.png")
	require.NoError(t, os.Rename(pages[0], "out/fx/1.20240131.png"))
	editFile(t, "out/fx.manifest.json", func(data []byte) []byte {
		return bytes.ReplaceAll(data, []byte(filepath.Base(pages[0])), []byte("1.20240131.png"))
	})
	spares(t, "compact vfx -o out", "was not written by compact")
	mustRun(t, "compact vfx --force -o out", "compact vfx --max-size 64 -o out")
	assert.FileExists(t, "out/fx/1.20240131.png")
}

func TestCompactRemovesAGoneCategoryOnlyIfItCameFromThisSource(t *testing.T) {
	inBakedProject(t)
	mustRun(t, "bake art/a --category theirs --id a -o elsewhere", "compact elsewhere -o out", "compact vfx -o out")
	require.NoError(t, os.Remove("vfx/other.manifest.json"))
	assert.Empty(t, execute(t.Context(), "compact", "vfx/fx.manifest.json", "-o", "out").stderr, "one manifest says nothing of the rest")
	assert.Contains(t, execute(t.Context(), "compact", "vfx", "-o", "out").stderr, "removed out/other.manifest.json and its pages")
	assert.NoDirExists(t, "out/other")
	assert.NoFileExists(t, "out/other.manifest.json")
	succeed(t, "info", "out/theirs.manifest.json")
}

func TestCompactSaysWhatIsStaleAndPublishesNoPath(t *testing.T) {
	inBakedProject(t)
	exportBall(t, "art/a", 3)
	got := execute(t.Context(), "compact", "vfx", "-o", "out")
	assert.Equal(t, "fx/a is shipped out of date: ../art/a has changed since it was baked; rebuild it with bake --all first\n", got.stderr)
	for name, data := range filesIn(t, "out") {
		assert.NotRegexp(t, "bakedFrom|art/|vfx/", string(data), name)
	}
}
