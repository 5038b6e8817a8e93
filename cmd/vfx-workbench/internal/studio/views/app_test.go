package views

import (
	"image"
	"image/color"
	"image/gif"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// screen is the app drawing into a framebuffer, paused.
type screen struct {
	*App
	t      testing.TB
	target *glapi.Target
	f      input.Frame
}

var art = color.NRGBA{200, 100, 50, 128}

func show(t *testing.T, width, height int, scale float32) *screen {
	files := fixture.Atlas("fx",
		fixture.Layer{ID: "flat", Tile: 64, Cols: 2, Rows: 1, Image: fixture.Box(128, 64, image.Rect(0, 0, 128, 64), art)},
		fixture.Layer{ID: "shield", Fields: map[string]any{"loopMode": "parameterized"}},
		fixture.Layer{ID: "missing"})
	delete(files, "fx/missing.png")
	return showAt(t, gltest.Context(t), fixture.Write(t, t.TempDir(), files), input.Frame{Width: width, Height: height, Scale: scale})
}

func showAt(t testing.TB, gl glapi.API, location string, f input.Frame) *screen {
	w := workbench.New(func() {})
	w.Playback.Playing = false
	w.Open(location)
	app, err := New(w, nil)
	require.NoError(t, err)
	t.Cleanup(app.Release)
	s := &screen{App: app, t: t, f: f}
	s.target, err = glapi.NewTarget(gl, glapi.RGBA8, f.Width, f.Height)
	require.NoError(t, err)
	s.await(s.isDrawn)
	return s
}

// isDrawn reports whether the clip on the stage has reached the GPU.
func (s *screen) isDrawn() bool {
	_, ok := s.scene.clip(s.w.Staged().Document, s.w.Staged().ID)
	return ok || s.w.Staged().Linked() != nil
}

func (s *screen) rest() {
	s.send()
	s.await(func() bool { return len(s.w.Jobs.Running()) == 0 && s.isDrawn() })
	s.send()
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

// control returns the middle of the one with that name.
func (s *screen) control(name string) image.Point {
	s.t.Helper()
	s.send()
	r, shown := s.Controls()[name]
	require.True(s.t, shown, "%q is not among %q", name, slices.Sorted(maps.Keys(s.Controls())))
	return r.Min.Add(r.Max).Div(2)
}

func moveTo(p image.Point) input.Event {
	return input.Event{Kind: input.Move, X: float32(p.X), Y: float32(p.Y)}
}

func (s *screen) click(name string, button input.Button) {
	s.t.Helper()
	s.send(moveTo(s.control(name)), input.Event{Kind: input.Press, Button: button}, input.Event{Kind: input.Release, Button: button})
}

func (s *screen) drag(name string, by image.Point) {
	s.t.Helper()
	from := s.control(name)
	s.send(moveTo(from), input.Event{Kind: input.Press}, moveTo(from.Add(by)), input.Event{Kind: input.Release})
}

// onClip returns the colour of the stage, that far from its middle.
func (s *screen) onClip(dx, dy int) color.RGBA {
	s.t.Helper()
	at := s.control("stage")
	return s.target.Read().RGBAAt(at.X+dx, at.Y+dy)
}

func TestLookChangesThePicture(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
			got := s.onClip(-50, -45)
			assert.InDeltaSlice(t, []byte{step.want.R, step.want.G, step.want.B}, []byte{got.R, got.G, got.B}, 1, "after %q", step.key)
		}
	})
}

func TestControlsBlendAfterSpritesWereDrawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 1280, 720, 1)
		s.send()
		quiet, picture := s.Controls()["do anchor-add"].Min, s.target.Read()
		assert.Equal(t, picture.RGBAAt(quiet.X-4, quiet.Y), picture.RGBAAt(quiet.X, quiet.Y), "a quiet button has no ground of its own")
	})
}

