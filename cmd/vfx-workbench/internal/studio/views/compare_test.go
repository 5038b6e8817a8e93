package views

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestEachWayOfComparingShowsBothInStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showAt(t, gltest.Context(t), greys(t, 50, 100), usual)
		s.press("O")
		s.send(input.Event{Kind: input.Text, Name: greys(t, 50, 110)})
		s.press("Enter", "Right")
		s.rest()
		both := func(dx int) []color.RGBA { return []color.RGBA{s.onClip(0, 0), s.onClip(dx, 0)} }
		assert.Equal(t, []color.RGBA{grey(110), grey(100)}, both(380), "the pointer is not on the right, so the stage is the left half")

		s.click("way Wipe", input.Left)
		s.drag("wipe", image.Pt(100, 0))
		assert.Equal(t, []color.RGBA{grey(110), grey(100)}, both(120))

		s.click("way Difference", input.Left)
		assert.Equal(t, []color.RGBA{grey(80), grey(0)}, both(350))
		s.press("Left")
		assert.Equal(t, grey(0), s.onClip(0, 0))
	})
}

func TestSlowMotionIsSeenInThreeWays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showAt(t, gltest.Context(t), fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Sliding("a"))), usual)
		s.press("0")
		s.w.Scrub(0.5)
		// The box goes from x = 4 to 12, and is 8 px wide. The middle of the stage is x = 16.
		across := func() []uint8 { return []uint8{s.onClip(6-16, 0).R, s.onClip(14-16, 0).R} }
		assert.InDeltaSlice(t, []uint8{255, 11}, across(), 2)
		s.click("do fade", input.Left)
		assert.InDeltaSlice(t, []uint8{133, 133}, across(), 2)
		s.click("do fade", input.Left)
		assert.InDeltaSlice(t, []uint8{11, 255}, across(), 2)
	})
}

func TestExportIsBlendedAsTheStageIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showAt(t, gltest.Context(t), fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Sliding("a"))), usual)
		s.w.Scrub(0.5)
		for _, want := range []float64{128, 255} { // cross-faded, then with vectors
			file := filepath.Join(t.TempDir(), "out.png")
			s.press("x", "Ctrl+E")
			s.w.Dialog.Path = file
			s.press("Enter")
			s.await(func() bool { return s.w.Notice.Text == "Exported "+file })
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			picture, err := png.Decode(bytes.NewReader(data))
			require.NoError(t, err)
			_, _, _, alpha := picture.At(14, 16).RGBA()
			assert.InDelta(t, want, alpha>>8, 2)
		}
	})
}
