package effect_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/vfxatlas/vfxatlas/effect"
)

const busy = `{"clip": "fx/once", "count": 5, "delay": 0.25, "radius": [0, 20], "spin": [-90, 90], "life": [0.5, 3]},
	{"clip": "fx/loop", "rate": 37, "delay": 0.1, "duration": 1.5, "life": [0.2, 1], "speed": [10, 200], "spread": 90, "drag": 2, "alphaOverLife": [[0, 1], [1, 0]]},
	{"clip": "fx/loop", "spacing": 13.7, "delay": 0.05, "life": [0.3, 0.9], "offset": {"x": -20}, "gravity": {"y": 50}},
	{"clip": "fx/once", "rate": 11, "spacing": 41.3, "count": 2},
	{"clip": "fx/loop", "release": 1}`

const busyCues = `[{"name": "late", "at": 1.7}, {"name": "start"}, {"name": "mid", "at": 0.5}]`

// flight moves, turns and lets particles be born evenly.
func flight(age time.Duration) effect.Pose {
	s := float32(age.Seconds())
	return effect.Pose{Position: vec{X: 200 * s, Y: -70 * s}, Rotation: s}
}

func names(p *effect.Player) (all []string) {
	for cue := range p.Cues() {
		all = append(all, cue.Name)
	}
	return all
}

func TestAnyStepsGiveTheSameParticlesAndCues(t *testing.T) {
	e := only(load(t, file(busy, busyCues)))
	rapid.Check(t, func(t *rapid.T) {
		options := effect.Options{Space: effect.Space(rapid.IntRange(0, 2).Draw(t, "space"))}
		seed := rapid.Uint64Min(1).Draw(t, "seed")
		run := func(steps ...int) (player *effect.Player, h effect.Handle, cues []string) {
			player = effect.NewPlayer(options)
			h = player.Play(e, effect.PlayOptions{Seed: seed})
			for _, step := range steps {
				h.Move(flight(h.Age() + time.Duration(step)*ms))
				player.Update(time.Duration(step) * ms)
				cues = append(cues, names(player)...)
			}
			return player, h, cues
		}
		steps, total := rapid.SliceOfN(rapid.IntRange(0, 100), 1, 30).Draw(t, "steps"), 0
		for _, step := range steps {
			total += step
		}
		cut, h, cutCues := run(steps...)
		whole, _, wholeCues := run(total)
		requireSame(t, all(whole), all(cut))
		require.Equal(t, wholeCues, cutCues)

		earlier := rapid.IntRange(0, total).Draw(t, "seek")
		then, _, _ := run(earlier)
		h.SetAge(time.Duration(earlier) * ms)
		requireSame(t, all(then), all(cut))
		h.SetAge(time.Duration(total) * ms)
		requireSame(t, all(whole), all(cut))
		cut.Update(time.Duration(earlier-total) * ms)
		requireSame(t, all(then), all(cut))
	})
}

func TestAFastTrailHasNoGaps(t *testing.T) {
	player, h := play(t, `{"clip": "fx/loop", "spacing": 10, "life": 5}`)
	h.Move(at(1000, 0, 0))
	particles := after(player, time.Second)
	require.Len(t, particles, 100)
	for i, p := range particles {
		requireNear(t, vec{X: float32(10 * (i + 1))}, p.Position, 1e-3)
		assert.InDelta(t, time.Duration(99-i)*10*ms, p.Age, 10)
	}
}

func TestARateLastsForItsDuration(t *testing.T) {
	player, h := play(t, `{"clip": "fx/loop", "rate": 10, "delay": 1, "duration": 1, "life": 3}`)
	assert.Empty(t, after(player, 999*ms))
	assert.Len(t, after(player, ms), 1)
	assert.Len(t, after(player, 2*time.Second), 10)
	assert.Len(t, after(player, 1899*ms), 1)
	player.Update(ms)
	assert.True(t, h.Done())
}

func TestStopLetsTheRestLiveOnAndFadesWhatHasNoEnd(t *testing.T) {
	player, h := play(t, `{"clip": "fx/loop", "release": 0.4}, {"clip": "fx/loop", "rate": 10, "life": 1}, {"clip": "fx/once", "delay": 60.3}, {"clip": "fx/gauge"}`)
	player.Update(time.Minute)
	h.Stop()
	particles := after(player, 100*ms)
	assert.Len(t, particles, 1+9)
	assert.InDelta(t, 0.75, particles[0].Color.A, 1e-5)
	assert.Len(t, after(player, 300*ms), 6)
	assert.False(t, h.Done())
	assert.Empty(t, after(player, 600*ms))
	assert.True(t, h.Done())
}

