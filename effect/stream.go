package effect

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// stream is one emitter of one play.
type stream struct {
	births    []birth // in order of time
	dead      int     // at their start
	nextDeath time.Duration
	// The oldest birth's, so that an effect which is out of view has none read.
	oldest   time.Duration
	odometer float32

	started bool
	over    bool    // it will bear no more
	owed    int64   // of its count, for which there was no room; they live until the stop, and so may come late
	rated   int64   // births by rate so far
	spaced  int64   // and by spacing
	from    float64 // how far the effect had travelled at its start
}

// live may still have some of the dead, until expire is called.
func (s *stream) live() []birth { return s.births[s.dead:] }

func (s *stream) empty(p *Player) {
	p.particles -= len(s.live())
	p.births.put(s.births)
	*s = stream{}
}

// expire drops the dead. Those are among the oldest, so the older survivors move up and the rest stay put.
func (s *stream) expire(pl *play, e *emitter) {
	age, live := pl.now.age, s.live()
	if pl.released(e) {
		s.dead, pl.player.particles = len(s.births), pl.player.particles-len(live)
	}
	if age < s.nextDeath || s.dead == len(s.births) {
		return
	}
	mortal := 0
	for mortal < len(live) && live[mortal].born <= age-e.leastLife {
		mortal++
	}
	s.nextDeath = never
	if mortal < len(live) {
		s.nextDeath = live[mortal].born + e.leastLife
	}
	kept := mortal
	for i := mortal - 1; i >= 0; i-- {
		if live[i].dies > age {
			kept--
			s.nextDeath = min(s.nextDeath, live[i].dies)
			if kept != i {
				live[kept] = live[i]
			}
		}
	}
	s.dead, pl.player.particles = s.dead+kept, pl.player.particles-kept
	if kept < len(live) {
		s.oldest, s.odometer = live[kept].born, live[kept].odometer
	}
}

// reach returns how far from the effect the emitter's art can be.
func (s *stream) reach(pl *play, e *emitter, drags *dragTable) float32 {
	glide, fall := drags.at(float32(min(pl.now.age-s.oldest, e.mostLife))*1e-9, float32(e.Drag))
	reach := e.birthReach + e.artReach + e.mostSpeed*(glide+e.stretchReach) + e.pull*(fall+glide*e.stretchReach)
	if e.Follow {
		return reach * pl.now.scale
	}
	const rounding = 1 + 1e-6 // of the birth's float32
	return reach*pl.largest + float32(pl.now.odometer*rounding-float64(s.odometer))
}

// released reports whether an emitter's particles lived until the stop, and have faded since.
func (pl *play) released(e *emitter) bool {
	return e.mostLife == never && pl.now.age >= pl.stopped && pl.now.age-pl.stopped >= seconds(e.Release)
}

// A particle's number says how it came to be born, above its count.
const (
	atOnce = iota << 60
	byRate
	bySpacing
)

// bear adds the births on the way from one waypoint to the next, each at its own moment and place.
func (s *stream) bear(pl *play, e *emitter, from, to *waypoint) {
	if to.age < e.start {
		return
	}
	last := min(e.end-1, pl.stopped) // moment of a birth
	s.over = to.age >= last || e.Rate == 0 && e.Spacing == 0
	if e.start > last || pl.released(e) {
		return
	}
	if !s.started {
		at := from.at(to, e.start)
		s.started, s.from = true, at.travelled
		if count := int64(e.Count); pl.now.age-e.start < e.mostLife {
			first := s.room(pl, e, atOnce, 0, count, func(int64) waypoint { return at })
			for n := first; n < count; n++ {
				s.add(pl, e, atOnce|uint64(n), &at)
			}
			if e.mostLife == never {
				s.owed = first
			}
		}
	}
	had := len(s.live())
	if e.Rate > 0 {
		end, first := e.bornBy(min(to.age, last)), max(s.rated, e.bornBy(max(pl.now.age-e.mostLife, 0))-1)
		place := func(n int64) waypoint { return from.at(to, min(e.start+seconds(float64(n)/e.Rate), to.age)) }
		for n := s.room(pl, e, byRate, first, end, place); n < end; n++ {
			at := place(n)
			s.add(pl, e, byRate|uint64(n), &at)
		}
		s.rated = end
	}
	if e.Spacing > 0 && to.travelled > from.travelled && from.age <= last {
		s.lay(pl, e, from, to, last)
		if e.Rate > 0 {
			slices.SortStableFunc(s.live()[had:], func(a, b birth) int { return cmp.Compare(a.born, b.born) })
		}
	}
	for s.owed > 0 && s.free(pl, 1) > 0 && to.age < pl.stopped {
		s.owed--
		s.add(pl, e, atOnce|uint64(s.owed), to)
	}
	s.over = s.over && s.owed == 0
}

