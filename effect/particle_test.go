package effect_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/sampler"
)

type vec = effect.Vec3

func TestAClipAlonePlaysOnceAsASpriteDoes(t *testing.T) {
	player, h := start(t, effect.Screen, at(30, 20, 0), `{"clip": "fx/once"}`)
	require.Len(t, all(player), 1)
	p := after(player, 399*ms)[0]
	assert.Equal(t, effect.Particle{Style: p.Style, Position: vec{X: 30, Y: 20}, Across: vec{X: 1}, Down: vec{Y: 1}, Age: 399 * ms, Color: effect.Color{R: 1, G: 1, B: 1, A: 1}}, p)
	assert.Equal(t, atlasformat.BlendAlpha, p.Blend)
	assert.False(t, h.Done())
	assert.Empty(t, after(player, ms))
	assert.True(t, h.Done())
	assert.Equal(t, effect.Stats{}, player.Stats())
}

func TestPositionsAgreeWithIntegration(t *testing.T) {
	for _, drag := range []float64{0, 1e-9, 1e-4, 0.01, 0.7, 3, 7.99, 8.01, 50, 1000} {
		player, _ := play(t, fmt.Sprintf(`{"clip": "fx/loop", "speed": 500, "direction": -60, "gravity": {"x": 40, "y": 300}, "drag": %g}`, drag))
		x, v, gravity := complex(0, 0), complex(250, -250*math.Sqrt(3)), complex(40, 300)
		for range 100 {
			const steps = 2000
			const h = 0.03 / steps
			for range steps { // the midpoint method
				half := v + (gravity-complex(drag, 0)*v)*h/2
				x, v = x+half*h, v+(gravity-complex(drag, 0)*half)*h
			}
			requireNear(t, vec{X: float32(real(x)), Y: float32(imag(x))}, after(player, 30*ms)[0].Position, 0.02, drag)
		}
	}
}

func TestCurvesAreExactAtAndBetweenTheirKeys(t *testing.T) {
	player, _ := play(t, `{"clip": "fx/loop", "life": 1, "size": 2, "color": "#ff800080", "glow": 1,
		"sizeOverLife": [[0.21, 1], [0.21, 3], [0.61, 0]], "colorOverLife": [[0, "#fff"], [1, "#0ff0"]],
		"alphaOverLife": [[0, 0], [0.013, 1]], "glowOverLife": [[0.5, 2]], "erodeOverLife": [[0, 0], [1, 1]]}`)
	for age := 1; age < 1000; age++ {
		p, u := after(player, ms)[0], float64(age)/1000
		size := 2 * min(max(3-7.5*(u-0.21), 0), 3)
		if age < 210 {
			size = 2
		} else if age == 210 {
			continue
		}
		require.InDeltaSlice(t, []float64{size, 1 - u, 128.0 / 255, 0, 128.0 / 255 * (1 - u) * min(u/0.013, 1), 3, u},
			[]float32{p.Across.X, p.Color.R, p.Color.G, p.Color.B, p.Color.A, p.Glow, p.Erode}, 1e-4, age)
	}
}

func TestDownStaysDownAndGravityDoesNotTurn(t *testing.T) {
	for space, down := range map[effect.Space]float32{effect.Screen: 1, effect.YUp: -1, effect.World3D: -1} {
		for _, follow := range []bool{true, false} {
			emitter := fmt.Sprintf(`{"clip": "fx/loop", "offset": {"x": 10, "y": 1}, "gravity": {"y": 8}, "rotation": 90, "follow": %t}`, follow)
			player, _ := start(t, space, effect.Pose{Scale: 2}, emitter)
			p := after(player, time.Second)[0]
			requireNear(t, vec{X: 20, Y: 10 * down}, p.Position, 1e-3, space)
			requireNear(t, vec{Y: 2 * down}, p.Across, 1e-3, "clockwise on the screen")
			requireNear(t, vec{X: -2}, p.Down, 1e-3, space)

			for _, turned := range []effect.Pose{{Rotation: math.Pi / 2}, {Forward: vec{Y: 5}}} {
				player, _ = start(t, space, turned, emitter)
				requireNear(t, vec{X: -down, Y: 10 + 4*down}, after(player, time.Second)[0].Position, 1e-3, space)
			}
		}
	}
}

func TestRangesFansAndConesAreFilled(t *testing.T) {
	for _, space := range []effect.Space{effect.Screen, effect.World3D} {
		player, _ := start(t, space, effect.Pose{}, `{"clip": "fx/loop", "count": 4000, "speed": [100, 200], "spread": 60, "size": [1, 3], "flip": true},
			{"clip": "fx/loop", "count": 4000, "radius": 50}`)
		var speeds, angles, sizes, depths []float64
		var centre vec
		mirrored := 0
		for _, p := range after(player, time.Second) {
			x, y, z := float64(p.Position.X), float64(p.Position.Y), float64(p.Position.Z)
			length := math.Sqrt(x*x + y*y + z*z)
			if p.Emitter == 1 {
				require.InDelta(t, 50, length, 0.01)
				centre, depths = vec{X: centre.X + p.Position.X/4000, Y: centre.Y + p.Position.Y/4000, Z: centre.Z + p.Position.Z/4000}, append(depths, z)
				continue
			}
			speeds, angles, sizes = append(speeds, length), append(angles, math.Acos(min(x/length, 1))*180/math.Pi), append(sizes, math.Abs(float64(p.Down.Y)))
			if p.Across.X < 0 {
				mirrored++
			}
		}
		assert.InDeltaSlice(t, []float64{100, 200, 30, 1, 3}, []float64{slices.Min(speeds), slices.Max(speeds), slices.Max(angles), slices.Min(sizes), slices.Max(sizes)}, 0.2)
		assert.InDelta(t, 2000, mirrored, 150)
		requireNear(t, vec{}, centre, 2)
		assert.Equal(t, space == effect.World3D, slices.Max(depths) > 49)
	}
}

