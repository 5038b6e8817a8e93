package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
)

const (
	mostRaiders = 5
	warpTime    = 1200 * time.Millisecond // a ship takes this long to arrive
	hullRadius  = 24
	shieldReach = 46
	shotScale   = 0.7
)

var centre = vec{width / 2, height / 2}

// class is what ships of one side have in common.
type class struct {
	hull             gpu.Clip
	shot             *effect.Effect
	colors           *effect.Ramp
	speed, shotSpeed float64 // pixels a second
	reload           time.Duration
	armour           int
	recharge         float64 // of the shield, a second
}

type ship struct {
	*class
	at, velocity  vec
	heading       float64
	born, fired   time.Duration
	damage        int
	charge        float64       // of the shield, from 0 to 1
	flash, bubble effect.Handle // which go where it does
}

type shot struct {
	from         *class
	at, velocity vec
	look         effect.Handle
}

type world struct {
	*looks
	now, lastWarp time.Duration
	random        *rand.Rand
	friend, foe   class
	player        *ship
	raiders       []*ship
	shots         []shot
	effects       *effect.Player
}

func newWorld(c *looks) *world {
	w := &world{
		looks:   c,
		effects: effect.NewPlayer(effect.Options{}),
		random:  rand.New(rand.NewPCG(1, 2)),
		friend: class{
			hull: c.fighter, shot: c.bolt, colors: c.blue,
			speed: 280, shotSpeed: 620, reload: 220 * time.Millisecond, armour: 5, recharge: 0.15,
		},
		foe: class{
			hull: c.raider, shot: c.rocket,
			speed: 90, shotSpeed: 260, reload: 1300 * time.Millisecond, armour: 3,
		},
	}
	w.player = w.launch(&w.friend, centre)
	w.player.charge = 1
	return w
}

func (w *world) step(dt time.Duration, input controls) {
	w.now += dt
	if !input.touched {
		input = w.autopilot()
	}
	aim := w.player.heading
	if len(w.raiders) > 0 {
		target := slices.MinFunc(w.raiders, func(a, b *ship) int {
			return int(a.at.minus(w.player.at).length() - b.at.minus(w.player.at).length())
		})
		flight := target.at.minus(w.player.at).length() / w.friend.shotSpeed
		aim = target.at.plus(target.velocity.times(flight)).minus(w.player.at).angle()
	}
	w.fly(w.player, dt, input, aim)

	for _, raider := range w.raiders { // they circle the player, closing in
		toward := w.player.at.minus(raider.at)
		move := polar(toward.angle()+math.Pi/2*min(260/(toward.length()+1), 1.8), 1)
		for _, other := range w.raiders {
			if away := raider.at.minus(other.at); away.length() < 4*hullRadius {
				move = move.plus(away.atMost(1))
			}
		}
		w.fly(raider, dt, controls{move: move, fire: true}, toward.angle())
	}
	if len(w.raiders) == 0 || len(w.raiders) < mostRaiders && w.now-w.lastWarp > 800*time.Millisecond {
		edge := polar(w.random.Float64()*2*math.Pi, 1)
		at := centre.plus(vec{edge.x * width, edge.y * height}.times(0.42))
		w.raiders, w.lastWarp = append(w.raiders, w.launch(&w.foe, at)), w.now
	}

	for i := range w.shots {
		s := &w.shots[i]
		s.at = s.at.plus(s.velocity.times(dt.Seconds()))
		s.look.Move(pose(s.at, s.velocity.angle(), shotScale))
	}
	w.shots = slices.DeleteFunc(w.shots, func(s shot) bool {
		spent := w.strike(s) || s.at.minus(centre).length() > width
		if spent {
			s.look.Stop() // its trail lingers
		}
		return spent
	})
	w.raiders = slices.DeleteFunc(w.raiders, w.wreck)
	if w.wreck(w.player) {
		w.player = w.launch(&w.friend, centre)
	}
	w.effects.Update(dt)
}

func (w *world) play(e *effect.Effect, at effect.Pose, colors *effect.Ramp) effect.Handle {
	return w.effects.Play(e, effect.PlayOptions{Pose: at, Ramp: colors})
}

func (w *world) launch(c *class, at vec) *ship {
	w.play(w.warp, pose(at, 0, 1), nil)
	return &ship{class: c, at: at, born: w.now}
}

// autopilot flies a figure of eight.
func (w *world) autopilot() controls {
	t := w.now.Seconds()
	goal := centre.plus(vec{200 * math.Sin(t/2), 90 * math.Sin(t)})
	return controls{move: goal.minus(w.player.at).times(1.0 / 80), fire: true}
}

func (w *world) arrived(s *ship) bool { return w.now-s.born >= warpTime }

func (w *world) fly(s *ship, dt time.Duration, input controls, aim float64) {
	ease := 1 - math.Exp(-9*dt.Seconds())
	s.heading += math.Remainder(aim-s.heading, 2*math.Pi) * ease
	if !w.arrived(s) {
		return
	}
	s.velocity = s.velocity.plus(input.move.atMost(1).times(s.speed).minus(s.velocity).times(ease))
	s.at = s.at.plus(s.velocity.times(dt.Seconds()))
	s.at = vec{min(max(s.at.x, hullRadius), width-hullRadius), min(max(s.at.y, hullRadius), height-hullRadius)}
	s.charge = min(s.charge+s.recharge*dt.Seconds(), 1)
	if s.recharge > 0 && s.bubble.Done() {
		s.bubble = w.play(w.shield, pose(s.at, 0, 0.72), nil)
	}
	s.bubble.Move(pose(s.at, 0, 0.72))
	s.bubble.SetParam(float32(s.charge)) // the charge picks the frame; time does not

	muzzle := s.anchor("muzzle")
	s.flash.Move(pose(muzzle, s.heading, 0.5))
	if input.fire && w.now-s.fired >= s.reload {
		s.fired, s.flash = w.now, w.play(w.muzzle, pose(muzzle, s.heading, 0.5), s.colors)
		w.shots = append(w.shots, shot{s.class, muzzle, polar(s.heading, s.shotSpeed), w.play(s.shot, pose(muzzle, s.heading, shotScale), nil)})
	}
}

// strike reports whether a shot has hit a ship of the other side.
func (w *world) strike(s shot) bool {
	targets := w.raiders
	if s.from == &w.foe {
		targets = []*ship{w.player}
	}
	const cost = 0.25
	for _, target := range targets {
		switch distance := s.at.minus(target.at).length(); {
		case !w.arrived(target):
		case target.charge >= cost && distance < shieldReach:
			target.charge -= cost
			w.play(w.impact, pose(s.at, 0, 0.45), w.blue)
			return true
		case distance < hullRadius:
			target.damage++
			w.play(w.impact, pose(s.at, 0, 0.5), cmp.Or(s.from.colors, w.red))
			return true
		}
	}
	return false
}

// wreck blows a ship up if it has had enough, and reports whether it did.
func (w *world) wreck(s *ship) bool {
	if s.damage < s.armour {
		return false
	}
	s.bubble.Stop()
	w.play(w.explosion, pose(s.at, 0, 0.7), nil)
	return true
}
