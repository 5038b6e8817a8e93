package views

import (
	"image"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

func TestContextMenuActsOnTheClipUnderThePointer(t *testing.T) {
	corpus.Long(t)
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		s.click("card fx/shield", input.Right)
		assert.NotContains(t, s.Controls(), "menu Bake", "it has no recorded art")
		s.click("menu Rename", input.Left)
		s.send(input.Event{Kind: input.Text, Name: "ward"})
		s.press("Enter")
		s.await(func() bool { return s.w.Selected().ID == "ward" })

		s.click("timeline", input.Right)
		s.press("Esc", "Up")
		s.click("timeline", input.Right)
		s.click("menu Hold this frame longer", input.Left)
		assert.Equal(t, []float64{100, 200}, s.w.Selected().Layer.Durations)
	})
}

func TestAnchorIsAddedNamedAndDraggedOnTheStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		s.press("2", "0")
		s.click("stage", input.Right)
		s.click("menu Add an anchor here", input.Left)
		s.send()
		s.send(input.Event{Kind: input.Text, Name: "tip"})
		s.press("Enter")
		s.drag("anchor-grip tip", image.Pt(10, -20))
		at, _ := s.w.Selected().Clip.Anchor("tip")
		assert.Equal(t, atlasformat.Point{X: 42, Y: 12}, at)
		assert.Equal(t, atlasformat.Point{X: 32, Y: 32}, s.w.Selected().Clip.Pivot, "the pivot beneath it stays")
		s.click("anchor-delete tip", input.Left)
		assert.Empty(t, s.w.Anchors().Names())
	})
}

func TestSmallWindowReachesThePanelsThroughItsMenu(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 640, 480, 1)
		s.click("more", input.Left)
		s.click("menu Ship", input.Left)
		assert.Equal(t, workbench.ShipTask, s.w.Task)
		s.click("close-panel", input.Left)
		assert.Equal(t, workbench.NoTask, s.w.Task)
	})
}
