package views

import (
	"image"
	"image/color"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// screen is the app drawing into a framebuffer, paused.
type screen struct {
	*App
	t      *testing.T
	target *glapi.Target
	f      input.Frame
}

var art = color.NRGBA{200, 100, 50, 128}

func show(t *testing.T, width, height int, scale float32) *screen {
	gl := gltest.Context(t)
	files := fixture.Atlas("fx",
		fixture.Layer{ID: "flat", Tile: 64, Cols: 2, Rows: 1, Image: fixture.Box(128, 64, image.Rect(0, 0, 128, 64), art)},
		fixture.Layer{ID: "shield", Fields: map[string]any{"loopMode": "parameterized"}},
		fixture.Layer{ID: "missing"})
	delete(files, "fx/missing.png")
	w := workbench.New(func() {})
	w.Playback.Playing = false
	w.Open(fixture.Write(t, t.TempDir(), files))
	app, err := New(w, nil)
	require.NoError(t, err)
	t.Cleanup(app.Release)
	s := &screen{App: app, t: t, f: input.Frame{Width: width, Height: height, Scale: scale}}
	s.target, err = glapi.NewTarget(gl, glapi.RGBA8, width, height)
	require.NoError(t, err)
	s.await(func() bool { _, ok := s.scene.clip(w.Selected().Document, "flat"); return ok })
	return s
}

func (s *screen) send(events ...input.Event) input.Reply {
	s.f.Events = events
	reply, err := s.frame(s.f, s.target.Bind)
	require.NoError(s.t, err)
	return reply
}

func (s *screen) await(done func() bool) {
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		require.Less(s.t, time.Since(start), 30*time.Second, s.w.Notice.Text)
		s.send()
	}
}

func (s *screen) press(keys ...string) {
	for _, key := range keys {
		s.send(input.Event{Kind: input.Key, Name: key})
	}
}

// stage is a place at 1280x720 that is on the clip, and off its pivot.
var stage = image.Pt(560, 300)

func TestLookChangesThePicture(t *testing.T) {
	s := show(t, 1280, 720, 1)
	s.press("2", "b")
	for _, step := range []struct {
		key  string
		want color.RGBA
	}{
		{"", color.RGBA{208, 160, 137, 255}}, // half of the art over the light background
		{"a", color.RGBA{208, 160, 137, 255}},
		{"a", color.RGBA{255, 255, 250, 255}},
		{"c", color.RGBA{100, 100, 100, 255}},
		{"c", color.RGBA{50, 50, 50, 255}},
		{"c", color.RGBA{25, 25, 25, 255}},
		{"c", color.RGBA{128, 128, 128, 255}},
	} {
		s.press(step.key)
		got := s.target.Read().RGBAAt(stage.X, stage.Y)
		assert.InDeltaSlice(t, []byte{step.want.R, step.want.G, step.want.B}, []byte{got.R, got.G, got.B}, 1, "after %q", step.key)
	}
}

func TestPointerIsRightAtDoubleScale(t *testing.T) {
	s := show(t, 2560, 1440, 2)
	s.press("2", "0")
	middle := input.Event{Kind: input.Move, X: 2 * 612, Y: 2 * 345}
	to := input.Event{Kind: input.Move, X: middle.X - 20, Y: middle.Y + 10}
	s.send(to)
	assert.Equal(t, art, s.readout.value)
	assert.InDeltaSlice(t, []float64{12, 42}, []float64{s.readout.at.X, s.readout.at.Y}, 0.01)

	s.send(middle, input.Event{Kind: input.Press}, to, input.Event{Kind: input.Release})
	assert.InDeltaSlice(t, []float64{12, 42}, []float64{s.w.Selected().Clip.Pivot.X, s.w.Selected().Clip.Pivot.Y}, 0.01)
	s.press("Ctrl+Z")
	assert.False(t, s.w.Dirty(), "a drag is one step of undo")
}

func TestStressIsOneDrawCall(t *testing.T) {
	s := show(t, 640, 480, 1)
	s.w.View, s.w.Trial.StressStep = workbench.Try, workbench.StressSteps
	s.send()
	assert.Equal(t, workbench.MaxStress, s.scene.stats.Sprites)
	assert.Equal(t, 1, s.scene.stats.DrawCalls)
}

func TestExportWritesAGIF(t *testing.T) {
	s := show(t, 640, 480, 1)
	file := filepath.Join(t.TempDir(), "out.gif")
	s.press("Ctrl+E")
	s.send(input.Event{Kind: input.Text, Name: file})
	s.press("Tab", "Right", "Enter")
	s.await(func() bool { return s.w.Notice.Text == "Exported "+file })
	f, err := os.Open(file)
	require.NoError(t, err)
	defer f.Close()
	animation, err := gif.DecodeAll(f)
	require.NoError(t, err)
	assert.Equal(t, []int{10, 10}, animation.Delay)
	assert.Equal(t, s.w.Notice.Until, s.send().Wait, "only the notice is still to change")
}

// Whatever is pressed, at any size, the app neither panics nor misuses GL.
func TestRandomUse(t *testing.T) {
	s := show(t, 1000, 600, 1)
	t.Chdir(t.TempDir()) // where exports go
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		var events []input.Event
		for range 25 {
			action := workbench.Actions[random.IntN(len(workbench.Actions))]
			events = append(events,
				input.Event{Kind: input.Move, X: random.Float32() * float32(s.f.Width), Y: random.Float32() * float32(s.f.Height)},
				input.Event{Kind: []input.Kind{input.Press, input.Release, input.Scroll}[random.IntN(3)], Y: 3},
				input.Event{Kind: input.Key, Name: []string{"Esc", "Tab", action.Keys[0], action.Keys[0]}[random.IntN(4)]})
		}
		s.f.Width, s.f.Height, s.f.Now = random.IntN(1000), random.IntN(600), s.f.Now+37*time.Millisecond
		s.send(events...)
		assert.NotContains(t, s.w.Notice.Text, "gpu:")
	}
}
