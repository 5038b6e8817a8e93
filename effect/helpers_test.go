package effect_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

const ms = time.Millisecond

// files has clips of 4 px at 10 fps: fx/loop, fx/once, which lasts 400 ms, fx/gauge, and fx/box with vectors.
func files(effects string) fstest.MapFS {
	all := fixture.Atlas("fx", fixture.Layer{ID: "loop", Cols: 4}, fixture.Layer{ID: "once", Cols: 4, Fields: map[string]any{"loopMode": "oneshot"}},
		fixture.Layer{ID: "gauge", Cols: 4, Fields: map[string]any{"loopMode": "parameterized"}}, fixture.Sliding("box"))
	all["set.effects.json"] = &fstest.MapFile{Data: []byte(effects)}
	return all
}

// file has one effect, "e".
func file(emitters string, cues ...string) string {
	return fmt.Sprintf(`{"ramps": {"blue": ["#000", "#00f"]}, "effects": {"e": {"emitters": [%s], "cues": %s}}}`, emitters, append(cues, "[]")[0])
}

func load(t testing.TB, text string) *effect.Set {
	t.Helper()
	set, err := effect.Load(t.Context(), loader.FS(files(text)), "set")
	require.NoError(t, err)
	return set
}

func only(set *effect.Set) *effect.Effect { return set.Effects()[0] }

func start(t testing.TB, space effect.Space, pose effect.Pose, emitters string, cues ...string) (*effect.Player, effect.Handle) {
	t.Helper()
	player := effect.NewPlayer(effect.Options{Space: space})
	return player, player.Play(only(load(t, file(emitters, cues...))), effect.PlayOptions{Pose: pose, Seed: 7})
}

func play(t testing.TB, emitters string, cues ...string) (*effect.Player, effect.Handle) {
	t.Helper()
	return start(t, effect.Screen, effect.Pose{}, emitters, cues...)
}

func at(x, y, z float32) effect.Pose { return effect.Pose{Position: effect.Vec3{X: x, Y: y, Z: z}} }

func all(p *effect.Player) []effect.Particle { return slices.Collect(p.Particles()) }

func after(p *effect.Player, step time.Duration) []effect.Particle {
	p.Update(step)
	return all(p)
}

func requireNear(t require.TestingT, want, got effect.Vec3, delta float64, about ...any) {
	require.InDeltaSlice(t, []float32{want.X, want.Y, want.Z}, []float32{got.X, got.Y, got.Z}, delta, "%v: want %v, got %v", about, want, got)
}

func requireSame(t require.TestingT, want, got []effect.Particle) {
	require.Len(t, got, len(want))
	for i, w := range want {
		g := got[i]
		requireNear(t, w.Position, g.Position, 0.02, i)
		requireNear(t, w.Across, g.Across, 0.002, i)
		require.InDelta(t, w.Age, g.Age, float64(50*time.Microsecond), i)
		require.InDelta(t, w.Color.A, g.Color.A, 0.002, i)
		require.Equal(t, w.Emitter, g.Emitter, i)
	}
}
