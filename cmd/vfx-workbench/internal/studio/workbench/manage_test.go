package workbench

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
)

func TestClipIsRenamedDuplicatedMovedAndRemoved(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("F2")
		b.Dialog.Name.ID = "b"
		b.Accept()
		b.rest()
		assert.Contains(t, b.Notice.Text, `has a layer "b" already`)
		require.Equal(t, AskRename, b.Dialog.Kind, "to be corrected")
		b.Dialog.Name.ID = " c "
		b.Accept()
		b.awaitSelected("fx/c")

		b.press("Ctrl+D")
		assert.Equal(t, "The memory of fx goes from 128.0 KiB to 192.0 KiB.", b.MemoryOfAnswer())
		b.Accept()
		b.awaitSelected("fx/c_2")
		b.press("M")
		b.Dialog.Name.Category = "other"
		b.Accept()
		b.awaitSelected("other/c_2")
		b.await("both categories", func() bool { return len(b.Items()) == 3 })
		assert.Equal(t, []string{"c", "b", "c_2"}, b.ids())

		b.press("Delete")
		require.Equal(t, []any{AskRemove, b.Selected(), bake.Name{Category: "other", ID: "c_2"}}, []any{b.Dialog.Kind, b.Dialog.Item, b.Dialog.Name})
		b.Accept()
		b.await("the removal", func() bool { return len(b.Items()) == 2 })
		assert.Equal(t, "b", b.Selected().ID)
		assert.FileExists(t, filepath.Join(b.dir, "../a/f0.png"))
	})
}

func TestEditsAreAskedAboutOrOutliveAChange(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetRate("12")
		b.press("F2")
		require.Equal(t, AskUnsaved, b.Dialog.Kind)
		b.Cancel()

		release := holdLock(t, b.dir)
		b.press("Down", "F2")
		b.Dialog.Name.ID = "c"
		b.Accept()
		b.press("Ctrl+S")
		assert.NotEmpty(t, b.Files().Dirty(), "the save waits its turn")
		release()
		b.await("the save", func() bool { return b.Files().Dirty() == nil || b.Dialog.Kind != NoDialog })
		assert.Equal(t, NoDialog, b.Dialog.Kind, "the window's own change is no conflict")
		layers := b.layers()
		assert.Equal(t, []any{12.0, "c"}, []any{layers[0].FPS, layers[1].ComponentID})
	})
}

func TestOnlyAGridOnDiskIsManaged(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, "")
		for _, id := range []string{"rename", "duplicate", "move", "remove", "bake", "bake-stale"} {
			assert.False(t, b.Can(ActionByID(id)), id)
		}
	})
}