func TestCuesComeOnceInOrderWithTheirPlace(t *testing.T) {
	player, h := play(t, `{"clip": "fx/once"}`, busyCues)
	player.Update(0)
	assert.Equal(t, []string{"start"}, names(player))
	player.Update(0)
	assert.Empty(t, names(player))
	h.Move(at(100, 0, 0))
	player.Update(time.Second)
	cue := slices.Collect(player.Cues())[0]
	assert.Equal(t, effect.Cue{Name: "mid", Effect: cue.Effect, Handle: h, Position: vec{X: 50}, Ago: 500 * ms}, cue)
	assert.False(t, h.Done(), "a cue is still to come")
	player.Play(cue.Effect, effect.PlayOptions{})
	player.Update(math.MaxInt64)
	assert.Equal(t, []string{"start", "mid", "late", "late"}, names(player))
	assert.Zero(t, player.Stats().Effects)
}

func TestUnseededPlaysDifferButARunRepeats(t *testing.T) {
	e := only(load(t, file(`{"clip": "fx/loop", "radius": [0, 100]}`)))
	run := func() []effect.Particle {
		player := effect.NewPlayer(effect.Options{})
		player.Play(e, effect.PlayOptions{})
		player.Play(e, effect.PlayOptions{})
		return all(player)
	}
	first := run()
	assert.NotEqual(t, first[0].Position, first[1].Position)
	assert.Equal(t, first, run())
}

func TestStaleHandlesAndWildInputAreHarmless(t *testing.T) {
	e, nan := only(load(t, file(busy))), float32(math.NaN())
	var player effect.Player
	stale := player.Play(e, effect.PlayOptions{})
	stale.Kill()
	player.Update(ms)
	fresh := player.Play(e, effect.PlayOptions{Param: nan})
	before := all(&player)
	for _, h := range []effect.Handle{{}, stale, player.Play(nil, effect.PlayOptions{}), player.Play(e, effect.PlayOptions{Pose: at(nan, 0, 0)})} {
		h.Move(at(1, 2, 3))
		h.SetAge(time.Second)
		h.SetParam(1)
		h.Stop()
		h.Kill()
		assert.True(t, h.Done())
	}
	fresh.Move(effect.Pose{Rotation: nan})
	assert.Equal(t, before, after(&player, 0))
	assert.Equal(t, before, after(&player, math.MinInt64))
	for range player.Particles() { // a loop may do anything to its player
		require.NotEmpty(t, all(&player))
		player.Clear()
		break
	}
	assert.Equal(t, effect.Stats{}, player.Stats())
}

func TestTheBudgetBoundsALongStepAndAFarJump(t *testing.T) {
	player := effect.NewPlayer(effect.Options{Budget: 1000})
	h := player.Play(only(load(t, file(`{"clip": "fx/loop", "spacing": 0.001}, {"clip": "fx/loop", "rate": 100000, "life": 3600}`))), effect.PlayOptions{})
	h.Move(at(1e6, 0, 0))
	particles := after(player, time.Hour)
	assert.LessOrEqual(t, len(particles), 1000)
	assert.InDelta(t, 1e6, particles[500].Position.X, 2)
	assert.InDelta(t, 1e9+3.6e8, player.Stats().Skipped, 1e4)
	player.Update(math.MaxInt64)
	assert.LessOrEqual(t, player.Stats().Particles, 1000)
}

func TestAGrownPlayerAllocatesNothing(t *testing.T) {
	e := only(load(t, file(busy, busyCues)))
	for _, space := range []effect.Space{effect.Screen, effect.World3D} {
		player, frames, seen := effect.NewPlayer(effect.Options{Space: space}), 0, 0
		var handles [40]effect.Handle
		frame := func() {
			frames++
			handles[frames%40].Stop()
			handles[frames%40] = player.Play(e, effect.PlayOptions{Seed: 1})
			for _, h := range handles {
				h.Move(flight(h.Age() + 20*ms))
			}
			player.Update(20 * ms)
			for p := range player.Visible(fromTheSide) {
				seen += p.Emitter
			}
			for range player.Cues() {
				seen++
			}
		}
		for range 500 {
			frame()
		}
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 100 {
				frame()
			}
		}), space)
		assert.NotZero(t, seen)
	}
}

const trail = `{"clip": "fx/loop", "spacing": 10, "rate": 7, "life": 60}`

func fly(p *effect.Player, h effect.Handle, moves int) {
	for i := range moves {
		h.Move(at(float32(10*i+10), float32(i%3), 0))
		p.Update(10 * time.Millisecond)
	}
}

func places(p *effect.Player) (all []effect.Vec3) {
	for particle := range p.Particles() {
		all = append(all, particle.Position)
	}
	return all
}

func TestAPausedSeekKeepsThePath(t *testing.T) {
	p, h := play(t, trail)
	fly(p, h, 20)
	want := places(p)
	h.SetAge(0)
	p.Update(0)
	h.SetAge(200 * time.Millisecond)
	assert.Equal(t, want, places(p))
}

