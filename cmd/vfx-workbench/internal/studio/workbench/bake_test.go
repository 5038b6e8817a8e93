package workbench

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// try sets options, and returns the clip that is then previewed.
func (b *bench) try(texts setting.Edits) *atlasformat.Clip {
	b.t.Helper()
	form := b.BakeForm()
	for option, text := range texts {
		require.NoError(b.t, form.Set(option, text))
	}
	b.rest()
	require.NoError(b.t, form.Preview.Err)
	return b.Staged().Clip
}

// bakeAsPreviewed accepts the panel, and holds the atlas's clip to the preview.
func (b *bench) bakeAsPreviewed(name string) {
	b.t.Helper()
	b.rest()
	preview := b.Staged()
	want, pixels := *preview.Clip, preview.Document.Atlas.Layers[0].Pixels
	want.Frames = slices.Clone(want.Frames)
	b.press("Ctrl+Enter")
	if b.Dialog.Kind == AskReplace {
		b.Accept()
		b.succeed()
		if b.Dialog.Kind == AskForce { // the clip was made by hand
			b.Accept()
		}
	}
	b.succeed()
	b.await("the baked clip", func() bool {
		item := b.Selected()
		return item.Name() == name && slices.Equal(pixels, frame.LayerOf(item.Document.Atlas, item.Clip.Frames[0]).Pixels)
	})
	got := *b.Selected().Clip
	for i := range want.Frames {
		want.Frames[i].Layer = got.Frames[0].Layer
	}
	assert.Equal(b.t, want, got)
	assert.Equal(b.t, NoTask, b.Task)
}

func openFrames(t *testing.T, n int) *bench {
	var frames []image.Image
	for i := range n {
		frames = append(frames, blob(i))
	}
	return openAt(t, paint(t, filepath.Join(t.TempDir(), "blob"), frames...))
}

// openSheet opens cells that lie that many pixels apart, four abreast.
func openSheet(t *testing.T, cells, pitch int, behind color.Color) *bench {
	sheet := image.NewNRGBA(image.Rect(0, 0, 3*pitch+64, pitch+64))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(behind), image.Point{}, draw.Src)
	for i := range cells {
		draw.Draw(sheet, image.Rect(0, 0, 64, 64).Add(image.Pt(i%4*pitch, i/4*pitch)), blob(i), image.Point{}, draw.Over)
	}
	return openAt(t, filepath.Join(paint(t, t.TempDir(), sheet), "f0.png"))
}

func TestFramesPlayAsTheyWillBeBakedAndAreAdded(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 8)
		form := b.BakeForm()
		require.NotNil(t, form, "the panel opens with the art")
		assert.Equal(t, atlasformat.OneShot, b.try(nil).LoopMode)
		b.put("f8.png", string(fixture.PNG(blob(8))))
		b.await("the new frame", func() bool { return len(b.Staged().Clip.Frames) == 9 })

		b.SetRate("20")
		clip := b.try(setting.Edits{setting.Range: "0-6", setting.Resample: "4", setting.Tile: "32", setting.Exposure: "-1"})
		assert.Equal(t, []any{4, 32, 10.0}, []any{len(clip.Frames), clip.Width, clip.FPS})
		b.SetPivot(atlasformat.Point{X: 5, Y: 10})
		assert.Equal(t, atlasformat.Point{X: 5, Y: 10}, b.Staged().Clip.Pivot, "at once")
		assert.Equal(t, atlasformat.Point{X: 10, Y: 20}, b.try(setting.Edits{setting.Tile: ""}).Pivot, "it stays on its spot of the art")
		b.press("Ctrl+Z")
		assert.Equal(t, 32, b.try(nil).Width)
		assert.NoDirExists(t, form.Root, "nothing is written yet")

		b.bakeAsPreviewed("impact/blob")
		assert.Equal(t, form.Root, b.Location)
	})
}

func TestOpaqueSheetPreviewsAsTheAdditiveOneshotThatItBecomes(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openSheet(t, 7, 64, color.Black)
		clip := b.try(nil)
		assert.Equal(t, []any{7, atlasformat.BlendAdditive, atlasformat.OneShot}, []any{len(clip.Frames), clip.Blend, clip.LoopMode})
		assert.Equal(t, "4x2", b.BakeForm().Value(setting.Grid))
		assert.Equal(t, atlasformat.BlendAlpha, b.try(setting.Edits{setting.BlackToAlpha: setting.On}).Blend)
		b.bakeAsPreviewed("impact/f0")
	})
}

func TestSheetViewShowsTheCutOfThePanel(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openSheet(t, 8, 66, color.Transparent)
		assert.Equal(t, 64, b.try(nil).Width)
		b.press("3")
		assert.Equal(t, 66, b.try(setting.Edits{setting.Cell: "66", setting.Spacing: "", setting.Grid: "3x1"}).Width)
		assert.True(t, b.Staged().Is(b.Selected()), "it is the source that is shown")
		assert.Len(t, b.Staged().Clip.Frames, 3)
	})
}