func TestPointerIsRightAtDoubleScale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 2560, 1440, 2)
		s.press("2", "0")
		s.send(moveTo(s.control("pivot-grip").Add(image.Pt(-20, 10))))
		assert.Equal(t, art, s.readout.value)
		assert.InDeltaSlice(t, []float64{12, 42}, []float64{s.readout.at.X, s.readout.at.Y}, 0.01)

		s.drag("pivot-grip", image.Pt(-20, 10))
		assert.InDeltaSlice(t, []float64{12, 42}, []float64{s.w.Selected().Clip.Pivot.X, s.w.Selected().Clip.Pivot.Y}, 0.01)
		s.press("Ctrl+Z")
		assert.Empty(t, s.w.Files().Dirty(), "a drag is one step of undo")
	})
}

func TestStressIsOneDrawCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 640, 480, 1)
		s.w.View, s.w.Trial.StressStep = workbench.Try, workbench.StressSteps
		s.send()
		assert.Equal(t, workbench.MaxStress, s.scene.stats.Sprites)
		assert.Equal(t, 1, s.scene.stats.DrawCalls)
	})
}

func TestExportWritesAGIF(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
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
		assert.Equal(t, s.w.Notice.Left, s.send().Wait, "only the notice is still to change")
	})
}

func TestExportWritesVideos(t *testing.T) {
	corpus.Long(t)
	synctest.Test(t, func(t *testing.T) {
		s := show(t, 640, 480, 1)
		for _, video := range []struct {
			kind render.Kind
			mark string
		}{{render.MP4, "ftyp"}, {render.WebM, "webm"}} {
			file := filepath.Join(t.TempDir(), "out")
			s.press("Ctrl+E")
			s.w.Dialog.Path, s.w.Dialog.Export = file, video.kind
			s.press("Enter")
			s.await(func() bool { return strings.HasPrefix(s.w.Notice.Text, "Exported "+file) })
			data, err := os.ReadFile(strings.TrimPrefix(s.w.Notice.Text, "Exported "))
			require.NoError(t, err)
			assert.Contains(t, string(data[:64]), video.mark)
			s.w.NewEffect("") // the second is of an effect
			s.rest()
		}
	})
}

// Whatever is pressed, at any size, the app neither panics nor misuses GL.
func TestRandomUse(t *testing.T) {
	corpus.Long(t)
	synctest.Test(t, func(t *testing.T) {
		gl, dir := gltest.Context(t), t.TempDir()
		t.Chdir(dir) // where exports go
		for _, id := range []string{"a", "b", "c"} {
			sheet := fixture.Write(t, filepath.Join(dir, "art"), fstest.MapFS{id + ".png": {Data: fixture.PNG(fixture.Noise(16, 8, 1))}})
			req := bake.Request{Sources: []string{filepath.Join(sheet, id+".png")}, Root: "vfx", Category: "fx", ID: id}
			req.Edits = setting.Edits{"grid": "2x1"}
			_, err := bake.Bake(t.Context(), req)
			require.NoError(t, err)
		}
		s := showAt(t, gl, "vfx", input.Frame{Width: 1000, Height: 600, Scale: 1})
		random := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			var events []input.Event
			for range 25 {
				action := workbench.Actions[random.IntN(len(workbench.Actions))]
				events = append(events,
					input.Event{Kind: input.Move, X: random.Float32() * float32(s.f.Width), Y: random.Float32() * float32(s.f.Height)},
					input.Event{Kind: []input.Kind{input.Press, input.Release, input.Scroll}[random.IntN(3)], Y: 3, Button: input.Button(random.IntN(8) / 7)},
					input.Event{Kind: input.Key, Name: []string{"Esc", "Tab", action.Keys[0], action.Keys[0]}[random.IntN(4)]})
			}
			if random.IntN(12) == 0 {
				s.w.Open([]string{"vfx", "art/a.png"}[random.IntN(2)])
			}
			s.f.Width, s.f.Height, s.f.Now = random.IntN(1000), random.IntN(600), s.f.Now+37*time.Millisecond
			s.send(events...)
			assert.NotContains(t, s.w.Notice.Text, "gpu:")
		}
	})
}