func TestALongTrailOutlivesAReloadAndAStepBack(t *testing.T) {
	set := load(t, file(trail))
	p := effect.NewPlayer(effect.Options{})
	h := p.Play(only(set), effect.PlayOptions{})
	fly(p, h, 599)
	before := places(p)
	h.Move(at(6000, 0, 0))
	p.Update(10 * time.Millisecond)
	want := places(p)
	set.Replace(load(t, file(strings.Replace(trail, "}", `, "color": "#f00"}, {"clip": "fx/once"}`, 1))))
	assert.Equal(t, want, places(p))
	p.Update(-10 * time.Millisecond)
	assert.Equal(t, before, places(p))
	assert.Equal(t, len(before), p.Stats().Particles)
}

func TestAnEditLeavesAWindingTrailWhereItIs(t *testing.T) {
	const emitter = `{"clip": "fx/loop", "rate": 40, "spacing": 9, "life": 5, "size": 1}`
	set, p := load(t, file(emitter)), effect.NewPlayer(effect.Options{})
	h := p.Play(only(set), effect.PlayOptions{})
	var earlier []effect.Particle
	for i := range 20_000 {
		if i == 20_000-300 {
			earlier = all(p)
		}
		h.Move(at(float32(i), 100*float32(math.Sin(float64(i)/20)), 0))
		p.Update(3 * time.Millisecond)
		p.Update(4 * time.Millisecond)
	}
	want := places(p)
	set.Replace(load(t, file(strings.Replace(emitter, `"size": 1`, `"size": 2`, 1))))
	assert.Equal(t, want, places(p))
	set.Replace(load(t, file(emitter)))
	requireSame(t, earlier, after(p, -300*7*time.Millisecond))

	h.SetAge(14 * time.Second) // long ago, where the path is coarse
	last := all(p)[len(all(p))-1]
	assert.InDelta(t, 2000, last.Position.X, 10)
}

func TestAStopInAPausedFrameKeepsItsLastLeg(t *testing.T) {
	p, h := play(t, `{"clip": "fx/loop", "spacing": 10, "life": 1}`)
	p.Update(10 * time.Millisecond)
	h.Move(at(100, 0, 0))
	h.Stop()
	p.Update(0)
	h.Move(at(200, 0, 0))
	for _, step := range []time.Duration{0, 10 * time.Millisecond, -time.Millisecond} {
		assert.Len(t, after(p, step), 10, step)
	}
}

func TestARewindSkipsNoMoreBirths(t *testing.T) {
	p := effect.NewPlayer(effect.Options{Budget: 20})
	p.Play(only(load(t, file(`{"clip": "fx/once", "count": 30}`))), effect.PlayOptions{})
	p.Update(-time.Millisecond)
	assert.EqualValues(t, 10, p.Stats().Skipped)
}

func TestAStopAfterAMoveLeavesTheWholeTrail(t *testing.T) {
	p, h := play(t, `{"clip": "fx/loop", "spacing": 10, "life": 1}`)
	h.Move(at(100, 0, 0))
	h.Stop()
	assert.Len(t, after(p, time.Millisecond), 10)
	h.Move(at(200, 0, 0))
	assert.Len(t, after(p, time.Millisecond), 10)
}

func TestTheFirstCueComesWhenARewoundEffectPlaysAgain(t *testing.T) {
	p, _ := play(t, `{"clip": "fx/loop"}`, `[{"name": "go", "at": 0}]`)
	for _, step := range []time.Duration{time.Second, -2 * time.Second, -time.Second, time.Second} {
		p.Update(step)
		assert.Equal(t, step > 0, len(slices.Collect(p.Cues())) == 1, step)
	}
}

func TestTheBudgetCountsOnlyTheLiving(t *testing.T) {
	e := only(load(t, file(`{"clip": "fx/loop", "rate": 100, "life": [0.01, 2]}`)))
	free, tight := effect.NewPlayer(effect.Options{}), effect.NewPlayer(effect.Options{Budget: 130})
	for _, p := range []*effect.Player{free, tight} {
		p.Play(e, effect.PlayOptions{Seed: 1})
		p.Update(time.Minute)
	}
	assert.Equal(t, free.Stats(), tight.Stats())
}

func TestALastingEffectWaitsForRoom(t *testing.T) {
	p := effect.NewPlayer(effect.Options{Budget: 2})
	p.Play(only(load(t, file(`{"clip": "fx/loop", "count": 2, "life": 1}`))), effect.PlayOptions{})
	shield := p.Play(only(load(t, file(`{"clip": "fx/gauge"}`))), effect.PlayOptions{})
	assert.Len(t, after(p, time.Millisecond), 2)
	assert.Len(t, after(p, time.Second), 1)
	assert.False(t, shield.Done())
}
