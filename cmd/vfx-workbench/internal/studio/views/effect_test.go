package views

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func showEffect(t *testing.T) *screen {
	s := show(t, 1280, 2200, 1)
	s.press("k")
	s.click("menu From the selected clip", input.Left)
	s.rest()
	return s
}

func TestEveryFieldOfAnEmitterHasAControl(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		controls := slices.Collect(maps.Keys(s.Controls()))
		for _, field := range effectfile.Fields {
			assert.True(t, slices.ContainsFunc(controls, func(name string) bool { return strings.HasPrefix(name+" ", "field "+field.Name+" ") }), field.Name)
		}
	})
}

func TestAnEffectIsTunedWithThePointer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		emitter := func() *effectfile.Emitter { return &s.w.Selected().Effect().Emitters[0] }
		empty, drawn := s.onClip(-370, -900), s.onClip(30, 30)
		require.NotEqual(t, empty, drawn)
		s.click("emitter 0 mute", input.Left)
		assert.Equal(t, empty, s.onClip(30, 30))
		s.click("emitter 0 solo", input.Left)
		assert.Equal(t, drawn, s.onClip(30, 30))

		s.click("field color swatch", input.Left)
		s.drag("field color shade", image.Pt(200, -200))
		assert.Equal(t, color.NRGBA{255, 0, 0, 255}, emitter().Color)
		assert.Less(t, s.onClip(30, 30).G, drawn.G)

		s.click("field alphaOverLife add", input.Left)
		s.drag("field alphaOverLife key 1", image.Pt(0, 200))
		s.click("field alphaOverLife keys", input.Left)
		assert.Equal(t, effectfile.Curve{{At: 0, Value: 1}, {At: 0.5, Value: 0.5}, {At: 1, Value: 0}}, emitter().AlphaOverLife)
		s.click("field alphaOverLife key 1", input.Right)
		assert.Len(t, emitter().AlphaOverLife, 2)

		s.drag("emitter 0 bar", image.Pt(100, 0))
		assert.InDelta(t, 0.2, emitter().Delay, 0.02)
		assert.Equal(t, empty, s.onClip(30, 30), "it has not begun")
		s.click("ruler", input.Left)
		assert.NotEqual(t, empty, s.onClip(30, 30))
		s.press("Ctrl+Z")
		assert.Zero(t, emitter().Delay)
	})
}

func TestTypedTextGoesToTheEmitterThatItWasTypedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		s.press("Q")
		s.click("field count", input.Left)
		s.send(input.Event{Kind: input.Text, Name: "7"})
		s.click("emitter 0 bar", input.Left)
		emitters := s.w.Selected().Effect().Emitters
		assert.Equal(t, []int{1, 7}, []int{emitters[0].Count, emitters[1].Count})
		s.click("emitter 1 mute", input.Left)
		assert.Equal(t, 1, s.scene.cost.Particles)
	})
}

func TestTypedTextOutlivesATurnOfThePhone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		s.click("field count", input.Left)
		s.send(input.Event{Kind: input.Text, Name: "7"})
		s.f.Width = 390
		s.send()
		assert.Equal(t, 7, s.w.Selected().Effect().Emitters[0].Count)
	})
}

func TestAThumbnailFollowsTheSizeOfItsEffect(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		stage := s.w.Selected().Linked().Bounds()
		s.w.Effect.Set("size", effectfile.Range{Least: 3, Most: 3})
		assert.Zero(t, s.send().Wait, "the status bar has yet to show the new pixels")
		assert.Equal(t, stage, s.w.Selected().Linked().Bounds())
		assert.Greater(t, s.w.Selected().Linked().Extent().Dx(), 2*stage.Dx())
	})
}

func TestAnEmittersNumberTakesADecimalComma(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showEffect(t)
		s.click("field delay", input.Left)
		s.send(input.Event{Kind: input.Text, Name: "0,5"})
		s.press("Enter")
		assert.InDelta(t, 0.5, s.w.Selected().Effect().Emitters[0].Delay, 0)
	})
}

func TestTuningARampNeverRunsOutOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showAt(t, gltest.Context(t), greys(t, 255), input.Frame{Width: 320, Height: 400, Scale: 1})
		s.w.NewEffect("")
		s.w.Effect.AddRamp()
		s.w.Effect.Set("ramp", "team")
		s.w.Look.Pivot, s.w.Panes.Inspector = false, false
		s.rest()
		var last color.NRGBA
		for i := range 300 { // more than a renderer holds
			last = color.NRGBA{uint8(i), uint8(i / 2), 0, 255}
			s.w.Effect.SetRamp(0, effectfile.Ramp{Name: "team", Colors: []color.NRGBA{last, last}})
			s.send()
		}
		assert.False(t, s.w.Notice.Bad, s.w.Notice.Text)
		assert.Equal(t, color.RGBA(last), s.onClip(0, 0))
	})
}

func TestTheChosenFormIsDrawnForClipsAndEffects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := greys(t, 50)
		s := showAt(t, gltest.Context(t), dir, usual)
		s.w.Prefs.Shipped(dir, prefs.Shipping{Folder: greys(t, 200)})
		inEachForm := func() (seen []color.RGBA) {
			for range 2 {
				s.rest()
				s.await(func() bool { return !s.scene.sync(s.w) })
				seen = append(seen, s.onClip(4, 4))
				s.press("G")
			}
			return seen
		}
		s.press("Enter", " ")
		assert.Equal(t, []color.RGBA{grey(50), grey(200)}, inEachForm())
		s.w.NewEffect("")
		s.w.Look.Pivot = false
		assert.Equal(t, []color.RGBA{grey(50), grey(200)}, inEachForm())
	})
}
