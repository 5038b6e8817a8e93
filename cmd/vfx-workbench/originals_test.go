package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestNoCommandReplacesBakedArt(t *testing.T) {
	t.Chdir(t.TempDir())
	spot := func(red byte) *fstest.MapFile {
		return &fstest.MapFile{Data: fixture.PNG(fixture.Box(8, 8, image.Rect(2, 2, 6, 6), color.NRGBA{R: red, A: 255}))}
	}
	fixture.Write(t, ".", fstest.MapFS{"art/f1.png": spot(1), "art/f2.png": spot(2), "sprites/f1.png": spot(3)})
	do := func(line string) {
		t.Helper()
		got := execute(t.Context(), strings.Fields(line)...)
		require.Zero(t, got.status, got.stderr)
	}
	spared := func(file, line, want string) {
		t.Helper()
		before, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Contains(t, refuse(t, 1, strings.Fields(line)...), want)
		after, _ := os.ReadFile(file)
		assert.Equal(t, before, after, line)
	}
	do("bake art --category fx --id a -o g")
	do("bake sprites --category other --id f1 -o g")
	spared("art/f1.png", "render g --clip a -o art/f1.png", "fx/a was baked from")
	spared("art/f2.png", "render g/other.manifest.json -o sprites/../art/f2.png", "fx/a was baked from")
	spared("art/f1.png", "unpack g/other.manifest.json -o art", "f1.png")
	assert.Contains(t, refuse(t, 1, strings.Fields("render g --clip a -o art/f9.png")...), "would become a frame of fx/a")
	assert.NoFileExists(t, "art/f9.png")
	require.NoError(t, os.Link("art/f1.png", "link.png"))
	spared("art/f1.png", "render g --clip a -o link.png", "fx/a was baked from")

	do("pack art -o g/packed")
	do("bake g/packed/atlas.png --grid 1x1 --category fx --id sheet -o g")
	spared("g/packed/atlas.png", "pack sprites -o g/packed", "fx/sheet was baked from")

	// A page that has become a source is not tidied away.
	do("compact g/other.manifest.json -o ship")
	pages, _ := filepath.Glob("ship/other/*.png")
	do("bake " + pages[0] + " --grid 1x1 --category fx --id page -o g")
	fixture.Write(t, ".", fstest.MapFS{"sprites/f1.png": spot(200)})
	do("bake sprites --category other --id f1 -o g")
	do("compact g/other.manifest.json -o ship")
	assert.FileExists(t, pages[0])
}
