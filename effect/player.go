package effect

import (
	"cmp"
	"iter"
	"slices"
	"time"
	"unsafe"
)

// Options configure a Player. The zero value is a 2D world in pixels, with y down.
type Options struct {
	Space Space
	// PixelSize is how many units of the world a pixel of the file is. 0 or less means 1.
	PixelSize float32
	// Budget caps the particles. Past it births are skipped, and counted in [Stats]. 0 or less means 262,144.
	Budget int
}

// PlayOptions say where and how an effect starts.
type PlayOptions struct {
	Pose Pose
	// Seed decides every random value. With 0 each play differs, and the same calls still give the same run.
	Seed uint64
	// Ramp recolours the emitters that have recolor, unless it is nil.
	Ramp *Ramp
	// Param is as for [Handle.SetParam].
	Param float32
}

// Stats describes a player.
type Stats struct {
	Effects, Particles int   // that are live
	Skipped            int64 // births so far for which there was no room
}

// Cue is a moment that an artist has named, such as for a sound or for damage.
type Cue struct {
	Name     string
	Effect   *Effect
	Handle   Handle
	Position Vec3          // of the effect at that moment
	Ago      time.Duration // from that moment to the end of the Update
}

// Player plays effects, of any number of sets. Once its pools have grown, it allocates nothing.
type Player struct {
	options   Options
	plays     []*play // in the order of Play
	spare     []*play
	births    pool
	particles int
	// Dropping the dead takes reading their births. So that waits until they are drawn, counted or in the way.
	keepsDead bool
	skipped   int64
	unseeded  uint64 // plays so far that were given no seed
	cues      []Cue
	canvas    *canvas // nil while a loop has it
}

// NewPlayer returns one with nothing playing.
func NewPlayer(options Options) *Player { return &Player{options: options} }

// Play starts an effect, whose first particles show at once. It frees itself when it is done. A nil effect plays nothing.
func (p *Player) Play(e *Effect, options PlayOptions) Handle {
	if p == nil || e == nil || e.design == nil {
		return Handle{}
	}
	p.options.PixelSize, p.options.Budget = cmp.Or(max(p.options.PixelSize, 0), 1), cmp.Or(max(p.options.Budget, 0), 1<<18)
	start, ok := p.options.stance(options.Pose)
	if !ok {
		return Handle{}
	}
	if options.Seed == 0 {
		p.unseeded++
		options.Seed = scramble(p.unseeded)
	}
	if len(p.spare) == 0 {
		p.spare = append(p.spare, new(play))
	}
	pl := p.spare[len(p.spare)-1]
	p.spare, p.plays = p.spare[:len(p.spare)-1], append(p.plays, pl)
	*pl = play{
		player: p, effect: e, serial: pl.serial, streams: pl.streams[:0], path: pl.path[:0],
		seed: options.Seed, ramp: options.Ramp, now: waypoint{stance: start}, target: start, largest: start.scale, stopped: never, cued: -1,
	}
	e.set.playing.Add(1)
	pl.seek(0)
	h := Handle{pl, pl.serial}
	h.SetParam(options.Param)
	return h
}

// Update moves every effect on. The step may be of any length, and below 0 it goes back.
func (p *Player) Update(step time.Duration) {
	if p == nil {
		return
	}
	p.cues, p.keepsDead = p.cues[:0], true
	kept := p.plays[:0]
	for i, pl := range p.plays {
		if ahead := p.plays[i:]; len(ahead) > 8 { // each is found through the one before
			prefetch(unsafe.Slice(ahead[8], 1))
			prefetch(ahead[5].streams)
			ahead[2].prefetch()
		}
		if pl.follow() {
			pl.step(max(min(step, never/2-pl.now.age), -never/2))
		}
		// An effect that has been scrubbed past its end stays until time moves on.
		if pl.effect != nil && step > 0 && pl.done() {
			pl.free()
		}
		if pl.effect == nil {
			p.spare = append(p.spare, pl)
		} else {
			kept = append(kept, pl)
		}
	}
	p.plays = kept
	slices.SortStableFunc(p.cues, func(a, b Cue) int { return cmp.Compare(b.Ago, a.Ago) })
}

// Cues yields those that the last Update passed, in order of time. Each comes once, however long the step.
func (p *Player) Cues() iter.Seq[Cue] {
	return func(yield func(Cue) bool) {
		for i := 0; p != nil && i < len(p.cues); i++ {
			if !yield(p.cues[i]) {
				return
			}
		}
	}
}

// Clear kills every effect. Call it before you drop a player whose sets are to be released.
func (p *Player) Clear() {
	for i := 0; p != nil && i < len(p.plays); i++ {
		p.plays[i].free()
	}
}

// Stats returns its figures as they are now.
func (p *Player) Stats() (s Stats) {
	if p == nil {
		return s
	}
	for _, pl := range p.plays {
		if pl.follow() {
			s.Effects++
		}
	}
	p.dropDead()
	s.Particles, s.Skipped = p.particles, p.skipped
	return s
}

func (p *Player) dropDead() {
	for _, pl := range p.plays {
		for i := 0; pl.effect != nil && i < len(pl.streams); i++ {
			pl.streams[i].expire(pl, &pl.design.emitters[i])
		}
	}
	p.keepsDead = false
}