// lay adds the births by spacing.
func (s *stream) lay(pl *play, e *emitter, from, to *waypoint, last time.Duration) {
	// A float32 position that should be a whole number of spacings away may fall just short.
	laidBy := func(travelled float64) int64 { return int64(min((travelled-s.from)/e.Spacing+1e-4, 1<<59)) }
	end, first := laidBy(to.travelled), max(s.spaced, laidBy(from.travelled))
	if to.age > last {
		end = laidBy(from.at(to, last).travelled)
	}
	if oldest := pl.now.age - e.mostLife; oldest > from.age {
		first = max(first, laidBy(from.at(to, oldest).travelled)-1)
	}
	place := func(n int64) waypoint {
		return from.between(to, min((s.from+float64(n+1)*e.Spacing-from.travelled)/(to.travelled-from.travelled), 1))
	}
	for n := s.room(pl, e, bySpacing, first, end, place); n < end; n++ {
		at := place(n)
		s.add(pl, e, bySpacing|uint64(n), &at)
	}
	s.spaced = max(s.spaced, end)
}

// free returns how many more particles fit the budget. It may say too few, but never fewer than are wanted and would fit.
func (s *stream) free(pl *play, wanted int64) int64 {
	free := int64(max(min(pl.player.options.Budget-pl.player.particles, effectfile.MostParticles-len(s.live())), 0))
	if free < wanted && pl.player.keepsDead {
		pl.player.dropDead()
		return s.free(pl, wanted)
	}
	return free
}

// room returns the first of some births from which all that still live fit the budget. So the work of a
// long step or a far jump is bounded, and it is the newest particles that show.
func (s *stream) room(pl *play, e *emitter, kind uint64, first, end int64, place func(int64) waypoint) int64 {
	free := s.free(pl, end-first)
	if end-first <= free {
		return first
	}
	for tried := 0; end > first && free > 0 && tried < 2*effectfile.MostParticles; tried++ {
		end--
		b, at := birth{}, place(end)
		b.draw(pl, e, kind|uint64(end), &at)
		if b.dies > pl.now.age {
			free--
		}
	}
	pl.player.skipped += min(end-first, math.MaxInt64-pl.player.skipped)
	return end
}

func (s *stream) add(pl *play, e *emitter, number uint64, at *waypoint) {
	if len(s.births) == cap(s.births) {
		s.expire(pl, e)
		live := s.live()
		if 8*s.dead > len(s.births) {
			s.births = s.births[:copy(s.births, live)]
		} else {
			grown := append(pl.player.births.get(max(2*cap(s.births), e.Count)), live...)
			pl.player.births.put(s.births)
			s.births = grown
		}
		s.dead = 0
	}
	n := len(s.births)
	b := &s.births[:n+1][n]
	b.draw(pl, e, number, at)
	if b.dies > pl.now.age {
		if n == s.dead {
			s.oldest, s.odometer = b.born, b.odometer
		}
		s.births, s.nextDeath = s.births[:n+1], min(s.nextDeath, b.dies)
		pl.player.particles++
	}
}

// pool keeps the lists of finished emitters, by their capacity, which is a power of two.
type pool [20][][]birth

func (p *pool) get(capacity int) []birth {
	class := bits.Len(uint(max(capacity, 1) - 1))
	n := len(p[class])
	if n == 0 {
		return make([]birth, 0, 1<<class)
	}
	list := p[class][n-1]
	p[class] = p[class][:n-1]
	return list
}

func (p *pool) put(list []birth) {
	if cap(list) > 0 {
		class := bits.Len(uint(cap(list) - 1))
		p[class] = append(p[class], list[:0])
	}
}
