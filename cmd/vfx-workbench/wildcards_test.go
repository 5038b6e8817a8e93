package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestWildcardsThatTheShellLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{}
	for i, name := range strings.Fields("a[1]/f1.png a[1]/f2.png a[1]/F3.PNG a[1]/.f4.png b/f1.png b/f?.png") {
		files[name] = &fstest.MapFile{Data: fixture.PNG(fixture.Noise(4, 4, uint64(i)))}
	}
	fixture.Write(t, ".", files)
	for arg, want := range map[string]string{
		"a[1]/*.png": "a[1]/f1.png a[1]/f2.png", "*/f1.png": "a[1]/f1.png b/f1.png", "a[?]/": "a[1]",
		"b/f?.png": "b/f?.png", "http://host/a.png?b=*": "http://host/a.png?b=*", "gone.png": "gone.png", "*.tga": "",
	} {
		assert.Equal(t, want, strings.Join(expand(arg, false), " "), arg)
	}
	assert.Len(t, expand("a[1]/*.png", true), 3)

	assert.Contains(t, succeed(t, "pack", "a[1]/*.png", "-o", "out"), "2 sprites")
	assert.Zero(t, execute(t.Context(), "bake", "a[1]/*.png", "--category", "fx", "--id", "a", "-o", "g").status)
	assert.Contains(t, succeed(t, "info", "g/*.json"), "fx")
	assert.Contains(t, refuse(t, 1, "pack", "*.tga", "-o", "out"), "no name matches")
	assert.Contains(t, refuse(t, 2, "info", "b/*.png"), "at most 1 arg")
}
