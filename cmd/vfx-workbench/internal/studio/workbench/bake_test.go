package workbench

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func blob(frame int) *image.NRGBA {
	return fixture.Box(64, 64, image.Rect(20-frame, 20-frame, 44+frame, 44+frame), color.NRGBA{255, 160, 40, 200})
}

func (b *bench) addToAtlas(root string) *loader.Atlas {
	b.t.Helper()
	b.Dialog.Path = root
	b.Accept()
	b.await("the bake", func() bool { return b.Baking == nil })
	require.False(b.t, b.Notice.Bad, b.Notice.Text)
	atlas, err := loader.Load(b.t.Context(), loader.FS(os.DirFS(root)), "impact")
	require.NoError(b.t, err)
	return atlas
}

func TestFolderOfFramesPlaysReloadsAndIsAdded(t *testing.T) {
	b, root := &bench{t: t, dir: t.TempDir()}, t.TempDir()
	for i := range 3 {
		b.put(fmt.Sprintf("f%d.png", i), string(fixture.PNG(blob(i))))
	}
	b = openAt(t, b.dir)
	b.put("f3.png", string(fixture.PNG(blob(3))))
	b.await("the new frame", func() bool { return len(b.Selected().Clip.Frames) == 4 })

	b.SetRate("12")
	b.SetPivot(atlasformat.Point{X: 10, Y: 20})
	b.press("Ctrl+K")
	b.Dialog.Bake.ID = "blob"
	clip := b.addToAtlas(root).Clips[0]
	assert.Equal(t, []any{"blob", 4, 12.0, atlasformat.Point{X: 10, Y: 20}, atlasformat.OneShot}, []any{clip.ID, len(clip.Frames), clip.FPS, clip.Pivot, clip.LoopMode})
	assert.False(t, b.Dirty(), "edits that went into an atlas are not lost by closing")

	b.press("Ctrl+K")
	b.Dialog.Bake.ID, b.Dialog.Bake.Tile = "blob", "32"
	b.Accept()
	require.Equal(t, AskBake, b.Dialog.Kind, "replacing a layer asks first")
	assert.Equal(t, 32, b.addToAtlas(root).Clips[0].Width)
}

func TestBareSheetsGridIsFoundAndBaked(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 4*64, 2*64))
	for i := range 7 {
		draw.Draw(sheet, image.Rect(0, 0, 64, 64).Add(image.Pt(i%4*64, i/4*64)), blob(i), image.Point{}, draw.Src)
	}
	b := &bench{t: t, dir: t.TempDir()}
	b.put("puff.png", string(fixture.PNG(sheet)))
	b = openAt(t, filepath.Join(b.dir, "puff.png"))
	assert.Len(t, b.Selected().Clip.Frames, 7)
	b.press("Ctrl+K")
	assert.Len(t, b.addToAtlas(t.TempDir()).Clips[0].Frames, 7)
}

func TestSpacedSheetIsFoundAndBakedAsShown(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 4*66-2, 2*66-2))
	for i := range 8 {
		draw.Draw(sheet, image.Rect(0, 0, 64, 64).Add(image.Pt(i%4*66, i/4*66)), blob(i), image.Point{}, draw.Src)
	}
	b := &bench{t: t, dir: t.TempDir()}
	b.put("puff.png", string(fixture.PNG(sheet)))
	b = openAt(t, filepath.Join(b.dir, "puff.png"))
	assert.Equal(t, 66, b.Selected().Clip.Frames[1].X)
	b.press("Ctrl+K")
	assert.Equal(t, 64, b.addToAtlas(t.TempDir()).Clips[0].Width)

	b.SetGrid(art.Grid{Size: art.Size{W: 66, H: 66}})
	b.settle()
	require.Len(t, b.Selected().Clip.Frames, 3)
	b.press("Ctrl+K")
	assert.Len(t, b.addToAtlas(t.TempDir()).Clips[0].Frames, 3)
}
