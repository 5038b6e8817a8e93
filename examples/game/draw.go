package main

import (
	"math"
	"math/rand/v2"

	"github.com/vfxatlas/vfxatlas/gpu"
)

// place returns a sprite with its pivot at a place. All the art points along +x.
func place(clip gpu.Clip, at vec, heading, scale float64) gpu.Sprite {
	sprite := clip.Sprite(float32(at.x), float32(at.y))
	sprite.Rotation, sprite.ScaleX, sprite.ScaleY = float32(heading), float32(scale), float32(scale)
	sprite.CrossFade = true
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

// draw goes from back to front. Atlases and blends mix freely.
func (w *world) draw(r *gpu.Renderer) {
	for _, raider := range w.raiders {
		w.drawShip(r, raider)
	}
	w.drawShip(r, w.player)
	for _, s := range w.shots {
		sprite := place(s.from.shot, s.at, s.velocity.angle(), 0.55)
		sprite.Age = w.now - s.born // a loop wraps by itself
		r.Draw(sprite)
	}
	for _, e := range w.effects {
		if e.gun != nil {
			muzzle := e.gun.anchor("muzzle")
			e.X, e.Y, e.Rotation = float32(muzzle.x), float32(muzzle.y), float32(e.gun.heading)
		}
		r.Draw(e.Sprite)
	}
}

func (w *world) drawShip(r *gpu.Renderer, s *ship) {
	age, hull := w.now-s.born, s.sprite()
	if !w.arrived(s) {
		progress := float64(age) / float64(warpTime)
		portal := place(w.portal, s.at, 0, math.Sqrt(math.Sin(math.Pi*progress)))
		portal.Age = age
		r.Draw(portal)
		hull.Tint.A = float32(progress * progress)
		r.Draw(hull)
		return
	}
	exhaust := place(s.shot, s.anchor("engine"), s.heading, 0.25+0.15*s.velocity.length()/s.speed)
	exhaust.Age = age
	r.Draw(exhaust)
	r.Draw(hull)
	if s.charge > 0 {
		shield := place(w.shield, s.at, 0, 0.72)
		shield.Param, shield.Tint.A = s.charge, 0.7 // the charge picks the frame; time does not
		r.Draw(shield)
	}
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
