package workbench

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestVectorsOutliveWhatTheWindowDoesToAClip(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		holds := func(item Item, after string) {
			t.Helper()
			require.NoError(t, item.Document.Err, after)
			shown := item.Document.Shown
			clip, _ := shown.Clip(item.ID)
			require.NotNil(t, clip.Motion, after)
			assert.False(t, shown.MotionBounds(clip, 1).Empty(), after)
		}
		b.press("Down", "Ctrl+K")
		b.try(setting.Edits{setting.Motion: setting.On})
		holds(b.Staged(), "the preview")
		assert.Equal(t, Vectors, b.Blending())
		b.press("Ctrl+Enter")
		b.await("the bake", func() bool { return b.Task == NoTask && hasVectors(b.Selected().Clip) })
		b.settle()
		holds(b.Selected(), "the bake")

		b.SetRate("12")
		b.SetPivot(atlasformat.Point{X: 3, Y: 4})
		b.press("h", "N", "D", "A")
		b.settle()
		holds(b.Selected(), "edits")
		b.press("Ctrl+Z", "Ctrl+S")
		b.succeed()
		assert.True(t, b.layers()[1].HasMotion())

		before := b.Selected().Document.previous["b"]
		b.repaint("b", blob(9))
		b.press("F5", "5")
		b.await("the previous bake", func() bool { return b.Selected().Document.previous["b"] != before })
		b.succeed()
		holds(b.Selected(), "baking again")
		holds(b.Compare.Side, "becoming the previous bake")

		b.press("Ctrl+D")
		b.Accept()
		b.awaitSelected("fx/b_2")
		holds(b.Selected(), "duplicating")

		b.press("Ctrl+Shift+E")
		b.succeed()
		require.Equal(t, Shipped, b.Compare.Reference().Against)
		holds(b.Compare.Side, "shipping")

		b.press("Ctrl+K")
		assert.Equal(t, setting.On, b.BakeForm().Value(setting.Motion))
		assert.Nil(t, b.try(setting.Edits{setting.Motion: ""}).Motion)
	})
}