func TestStretchPointsAlongTheVelocity(t *testing.T) {
	for space, down := range map[effect.Space]float32{effect.Screen: 1, effect.YUp: -1, effect.World3D: -1} {
		player, _ := start(t, space, effect.Pose{}, `{"clip": "fx/loop", "gravity": {"y": 100}, "stretch": 0.2, "size": 2}`)
		requireNear(t, vec{X: 2}, all(player)[0].Across, 1e-3, "at rest")
		p := after(player, time.Second)[0]
		requireNear(t, vec{Y: (8 + 20) / 4 * down}, p.Across, 1e-3, space)
		requireNear(t, vec{X: -2}, p.Down, 1e-3, space)
	}
}

func TestPlaybackPicksTheFrame(t *testing.T) {
	frames := func(emitter string, age time.Duration) (seen []int) {
		player, h := play(t, emitter)
		h.SetParam(0.6)
		for _, p := range after(player, age) {
			seen = append(seen, sampler.At(p.Clip, p.Age, float64(p.Param)).Frame)
		}
		slices.Sort(seen)
		return slices.Compact(seen)
	}
	for _, clip := range []string{"loop", "once", "gauge"} {
		overLife := `{"clip": "fx/` + clip + `", "life": 2, "playback": "life"}`
		assert.Equal(t, []int{1}, frames(overLife, 600*ms), clip)
		assert.Equal(t, []int{3}, frames(overLife, 1999*ms), clip)
		assert.Equal(t, []int{0, 1, 2, 3}, frames(`{"clip": "fx/`+clip+`", "count": 50, "randomStart": true}`, 0), clip)
	}
	assert.Equal(t, []int{2}, frames(`{"clip": "fx/gauge"}`, time.Hour))
	player, _ := play(t, `{"clip": "fx/box"}, {"clip": "fx/box", "crossFade": false}, {"clip": "fx/loop"}`)
	assert.Equal(t, []bool{true, false, false}, []bool{all(player)[0].CrossFade, all(player)[1].CrossFade, all(player)[2].CrossFade})
}

func TestOnlyRecolorTakesThePlaysRamp(t *testing.T) {
	set := load(t, file(`{"clip": "fx/loop"}, {"clip": "fx/loop", "ramp": "blue"}, {"clip": "fx/loop", "ramp": "blue", "recolor": true}`))
	blue, _ := set.Ramp("blue")
	team, err := effect.NewRamp(blue.Colors()[1], blue.Colors()[0])
	require.NoError(t, err)
	player := effect.NewPlayer(effect.Options{})
	player.Play(only(set), effect.PlayOptions{Ramp: team})
	player.Play(only(set), effect.PlayOptions{})
	for i, want := range []*effect.Ramp{nil, blue, team, nil, blue, blue} {
		assert.Equal(t, want.Colors(), all(player)[i].Ramp.Colors(), i)
	}
	_, err = effect.NewRamp()
	assert.ErrorContains(t, err, "one for black")
}

// fromTheSide is a camera at x = 500 that looks along -x, with a field of 90 degrees.
var fromTheSide = [16]float32{2: -1, 3: -1, 5: 1, 8: -1, 14: 498, 15: 500}

func TestIn3DParticlesFaceTheCameraFromFarToNear(t *testing.T) {
	set := load(t, file(`{"clip": "fx/loop", "count": 300, "radius": [0, 100]}, {"clip": "fx/loop", "plane": "ground"}, {"clip": "fx/loop", "plane": "upright"}`))
	player := effect.NewPlayer(effect.Options{Space: effect.World3D})
	for _, x := range []float32{40, -30, 900} { // the last is behind the camera
		player.Play(only(set), effect.PlayOptions{Pose: at(x, 0, 0)})
	}
	seen := slices.Collect(player.Visible(fromTheSide))
	require.Len(t, seen, 2*302)
	for i, p := range seen {
		require.True(t, i == 0 || seen[i-1].Position.X <= p.Position.X, i)
		requireNear(t, [3]vec{{Z: -1}, {X: 1}, {Z: -1}}[p.Emitter], p.Across, 1e-5)
		requireNear(t, [3]vec{{Y: -1}, {Z: 1}, {Y: -1}}[p.Emitter], p.Down, 1e-5)
	}
}

func TestNothingInViewIsLeftOut(t *testing.T) {
	player, h := play(t, `{"clip": "fx/loop", "spacing": 9, "life": 2, "size": 5, "speed": [0, 300], "spread": 360, "gravity": {"x": -90}, "stretch": 0.3},
		{"clip": "fx/loop", "offset": {"x": -200}, "size": 20}`)
	view, culled := [16]float32{0: 0.01, 5: -0.01, 15: 1}, 0 // 100 px each way
	for step := range 300 {
		h.Move(at(float32(20*step), 0, 0))
		particles, seen := after(player, 30*ms), slices.Collect(player.Visible(view))
		culled += len(particles) - len(seen)
		for _, p := range particles {
			if p.Position.X-2*float32(math.Abs(float64(p.Across.X))+math.Abs(float64(p.Down.X))) < 100 && p.Position.X > -100 && math.Abs(float64(p.Position.Y)) < 100 {
				require.Contains(t, seen, p, step)
			}
		}
	}
	assert.Greater(t, culled, 10_000)
}
