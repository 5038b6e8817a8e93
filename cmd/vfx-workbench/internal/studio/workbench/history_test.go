package workbench

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestUndoReachesOnlyWhatShows(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetRate("12")
		b.press("Down", "Ctrl+K")
		form := b.BakeForm()
		b.try(setting.Edits{setting.Tile: "32"})
		b.press("Esc", "Ctrl+Z")
		assert.Equal(t, []any{"a", false, "32"}, []any{b.Selected().ID, b.Files().Dirty() != nil, form.Value(setting.Tile)})
		assert.False(t, b.Can(ActionByID("undo")), "the panel's step is out of sight")

		b.press("Down", "Ctrl+K", "Ctrl+Z")
		assert.Equal(t, 64, b.try(nil).Width)
		assert.Equal(t, 16, b.try(setting.Edits{setting.Tile: "16"}).Width)
		assert.False(t, b.Can(ActionByID("redo")), "a new step replaces those that were undone")
		b.press("Esc", "Ctrl+Y")
		assert.Equal(t, []any{"a", 12.0}, []any{b.Selected().ID, b.Selected().Clip.FPS}, "but not the clips' own")
	})
}
