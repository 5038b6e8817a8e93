package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestABakeAndARemovalAreUndone(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		files := func() []string { return []string{b.read(manifest), b.read("fx/a.png")} }
		before := files()
		b.press("Ctrl+K")
		require.NoError(t, b.BakeForm().Set(setting.Tile, "32"))
		assert.True(t, b.Tuned(b.Selected()))
		b.RequestQuit()
		assert.Equal(t, []any{AskTuned, false}, []any{b.Dialog.Kind, b.Quit})
		b.Cancel()
		b.press("Ctrl+Enter")
		b.succeed()
		assert.False(t, b.Tuned(b.Selected()))
		baked := files()
		require.NotEqual(t, before, baked)

		b.press("Delete")
		b.Accept()
		b.succeed()
		for _, step := range []struct {
			key  string
			want []string
		}{{"Ctrl+Z", baked}, {"Ctrl+Z", before}, {"Ctrl+Y", baked}} {
			b.press(step.key)
			b.succeed()
			assert.Equal(t, step.want, files())
		}

		retouched := string(fixture.PNG(fixture.Noise(64, 64, 1)))
		b.put("fx/a.png", retouched)
		b.press("Ctrl+Z")
		b.rest()
		assert.Contains(t, b.Notice.Text, "cannot be taken back")
		assert.Equal(t, []string{baked[0], retouched}, files())
	})
}

func TestAMovedSourceIsAskedFor(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		was, is := filepath.Join(filepath.Dir(b.dir), "a"), filepath.Join(filepath.Dir(b.dir), "moved")
		require.NoError(t, os.Rename(was, is))
		b.await("it to be missed", func() bool { return b.Selected().SourceMissing() })
		b.press("Ctrl+K")
		require.Equal(t, []any{AskSource, was}, []any{b.Dialog.Kind, b.Dialog.Path})
		b.Drop([]string{is})
		b.succeed()
		b.await("the new place", func() bool { return slices.Equal(b.Selected().Sources(), []string{is}) })
	})
}

func TestSeveralFoldersAreAddedWithOnePanel(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b, art := openBaked(t), t.TempDir()
		b.Drop([]string{paint(t, filepath.Join(art, "c"), blob(0), blob(1)), paint(t, filepath.Join(art, "d"), blob(2), blob(3))})
		b.await("the panel", func() bool { return b.BakeForm() != nil })
		assert.Equal(t, []string{"a", "b"}, b.ids(), "the atlas stays")
		b.BakeForm().Category = "fx"
		require.NoError(t, b.BakeForm().Set(setting.FPS, "7"))
		b.press("Ctrl+Enter")
		b.succeed()
		require.Len(t, b.layers(), 4)
		assert.Equal(t, []any{"c", 7.0, "d", 7.0}, []any{b.layers()[2].ComponentID, b.layers()[2].FPS, b.layers()[3].ComponentID, b.layers()[3].FPS})
		b.press("Ctrl+Z")
		b.succeed()
		assert.Len(t, b.layers(), 2, "one undo takes back both")
	})
}

func TestAnEmptyCategoryIsDeleted(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		for left := 1; left >= 0; left-- {
			assert.False(t, b.Documents[0].Deletable())
			b.press("Delete")
			b.Accept()
			b.await("the removal", func() bool { return len(b.Items()) == left })
		}
		require.True(t, b.Documents[0].Deletable())
		b.DeleteCategory(b.Documents[0])
		b.succeed()
		assert.NoFileExists(t, filepath.Join(b.dir, manifest))
		assert.Empty(t, b.Documents)
	})
}

func TestTheLastAtlasIsOpenedAgain(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.Show("", nil)
		b.Resume()
		b.awaitSelected("fx/boom")
		b.Prefs.Recent = nil
		b.Resume()
		b.awaitSelected("body/fireball")
	})
}

func TestUndoingARemovalBringsBackUnsavedEdits(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetRate("12")
		b.press("Delete")
		b.Accept()
		for _, next := range []string{"Ctrl+Y", "Ctrl+S"} {
			b.succeed()
			b.await("the removal", func() bool { return len(b.Items()) == 1 })
			assert.Empty(t, b.Files().Dirty())
			b.press("Ctrl+Z")
			b.succeed()
			b.await("the clip", func() bool { return len(b.Items()) == 2 })
			assert.InDelta(t, 12, b.Items()[0].Clip.FPS, 0)
			b.press(next)
		}
		assert.Equal(t, NoDialog, b.Dialog.Kind, "it is no conflict")
		assert.InDelta(t, 12, b.layers()[0].FPS, 0)
	})
}
