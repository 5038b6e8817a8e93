package packing

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func put(t *testing.T, name string, data []byte) {
	t.Helper()
	fixture.Write(t, ".", fstest.MapFS{name: {Data: data}})
}

// tiles moves to an empty folder, and writes n sprites of 8x8 px in art.
func tiles(t *testing.T, n int) Request {
	t.Chdir(t.TempDir())
	for i := range n {
		put(t, fmt.Sprintf("art/%d.png", i), fixture.PNG(fixture.Noise(8, 8, uint64(i))))
	}
	return Request{Sources: []string{"art"}, Dir: "out", Options: pngpack.Exact()}
}

func mustPack(t *testing.T, req Request) *Report {
	t.Helper()
	report, err := Pack(t.Context(), req)
	require.NoError(t, err)
	return report
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(os.DirFS(dir), name)
		files[name] = string(data)
		return err
	}))
	return files
}

func listing(t *testing.T, dir string) string {
	t.Helper()
	return strings.Join(slices.Sorted(maps.Keys(contents(t, dir))), " ")
}

func TestTheFilesAreTheLibrarys(t *testing.T) {
	req := tiles(t, 3)
	req.Options.MaxWidth, req.Options.MaxHeight = 16, 8
	var sources []pngpack.File
	for name, data := range contents(t, "art") {
		sources = append(sources, pngpack.File{Name: name, Data: []byte(data)})
	}
	out, err := pngpack.Pack(t.Context(), sources, req.Options)
	require.NoError(t, err)
	archive, err := out.ZIP()
	require.NoError(t, err)
	want := map[string]string{}
	for _, file := range append(out.Files(), archive) {
		want[file.Name] = string(file.Data)
	}
	for _, req.ZIP = range []bool{false, true} {
		assert.True(t, mustPack(t, req).Changed)
		assert.False(t, mustPack(t, req).Changed)
	}
	assert.Equal(t, want, contents(t, "out"))
}

func TestAFailedRunNamesItsCauseAndChangesNothing(t *testing.T) {
	req := tiles(t, 3)
	req.Options.MaxWidth, req.Options.MaxHeight, req.Options.MaxFileBytes = 8, 8, 2000
	mustPack(t, req)
	before := contents(t, "out")
	require.NoError(t, os.Remove("art/0.png"))
	whole := fixture.PNG(fixture.Noise(8, 8, 9))
	for name, data := range map[string][]byte{
		"short.png": whole[:99], "moving.png": fixture.Animated(whole), "text.jpg": []byte("no picture"), "void.tga": nil,
		"wide.png": fixture.PNG(fixture.Noise(9, 1, 0)), "heavy.png": append(whole, make([]byte, 2000)...),
	} {
		put(t, "art/sub/"+name, data)
		for _, req.Dir = range []string{"out", "fresh"} {
			_, err := Pack(t.Context(), req)
			assert.ErrorContains(t, err, name[:len(name)-4])
		}
		require.NoError(t, os.RemoveAll("art/sub"))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	req.Dir, req.Progress = "out", func(done, total int) {
		if done == total-1 {
			cancel()
		}
	}
	_, err := Pack(ctx, req)
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, contents(t, "out"))
	assert.NoDirExists(t, "fresh")
}

func TestMetadataInAnotherFormatStaysAndIsNotedWhenOutdated(t *testing.T) {
	req := tiles(t, 2)
	mustPack(t, req)
	req.Options.Format = sheet.XML
	assert.Empty(t, flags.Texts(mustPack(t, req).Notices))
	req.Options.Border = 1
	assert.Regexp(t, "atlas.json describes the earlier pages", flags.Texts(mustPack(t, req).Notices))
	assert.Equal(t, "atlas.json atlas.png atlas.xml", listing(t, "out"))
}
