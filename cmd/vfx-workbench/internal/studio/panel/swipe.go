package panel

import (
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// slop is how far a finger may stray and still tap, in layout pixels.
const slop = 8

// contact is what a finger has done since it landed.
type contact struct {
	down     bool
	from     Point
	strayed  bool
	vertical bool // it strayed up or down with this event, so a scrolling area may take it
}

func (s *contact) moveTo(p Point) {
	dx, dy := math.Abs(float64(p.X-s.from.X)), math.Abs(float64(p.Y-s.from.Y))
	if s.down && !s.strayed && max(dx, dy) > slop {
		s.strayed, s.vertical = true, dy > dx
	}
}

// glide keeps an area scrolling after a swipe.
type glide struct {
	speed  float32 // layout pixels a second
	at     time.Duration
	swiped float32 // since then
}

// swipe scrolls an area with a finger, which it takes from the widget below.
func (u *UI) swipe(id string, r Rect, s *scroll) {
	const leastSpeed, halfLife = 40, 0.2 // seconds
	g, own := &s.glide, id+" swipe"
	within := !u.inert && u.contact.down && u.held != id && u.clip.Intersect(r).Contains(u.contact.from)
	switch {
	case within && u.event.Kind == input.Press && g.speed != 0: // it stops the glide, and taps nothing
		u.held, u.heldBy, u.event, g.speed = own, input.Left, input.Event{}, 0
	case within && u.contact.vertical && u.held != own:
		u.held, u.heldBy, u.moved.Y = own, input.Left, u.Pointer.Y-u.contact.from.Y
	}
	if u.held == own {
		s.offset, g.swiped = s.offset-u.moved.Y, g.swiped-u.moved.Y
	}
	elapsed := float32((u.now - g.at).Seconds())
	if !u.drawing || elapsed <= 0 {
		return
	}
	if u.held == own || g.swiped != 0 {
		weight := min(elapsed/0.05, 1)
		g.speed += (g.swiped/elapsed - g.speed) * weight
	} else {
		s.offset += g.speed * min(elapsed, halfLife) // the area may have been out of sight
		g.speed *= float32(math.Exp2(float64(-elapsed / halfLife)))
	}
	if math.Abs(float64(g.speed)) < leastSpeed || s.offset <= 0 || s.offset >= s.content-r.H {
		g.speed = 0
	}
	g.at, g.swiped, u.gliding = u.now, 0, u.gliding || g.speed != 0
}
