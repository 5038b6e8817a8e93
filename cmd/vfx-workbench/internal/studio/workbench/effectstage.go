package workbench

import (
	"cmp"
	"iter"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/effect"
)

// EffectStage says how the selected effect is played. None of it is saved.
type EffectStage struct {
	Seed       uint64
	Rolls      bool   // each replay has the next seed
	Team       string // the ramp that it is played with
	In3D       bool
	Yaw, Pitch float32 // of the camera that orbits, in radians

	muted map[int]bool
	alone int // the emitter that is shown so, counted from 1

	players [2]*effect.Player // in 2D and in 3D
	// An effect that has been dragged plays on from frame to frame, to leave its trail. Any other is made afresh for each.
	dragged *effect.Pose
	handle  effect.Handle
	playing livePlay
}

// livePlay is all that a dragged effect's play depends on.
type livePlay struct {
	linked *Linked
	seed   uint64
	team   string
	in3D   bool
}

func (s *EffectStage) reset() { s.muted, s.alone, s.dragged = map[int]bool{}, 0, nil }

// reorder takes the place that each emitter had before.
func (s *EffectStage) reorder(origins []int) {
	muted, alone := map[int]bool{}, 0
	for at, from := range origins {
		muted[at] = s.muted[from]
		if from >= 0 && s.Alone(from) {
			alone = at + 1
		}
	}
	s.muted, s.alone = muted, alone
}

// Muted reports whether an emitter has been hidden.
func (s *EffectStage) Muted(emitter int) bool { return s.muted[emitter] }

// Alone reports whether an emitter is the only one shown.
func (s *EffectStage) Alone(emitter int) bool { return s.alone == emitter+1 }

// Shows reports whether an emitter's particles are drawn.
func (s *EffectStage) Shows(emitter int) bool {
	return s.Alone(emitter) || s.alone == 0 && !s.muted[emitter]
}

// Shown leaves out the particles that are not drawn.
func (s *EffectStage) Shown(particles iter.Seq[effect.Particle]) iter.Seq[effect.Particle] {
	return func(yield func(effect.Particle) bool) {
		for p := range particles {
			if s.Shows(p.Emitter) && !yield(p) {
				return
			}
		}
	}
}

// ToggleMuted hides an emitter, or shows it again.
func (s *EffectStage) ToggleMuted(emitter int) { s.muted[emitter] = !s.muted[emitter] }

// ToggleAlone shows only that emitter, or all again.
func (s *EffectStage) ToggleAlone(emitter int) {
	if s.Alone(emitter) {
		emitter = -1
	}
	s.alone = emitter + 1
}

// Place returns where the effect is.
func (s *EffectStage) Place() effect.Vec3 { return cmp.Or(s.dragged, &effect.Pose{}).Position }

// Drag moves the effect. One that has a trail turns the way that it goes.
func (s *EffectStage) Drag(l *Linked, by effect.Vec3) {
	if s.dragged == nil {
		s.dragged, s.playing = new(effect.Pose), livePlay{}
	}
	at, way := &s.dragged.Position, &s.dragged.Forward
	*at = effect.Vec3{X: at.X + by.X, Y: at.Y + by.Y, Z: at.Z + by.Z}
	if l.Flies() {
		const memory = 0.8 // a hand's single steps go every way
		*way = effect.Vec3{X: memory*way.X + by.X, Y: memory*way.Y + by.Y, Z: memory*way.Z + by.Z}
	}
}

// Options returns those that the effect is played with.
func (s *EffectStage) Options(l *Linked, param float64) effect.PlayOptions {
	return effect.PlayOptions{Seed: s.Seed, Ramp: l.Ramp(s.Team), Param: float32(param)}
}

// Player returns one that holds the effect at a moment.
func (s *EffectStage) Player(l *Linked, m timeline.Moment) *effect.Player {
	which, space := 0, effect.Screen
	if s.In3D {
		which, space = 1, effect.World3D
	}
	if s.players[which] == nil {
		s.players[which] = effect.NewPlayer(effect.Options{Space: space})
	}
	player, options, now := s.players[which], s.Options(l, m.Param), livePlay{l, s.Seed, s.Team, s.In3D}
	switch {
	case s.dragged == nil:
		l.Show(player, m.Age, options)
		return player
	case now != s.playing || s.handle.Done():
		player.Clear()
		options.Pose = *s.dragged
		s.playing, s.handle = now, player.Play(l.Effect.Effect, options)
		s.handle.SetAge(m.Age)
	}
	s.handle.SetParam(options.Param)
	step := m.Age - s.handle.Age()
	if step >= 0 { // a step back goes along the way that it came
		s.handle.Move(*s.dragged)
	}
	player.Update(step)
	return player
}

// advance moves the clocks for an effect.
func (s *EffectStage) advance(p *Playback, by time.Duration, l *Linked) {
	p.Time += by
	switch {
	case l.Endless:
	case !p.Replay:
		p.Time = min(p.Time, l.Length)
	case p.Time >= l.Length+timeline.Pause:
		p.Time, s.playing = 0, livePlay{}
		if s.Rolls {
			s.Seed++
		}
	}
}
