package effect

import (
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// birth is all that a particle is made from. If its emitter follows the effect, its vectors
// are in the file's terms and its scale is 1. Otherwise they are the world's.
type birth struct {
	born, dies time.Duration
	origin     Vec3
	scale      float32
	velocity   Vec3
	perSecond  float32 // the share of its life
	size       float32 // times its scale
	cos, sin   float32 // of its rotation
	mirror     float32 // 1 or -1
	spin       float32
	start      float32 // the share of its clip
	forward    Vec3    // of the effect
	odometer   float32 // of the effect
}

// scramble is the finalizer of SplitMix64, by Steele, Lea and Flood.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// dice gives a particle's random values. Every one is drawn whether it is needed or not, so that editing
// one field leaves the others' values alone.
type dice uint64

// shares returns three values from 0 up to 1.
func (d *dice) shares() (a, b, c float32) {
	const mask = 1<<21 - 1
	*d += 0x9e3779b97f4a7c15
	x := scramble(uint64(*d))
	return float32(x&mask) / (mask + 1), float32(x>>21&mask) / (mask + 1), float32(x>>42&mask) / (mask + 1)
}

func within(r effectfile.Range, share float32) float32 {
	return float32(r.Least + (r.Most-r.Least)*float64(share))
}

// draw makes the birth of a particle from the seed, its emitter and its number.
func (b *birth) draw(pl *play, e *emitter, number uint64, at *waypoint) {
	d := dice(scramble(scramble(scramble(pl.seed)+uint64(e.style.Emitter)) + number))
	life, start, flip := d.shares()
	radius, speed, size := d.shares()
	wide, around, _ := d.shares()
	rotation, spin, _ := d.shares()

	b.born, b.dies, b.perSecond, b.odometer = at.age, never, 0, float32(at.odometer)
	b.size, b.spin, b.start, b.scale, b.mirror = within(e.Size, size), within(e.Spin, spin)*degree, 0, 1, 1
	if e.RandomStart {
		b.start = start
	}
	if e.mostLife < never {
		if e.Life.Most == 0 {
			life = 1 - b.start // what is left of a oneshot
		}
		lasts := e.leastLife + time.Duration(float64(life)*float64(e.mostLife-e.leastLife))
		b.dies, b.perSecond = at.age+lasts, 1e9/float32(max(lasts, 1))
	}
	if e.Flip && flip < 0.5 {
		b.mirror = -1
	}
	b.sin, b.cos = 0, 1
	if e.Rotation != (effectfile.Range{}) {
		b.sin, b.cos = sprite.Sincos(within(e.Rotation, rotation) * degree)
	}

	// One draw gives both the place on the disc and the way in the fan. So with a spread of 360, particles fly straight outward.
	space := pl.player.options.Space
	b.origin, b.velocity = e.offset, e.heading(space, wide, around, e.spreadCos, float32(e.Spread/2*degree)).times(within(e.Speed, speed))
	if e.Radius.Most != 0 {
		b.origin = e.offset.plus(e.heading(space, wide, around, -1, math.Pi), within(e.Radius, radius))
	}
	if !e.Follow {
		b.origin, b.velocity = at.position.plus(space.turn(at.forward, b.origin), at.scale), space.turn(at.forward, b.velocity).times(at.scale)
		b.scale, b.size, b.forward = at.scale, b.size*at.scale, at.forward
		pl.turned = pl.turned || at.forward != Vec3{}
	}
}

// heading returns a direction within a half angle of the emitter's own, evenly over the fan or the cone.
func (e *emitter) heading(space Space, wide, around, halfCos, half float32) Vec3 {
	var v Vec3
	if space == World3D {
		cos := 1 - wide*(1-halfCos)
		sin := float32(math.Sqrt(float64(max(1-cos*cos, 0))))
		y, z := sprite.Sincos(2 * math.Pi * around)
		v = Vec3{cos, sin * y, sin * z}
	} else {
		v.Y, v.X = sprite.Sincos((2*wide - 1) * half)
	}
	return Vec3{v.X*e.aimX - v.Y*e.aimY, v.X*e.aimY + v.Y*e.aimX, v.Z}
}
