package views

import (
	"errors"
	"image"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestGridFieldsCutABareImage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"sheet.png": {Data: fixture.PNG(fixture.Noise(64, 32, 1))}})
		s.w.Open(filepath.Join(dir, "sheet.png"))
		s.await(func() bool { return s.w.Selected().ID == "sheet" })
		s.send()
		s.press("Esc", "g")                                           // as in a browser, which has no Bake panel
		for _, text := range []string{"3x2", "5", "10x8", "2", "1"} { // Grid, Frames, Cell, Spacing, Margin
			s.send()
			s.send(input.Event{Kind: input.Text, Name: text})
			s.press("Tab")
		}
		s.send()
		frames := s.w.Selected().Clip.Frames
		assert.Len(t, frames, 5)
		assert.Equal(t, image.Rect(13, 1, 23, 9), frames[1].Stored())
		s.press("Enter")
		s.click("menu columns", input.Left)
		assert.Equal(t, image.Rect(1, 11, 11, 19), s.w.Selected().Clip.Frames[1].Stored(), "by columns")
	})
}

func TestTypingStaysWithItsFieldAndItsClip(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		write := func(text string) { s.send(input.Event{Kind: input.Text, Name: text}) }
		s.press("N")
		s.send()
		write("TIPS")
		s.press("Shift+Backspace", "Shift+Left", "Ctrl+Backspace", "Enter")
		assert.Equal(t, []string{"TP"}, s.w.Anchors().Names())
		assert.Equal(t, workbench.NoDialog, s.w.Dialog.Kind)

		s.press("e")
		s.send()
		write("99")
		s.press("Ctrl+Z")
		write("12")
		s.press("Down", "Enter")
		first, second := s.w.Items()[0], s.w.Items()[1]
		assert.InDelta(t, 12, first.Clip.FPS, 0)
		assert.Contains(t, first.Layer.Anchors, "TP", "Ctrl+Z took back only the typing")
		assert.False(t, second.Edited())
	})
}

func TestComplaintLeavesTheAnswersOfASmallWindowInView(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 640, 420, 1)
		s.press("F2")
		s.w.Notice.Complain(errors.New(strings.Repeat("that will not do ", 8)))
		s.send()
		notice := s.Controls()["notice"]
		assert.Positive(t, notice.Dy())
		assert.GreaterOrEqual(t, notice.Min.Y, s.Controls()["answer Enter"].Max.Y)
	})
}

func TestAShortcutDoesNotHideThatAValueWasRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		s.press("B", "e")
		s.send(input.Event{Kind: input.Text, Name: "fast"})
		s.press("Ctrl+S")
		assert.Contains(t, s.w.Notice.Text, `"fast" is no rate`)
	})
}

func TestAnUprightPhoneStepsAndHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 360, 740, 1)
		s.click("do forward", input.Left)
		s.click("do hold", input.Left)
		assert.Equal(t, []float64{100, 200}, s.w.Selected().Layer.Durations)
	})
}
