package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

// usual is the peer: a struct for each particle, Euler steps, curves searched by key, and slices.SortFunc.
// It plays what benchart.Sparks describes, and gives the same fields of each particle as we do.
type usual struct {
	emitters  []source
	particles []particle
	sprites   []effect.Particle
	random    *rand.Rand
}

type source struct{ x, y, due float32 }

type particle struct{ x, y, z, vx, vy, vz, age, life, size, cos, sin float32 }

type key[T any] struct {
	at    float32
	value T
}

var (
	sizes  = []key[float32]{{0, 0.5}, {0.3, 1}, {1, 0.2}}
	colors = []key[[3]float32]{{0, [3]float32{1, 1, 1}}, {0.4, [3]float32{1, 0.5, 0}}, {1, [3]float32{0.5, 0, 0}}}
	alphas = []key[float32]{{0, 0}, {0.1, 1}, {0.7, 1}, {1, 0}}
	glows  = []key[float32]{{0, 2}, {0.5, 0.5}, {1, 0}}
	erodes = []key[float32]{{0, 0}, {0.6, 0}, {1, 1}}
)

func find[T any](keys []key[T], at float32) (from, to T, share float32) {
	i := 1
	for i < len(keys)-1 && keys[i].at < at {
		i++
	}
	return keys[i-1].value, keys[i].value, (at - keys[i-1].at) / (keys[i].at - keys[i-1].at)
}

func mix(from, to, share float32) float32 { return from + (to-from)*share }

func newUsual(effects int) *usual {
	u := &usual{random: rand.New(rand.NewPCG(1, 2))}
	for range effects {
		u.emitters = append(u.emitters, source{1280 * u.random.Float32(), 720 * u.random.Float32(), u.random.Float32()})
	}
	for range benchart.WarmUp {
		u.frame(false)
	}
	return u
}

func (u *usual) frame(sorted bool) {
	const rate, gravity, drag = 50, 200, 2
	dt := float32(benchart.Step.Seconds())
	for i := range u.emitters {
		e := &u.emitters[i]
		for e.due += rate * dt; e.due >= 1; e.due-- {
			sin, cos := math.Sincos(2 * math.Pi * u.random.Float64())
			speed := mix(50, 150, u.random.Float32())
			u.particles = append(u.particles, particle{
				x: e.x, y: e.y, vx: speed * float32(cos), vy: speed * float32(sin), vz: speed * (u.random.Float32() - 0.5),
				life: mix(0.8, 1.2, u.random.Float32()), size: mix(0.1, 0.2, u.random.Float32()), cos: 1,
			})
		}
	}
	live := u.particles[:0]
	u.sprites = u.sprites[:0]
	for _, p := range u.particles {
		p.age += dt
		if p.age >= p.life {
			continue
		}
		p.vx, p.vy, p.vz = p.vx-drag*p.vx*dt, p.vy+(gravity-drag*p.vy)*dt, p.vz-drag*p.vz*dt
		p.x, p.y, p.z = p.x+p.vx*dt, p.y+p.vy*dt, p.z+p.vz*dt
		live = append(live, p)
		at := p.age / p.life
		from, to, share := find(colors, at)
		size := p.size * mix(find(sizes, at))
		u.sprites = append(u.sprites, effect.Particle{
			Position: effect.Vec3{X: p.x, Y: p.y, Z: p.z}, Across: effect.Vec3{X: size * p.cos, Y: size * p.sin}, Down: effect.Vec3{X: -size * p.sin, Y: size * p.cos},
			Color: effect.Color{R: mix(from[0], to[0], share), G: mix(from[1], to[1], share), B: mix(from[2], to[2], share), A: mix(find(alphas, at))},
			Glow:  mix(find(glows, at)), Erode: mix(find(erodes, at)), Age: time.Duration(p.age * 1e9),
		})
	}
	u.particles = live
	if sorted {
		slices.SortFunc(u.sprites, func(a, b effect.Particle) int { return cmp.Compare(a.Position.Z, b.Position.Z) })
	}
	sum := float32(0)
	for i := range u.sprites {
		sum += u.sprites[i].Position.X + u.sprites[i].Color.A
	}
	runtime.KeepAlive(sum) // or the compiler could drop the work
}