func TestWhatWasSetWithThePanelClosedGoesIntoTheBake(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openSheet(t, 8, 64, color.Transparent)
		b.rest()
		b.press("Esc", "B")
		require.NoError(t, b.Cutter().Set(setting.Grid, "2x1"))
		b.SetRate("12")
		b.press("Ctrl+S")
		clip := b.try(nil)
		assert.Equal(t, []any{2, 12.0, atlasformat.BlendAdditive}, []any{len(clip.Frames), clip.FPS, clip.Blend})
		assert.Empty(t, b.Files().Dirty())
	})
}

func TestMemoryIsKnownAndReplacingIsAskedBeforeAnythingIsWritten(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 4)
		form := b.BakeForm()
		form.Root = fixture.Write(t, t.TempDir(), fixture.Atlas("impact", fixture.Layer{ID: "a"}, fixture.Layer{ID: "b"}))
		b.rest()
		assert.Equal(t, []int64{2 * 8 * 4 * 4, 3 * 128 * 128 * 4}, []int64{form.Preview.Value.Result.MemoryBefore, form.Preview.Value.Result.MemoryAfter})

		form.ID = "b"
		b.rest()
		assert.True(t, form.Preview.Value.Replaces)
		b.press("Ctrl+Enter")
		require.Equal(t, AskReplace, b.Dialog.Kind)
		b.Cancel()
		assert.Empty(t, b.Jobs.Running())
		b.bakeAsPreviewed("impact/b")
	})
}

func TestBakedClipIsBakedAgainWithOtherSteps(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Down", "Ctrl+K")
		assert.Len(t, b.try(setting.Edits{setting.Range: "1-2", setting.Crop: setting.On}).Frames, 2)
		assert.Len(t, b.Selected().Clip.Frames, 4)
		b.bakeAsPreviewed("fx/b")

		b.press("Ctrl+K")
		assert.Equal(t, "1-2", b.BakeForm().Value(setting.Range), "it is recorded")
		assert.Len(t, b.try(setting.Edits{setting.Range: ""}).Frames, 4)
		b.press("Up")
		b.rest()
		assert.Equal(t, "a", b.Staged().ID, "the panel follows the selection")
	})
}

func TestWhatCannotBeBakedIsSaidInThePanelsWords(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 4)
		form := b.BakeForm()
		for option, text := range map[setting.Name]string{
			setting.Range: "7-2", setting.Tile: "big", setting.MakeLoop: "-1", setting.Grid: "x", setting.Exposure: "99", setting.Pivot: "1", setting.FPS: "0",
		} {
			assert.Error(t, form.Set(option, text), text)
		}
		require.NoError(t, form.Set(setting.Range, "2-9"))
		b.rest()
		assert.Contains(t, Words.Error(form.Preview.Err), "Range 2-9 goes past")
		assert.True(t, b.Staged().Is(b.Selected()), "no preview stays")
		form.Category = "a/b"
		b.press("Ctrl+Enter")
		assert.Contains(t, b.Notice.Text, "no slashes")
	})
}

func TestArtTooLargeToPlayOpensToBeShrunk(t *testing.T) {
	simulate(t, func(t *testing.T) {
		wide, tall := fixture.Noise(9000, 2, 1), fixture.Noise(2, 9000, 1)
		b := openAt(t, paint(t, t.TempDir(), wide, tall, wide, tall))
		require.Empty(t, b.Items())
		assert.Equal(t, 16, b.try(setting.Edits{setting.Tile: "16", setting.Frames: "1"}).Width)
	})
}

func TestCancelledBakeWritesNothing(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 4)
		b.rest()
		root := b.BakeForm().Root
		release := holdLock(t, root)
		b.press("Ctrl+Enter")
		assert.Equal(t, "Baking blob", b.Jobs.Latest().Title)
		b.press("Ctrl+.")
		b.succeed()
		assert.Contains(t, b.Notice.Text, "Cancelled")
		files, err := os.ReadDir(root)
		require.NoError(t, err)
		assert.Empty(t, files)
		release()
		b.bakeAsPreviewed("impact/blob")
	})
}

func TestArtTakesNoEditThatABakeWouldDrop(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 4)
		b.rest()
		b.press("Esc", "h", "N")
		assert.Empty(t, b.Files().Dirty())
		b.SetRate("12")
		b.press("R")
		assert.Empty(t, b.Files().Dirty(), "what it does take can be reverted")
	})
}

func TestPanelBringsUpAViewThatPlaysItsPreview(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("4", "Ctrl+K")
		assert.Equal(t, Large, b.View)
	})
}

func TestPanelShowsTheRateThatHoldsAreCountedIn(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetRate("20")
		b.press("h", "Ctrl+S", "Ctrl+K")
		assert.Equal(t, "20", b.BakeForm().Value(setting.FPS))
		b.rest()
		assert.Equal(t, "20", b.BakeForm().Value(setting.FPS), "in the preview too")
	})
}
