package workbench

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// enlarge paints the art of fx/a at twice the size, and with a fifth frame.
func (b *bench) enlarge() {
	large := fixture.Box(128, 128, image.Rect(40, 40, 88, 88), color.NRGBA{255, 160, 40, 200})
	paint(b.t, filepath.Join(b.dir, "../a"), large, large, large, large, large)
}

func TestUnsavedPlacesStayOnTheArtThroughABake(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetPivot(atlasformat.Point{X: 5, Y: 6})
		b.press("h")
		b.AddAnchor(atlasformat.Point{X: 40, Y: 8})
		b.SetPivot(atlasformat.Point{X: 10, Y: 20})
		tip, _ := b.Selected().Clip.Anchor("anchor")
		b.enlarge()
		b.press("F5")
		b.await("the reload", func() bool { return b.Selected().Clip.Width == 128 })
		assert.Equal(t, atlasformat.Point{X: 20, Y: 40}, b.Selected().Clip.Pivot)
		now, _ := b.Selected().Clip.Anchor("anchor")
		assert.Equal(t, atlasformat.Point{X: 2 * tip.X, Y: 2 * tip.Y}, now)
		b.press("Ctrl+Z")
		assert.Equal(t, atlasformat.Point{X: 10, Y: 12}, b.Selected().Clip.Pivot)
	})
}

func TestSaveThatWaitedForABakeFitsItsTile(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetPivot(atlasformat.Point{X: 10, Y: 20})
		b.enlarge()
		b.press("F5", "Ctrl+S")
		b.await("the save", func() bool { return b.Files().Dirty() == nil })
		assert.Equal(t, atlasformat.Point{X: 20, Y: 40}, b.layers()[0].Pivot)
	})
}

func TestUnsavedHoldsDoNotGoUnsaid(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("h")
		d := b.Documents[0]
		longer := applyEdits(d.base, nil)
		longer.Layers[0].FrameCount++
		d.carryEdits(longer)
		assert.Contains(t, b.Notice.Text, "a has 5 frames now, so the holds")
	})
}

func TestUndoFollowsARenameAndNotTheOldId(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		rename := func(id string) {
			b.press("F2")
			b.Dialog.Name.ID = id
			b.Accept()
			b.awaitSelected("fx/" + id)
			b.rest()
		}
		b.SetRate("12")
		b.press("Ctrl+S")
		rename("c")
		b.press("Down")
		rename("a")
		for _, name := range []string{"fx/b", "fx/a"} {
			b.press("Ctrl+Z")
			b.succeed()
			b.await(name, func() bool { return b.list.awaited == "" })
			assert.Equal(t, name, b.Selected().Name())
		}
		b.press("Ctrl+Z")
		assert.InDelta(t, 30, b.Selected().Clip.FPS, 0)

		b.press("Delete")
		b.Accept()
		b.succeed()
		assert.False(t, b.Can(ActionByID("redo")), "the steps go with the clip")
	})
}
