package effect

import (
	"slices"
	"time"
)

// play is an effect that is playing.
type play struct {
	player  *Player
	effect  *Effect // nil once freed
	serial  uint64  // counts the times that it has been freed
	design  *design // that its streams were made for
	streams []stream
	seed    uint64
	ramp    *Ramp
	param   float32

	now      waypoint
	target   stance
	moved    bool    // since the last step
	turned   bool    // whether it ever has been, at a birth
	largest  float32 // of its scales
	path     path
	stopped  time.Duration // the age at which it was, or never
	stopWay  float64       // how far it had travelled by then
	arriving bool          // it was stopped after a move, which it has yet to make
	cued     time.Duration // the age up to which cues have come
}

// follow takes up any new form of the effect, and reports whether there is still something to play.
func (pl *play) follow() bool {
	if pl.effect != nil && pl.effect.design != pl.design {
		pl.reload()
	}
	return pl.effect != nil
}

func (pl *play) reload() {
	if pl.effect.design == nil {
		pl.free()
	} else {
		pl.seek(pl.now.age)
	}
}

func (pl *play) free() {
	if pl.effect != nil {
		for i := range pl.streams {
			pl.streams[i].empty(pl.player)
		}
		pl.effect.set.playing.Add(-1)
		pl.effect, pl.design, pl.ramp = nil, nil, nil
		pl.serial++
	}
}

// prefetch asks for the places of the next births.
func (pl *play) prefetch() {
	for i := range pl.streams {
		s := &pl.streams[i]
		prefetch(s.births[len(s.births):min(len(s.births)+2, cap(s.births))])
	}
}

func (pl *play) step(by time.Duration) {
	back := by < 0
	if back {
		pl.rewind(pl.now.age + by)
		by = 0
	}
	if by == 0 && !pl.moved && pl.cued == pl.now.age {
		return
	}
	from := pl.now
	if by > 0 || pl.moved {
		pl.path.forgetAfter(&from)
	}
	pl.now.age += by
	if pl.moved && pl.target != from.stance {
		pl.now, pl.largest = from.then(pl.target, pl.now.age), max(pl.largest, pl.target.scale)
		if n := len(pl.path); pl.design.trails || n > 0 {
			exact := min(pl.design.longestTrail, longestExact) + exactRewind
			if n == 0 || pl.path[n-1] != from {
				pl.path.add(from, exact)
			}
			pl.path.add(pl.now, exact)
		}
	}
	if pl.arriving {
		pl.stopped, pl.stopWay = pl.now.age, pl.now.travelled
	}
	pl.moved, pl.arriving = false, false
	pl.advance(&from, &pl.now)
	if back {
		return
	}
	for _, c := range pl.design.cues {
		if c.at > pl.cued && c.at <= pl.now.age {
			pl.player.cues = append(pl.player.cues, Cue{c.name, pl.effect, Handle{pl, pl.serial}, from.at(&pl.now, c.at).position, pl.now.age - c.at})
		}
	}
	pl.cued = pl.now.age
}

// advance takes every emitter over a straight part of the way, which ends no later than now.
func (pl *play) advance(from, to *waypoint) {
	for i := range pl.streams {
		s, e := &pl.streams[i], &pl.design.emitters[i]
		if !pl.player.keepsDead || e.Rate > 0 && e.Spacing > 0 { // bear sorts those two together, by their places
			s.expire(pl, e)
		}
		if !s.over || to.age == pl.stopped && to.travelled <= pl.stopWay { // the last move may take no time
			s.bear(pl, e, from, to)
		}
	}
}

// rewind is a seek that the game asked for.
func (pl *play) rewind(age time.Duration) {
	age = min(max(age, 0), never/2)
	if age > 0 {
		pl.cued = age
	} else if pl.now.age > 0 {
		pl.cued = -1
	}
	pl.seek(age)
}

// seek bears every particle of an age afresh, along the path.
func (pl *play) seek(age time.Duration) {
	first, skipped := pl.design == nil, pl.player.skipped
	for i := range pl.streams {
		pl.streams[i].empty(pl.player)
	}
	pl.design = pl.effect.design
	pl.streams = slices.Grow(pl.streams[:0], len(pl.design.emitters))[:len(pl.design.emitters)]
	from := pl.now
	if len(pl.path) > 0 {
		from = pl.path[0]
	}
	from.age, pl.now.age = -1, age
	for i := range len(pl.path) + 1 {
		to := from
		to.age = never
		if i < len(pl.path) {
			to = pl.path[i]
		}
		arrives := to.age > age
		if arrives {
			to = from.at(&to, age)
		}
		pl.advance(&from, &to)
		from = to
		if arrives {
			break
		}
	}
	pl.now = from
	if !first {
		pl.player.skipped = skipped // they have been counted, or were never due
	}
}

func (pl *play) done() bool {
	for i := range pl.streams {
		s := &pl.streams[i]
		if !s.over && pl.now.age < pl.stopped {
			return false
		}
		s.expire(pl, &pl.design.emitters[i])
		if len(s.live()) > 0 {
			return false
		}
	}
	cues := pl.design.cues
	return len(cues) == 0 || cues[len(cues)-1].at <= pl.cued
}
