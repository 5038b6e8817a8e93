package views

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

var usual = input.Frame{Width: 1280, Height: 720, Scale: 1}

func grey(level uint8) color.RGBA { return color.RGBA{level, level, level, 255} }

// greys writes an atlas with the clip fx/a, which has a frame of each level, at 10 fps.
func greys(t testing.TB, levels ...uint8) string {
	sheet := image.NewNRGBA(image.Rect(0, 0, 16*len(levels), 16))
	for i, level := range levels {
		draw.Draw(sheet, image.Rect(16*i, 0, 16*i+16, 16), image.NewUniform(grey(level)), image.Point{}, draw.Src)
	}
	return fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 16, Cols: len(levels), Image: sheet}))
}

func TestTimingAndPivotShowWithoutAnotherUpload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showAt(t, gltest.Context(t), greys(t, 50, 100, 150, 200), usual)
		at := func(ms time.Duration) color.RGBA {
			s.w.Playback.Time = ms * time.Millisecond
			return s.onClip(-50, -45)
		}
		onGPU := func() *atlasformat.Clip {
			clip, _ := s.scene.clip(s.w.Selected().Document, "a")
			return clip.Clip.Model()
		}
		first := onGPU()
		assert.Equal(t, grey(100), at(150))
		s.w.SetRate("20")
		assert.Equal(t, grey(200), at(150))
		s.w.Scrub(1)
		s.press("h", "h")
		assert.Equal(t, []color.RGBA{grey(100), grey(150), grey(50)}, []color.RGBA{at(190), at(210), at(310)})

		s.w.SetPivot(atlasformat.Point{X: 16, Y: 16})
		assert.Equal(t, grey(50), s.onClip(200, 200), "the canvas stays where it is")
		s.press("Enter")
		assert.Equal(t, grey(50), s.onClip(-12, -12), "a spawn hangs from the new pivot")
		assert.NotEqual(t, grey(50), s.onClip(4, 4))
		assert.Same(t, first, onGPU())

		s.press("D")
		s.send()
		assert.NotSame(t, first, onGPU(), "another order of frames needs one")
	})
}
