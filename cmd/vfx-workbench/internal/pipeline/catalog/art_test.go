package catalog

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

func openArt(t *testing.T, location string) (Entry, *loader.Atlas) {
	entries, err := Find(t.Context(), location)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	sources, ok := entries[0].Art()
	assert.True(t, ok)
	assert.Equal(t, []string{location}, sources)
	atlas, err := entries[0].Load(t.Context())
	require.NoError(t, err)
	return entries[0], atlas
}

func framePixels(atlas *loader.Atlas, i int) []byte {
	page, frame := texel.Image{Pix: atlas.Layers[0].Pixels}, atlas.Clips[0].Frames[i]
	page.Width, page.Height = atlas.Layers[0].Size()
	m := texel.NewImage(frame.W, frame.H)
	m.Copy(image.Rect(0, 0, frame.W, frame.H), page, frame.Stored().Min)
	return m.Pix
}

func TestFolderOfFramesPlaysAndReloads(t *testing.T) {
	small, large, edited := fixture.Noise(2, 2, 1), fixture.Noise(6, 4, 2), fixture.Noise(6, 4, 3)
	dir := fixture.Write(t, filepath.Join(t.TempDir(), "boom"), fstest.MapFS{
		"2.png": {Data: fixture.PNG(small)}, "10.png": {Data: fixture.PNG(large)}, "notes.txt": {},
	})
	entry, atlas := openArt(t, dir)
	assert.False(t, IsBare(atlas))
	assert.Equal(t, "boom/boom", frame.Clips([]*loader.Atlas{atlas})[0].Name())
	assert.Equal(t, image.Rect(2, 1, 4, 3), atlas.Clips[0].Frames[0].Placed())
	assert.Equal(t, [][]byte{small.Pix, large.Pix}, [][]byte{framePixels(atlas, 0), framePixels(atlas, 1)})
	assert.Equal(t, []string{dir}, entry.Files(atlas))

	updates := entry.Watch(t.Context())
	next := func() loader.Update {
		select {
		case update := <-updates:
			return update
		case <-time.After(20 * time.Second):
			require.FailNow(t, "no update came")
			return loader.Update{}
		}
	}
	save := func(name string, data []byte) { // in one step, so that each is one update
		require.NoError(t, os.WriteFile(filepath.Join(dir, ".new"), data, 0o666))
		require.NoError(t, os.Rename(filepath.Join(dir, ".new"), filepath.Join(dir, name)))
	}
	require.NoError(t, next().Err)
	save("10.png", fixture.PNG(edited)[:60])
	assert.ErrorContains(t, next().Err, "10.png")
	save("10.png", fixture.PNG(edited))
	assert.Equal(t, edited.Pix, framePixels(next().Atlas, 1))
	save("1.png", fixture.PNG(large))
	assert.Equal(t, large.Pix, framePixels(next().Atlas, 0))
	require.NoError(t, os.Remove(filepath.Join(dir, "2.png")))
	assert.Len(t, next().Atlas.Clips[0].Frames, 2)
}

func TestStillOfAnyKindIsBare(t *testing.T) {
	_, want := openArt(t, filepath.FromSlash("../imagefile/testdata/ramp.png"))
	for _, file := range []string{"ramp.tga", "ramp.webp"} {
		_, atlas := openArt(t, filepath.Join("../imagefile/testdata", file))
		assert.True(t, IsBare(atlas), file)
		assert.Equal(t, want.Layers[0].Pixels, atlas.Layers[0].Pixels, file)
	}
}

func TestAnimatedGIFKeepsItsTiming(t *testing.T) {
	frame := image.NewPaletted(image.Rect(0, 0, 3, 2), color.Palette{color.White})
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{2, 5}}))
	_, atlas := openArt(t, filepath.Join(fixture.Write(t, t.TempDir(), fstest.MapFS{"a.gif": {Data: file.Bytes()}}), "a.gif"))
	assert.False(t, IsBare(atlas))
	assert.Equal(t, []time.Duration{20 * time.Millisecond, 70 * time.Millisecond}, atlas.Clips[0].Ends)
}

// A browser gets art as files, and must see what the window does.
func TestArtIsTheSameAtlasAsItsFiles(t *testing.T) {
	dot := image.NewPaletted(image.Rect(0, 0, 3, 2), color.Palette{color.Black})
	var timed bytes.Buffer
	require.NoError(t, gif.EncodeAll(&timed, &gif.GIF{Image: []*image.Paletted{dot, dot}, Delay: []int{2, 5}}))
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
		"a.gif": {Data: timed.Bytes()}, "boom/1.png": {Data: fixture.PNG(fixture.Noise(2, 2, 1))}, "boom/2.png": {Data: fixture.PNG(fixture.Noise(6, 4, 2))},
	})
	for _, location := range []string{filepath.Join(dir, "a.gif"), filepath.Join(dir, "boom"), filepath.FromSlash("../imagefile/testdata/lossy.webp")} {
		entry, built := openArt(t, location)
		assert.Nil(t, entry.Source.(*artSource).encoded, "loading encodes nothing")
		served, err := loader.LoadFile(t.Context(), entry.Source, entry.Name)
		require.NoError(t, err)
		assert.Equal(t, []any{served.Category, served.File, served.Clips, served.Layers}, []any{built.Category, built.File, built.Clips, built.Layers})
		assert.Equal(t, served.Manifest == nil, built.Manifest == nil)
	}
}

func TestAtlasIsNotArtButItsSheetHasAGrid(t *testing.T) {
	entries, err := Find(t.Context(), "../../../../../data/vfx/atlas")
	require.NoError(t, err)
	_, ok := entries[0].Art()
	assert.False(t, ok)

	_, sheet := openArt(t, filepath.FromSlash("../../../../../data/vfx/atlas/impact/explosion.png"))
	g, ok := GuessGrid(sheet)
	assert.True(t, ok)
	assert.Equal(t, grid.Grid{Cols: 5, Rows: 5, Frames: 24}, g)
	_, still := openArt(t, filepath.FromSlash("../imagefile/testdata/ramp.png"))
	_, ok = GuessGrid(still)
	assert.False(t, ok)
}
