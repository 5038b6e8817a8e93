package main

import (
	"math"
	"math/rand/v2"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// place returns a sprite with its pivot at a place. All the art points along +x.
func place(clip gpu.Clip, at vec, heading, scale float64) gpu.Sprite {
	sprite := clip.Sprite(float32(at.x), float32(at.y))
	sprite.Rotation, sprite.ScaleX, sprite.ScaleY = float32(heading), float32(scale), float32(scale)
	return sprite
}

func (s *ship) sprite() gpu.Sprite { return place(s.hull, s.at, s.heading, 0.55) }

// anchor returns where a named point of the ship's art is in the world.
func (s *ship) anchor(name string) vec {
	at, ok := s.sprite().Anchor(name, plane)
	if !ok {
		return s.at
	}
	return vec{float64(at.X), float64(at.Y)}
}

// pose is place for an effect.
func pose(at vec, heading, scale float64) effect.Pose {
	return effect.Pose{Position: effect.Vec3{X: float32(at.x), Y: float32(at.y)}, Rotation: float32(heading), Scale: float32(scale)}
}

func (w *world) drawShips(r *gpu.Renderer) {
	for _, raider := range w.raiders {
		w.drawShip(r, raider)
	}
	w.drawShip(r, w.player)
}

func (w *world) drawShip(r *gpu.Renderer, s *ship) {
	hull, arrival := s.sprite(), min(float64(w.now-s.born)/float64(warpTime), 1)
	hull.Tint.A = float32(math.Pow(arrival, 4))
	r.Draw(hull)
}

// stars holds a place and a nearness, each from 0 to 1.
var stars = func() (all [160][3]float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range all {
		all[i] = [3]float64{random.Float64(), random.Float64(), math.Pow(random.Float64(), 3)}
	}
	return all
}()

func (w *world) drawSky(r *gpu.Renderer) {
	r.Draw(place(w.sky, centre, 0, width/skyWidth))
	for _, star := range stars {
		near := star[2]
		x := width * (1 - math.Mod(star[0]+w.now.Seconds()*(0.004+0.03*near), 1))
		sprite := place(w.star, vec{x, height * star[1]}, 0, 0.3+0.5*near)
		sprite.Tint.A = float32(0.45 + 0.55*near)
		r.Draw(sprite)
	}
}
