package input

import (
	"math"
	"slices"
)

// Fingers turns touches into events. One finger is the pointer. A second one
// aborts what the first began, and from then on they pinch, until all are lifted.
type Fingers struct {
	down     []finger
	pinching bool
}

type finger struct {
	id   int
	x, y float32
}

// Touching reports whether any finger is down.
func (f *Fingers) Touching() bool { return len(f.down) > 0 }

// Down returns the events for a finger that lands.
func (f *Fingers) Down(id int, x, y float32) []Event {
	f.down = append(f.down, finger{id, x, y})
	if f.pinching = len(f.down) > 1; f.pinching {
		return []Event{{Kind: Abort}, f.middle(Move)}
	}
	return []Event{f.middle(Move), {Kind: Press, Finger: true}}
}

// Move returns the events for a finger that slides.
func (f *Fingers) Move(id int, x, y float32) []Event {
	i := f.index(id)
	if i < 0 {
		return nil
	}
	before := f.spread()
	f.down[i] = (finger{id, x, y})
	if !f.pinching {
		return []Event{f.middle(Move)}
	}
	pinch := f.middle(Pinch)
	pinch.Zoom = f.spread() / before
	return []Event{pinch}
}

// Up returns the events for a finger that is lifted, or that the system has
// taken for a gesture of its own.
func (f *Fingers) Up(id int, taken bool) []Event {
	i := f.index(id)
	if i < 0 {
		return nil
	}
	switch f.down = slices.Delete(f.down, i, i+1); {
	case f.Touching():
		return []Event{f.middle(Move)} // the middle jumps, which must not pan
	case f.pinching || taken:
		return []Event{{Kind: Abort}, {Kind: Leave}}
	}
	return []Event{{Kind: Release, Finger: true}, {Kind: Leave}}
}

func (f *Fingers) index(id int) int {
	return slices.IndexFunc(f.down, func(at finger) bool { return at.id == id })
}

func (f *Fingers) middle(kind Kind) Event {
	e, n := Event{Kind: kind, Finger: true}, float32(len(f.down))
	for _, at := range f.down {
		e.X, e.Y = e.X+at.x/n, e.Y+at.y/n
	}
	return e
}

// spread is the distance between the first two fingers, and never 0.
func (f *Fingers) spread() float32 {
	if len(f.down) < 2 {
		return 1
	}
	a, b := f.down[0], f.down[1]
	return max(float32(math.Hypot(float64(a.x-b.x), float64(a.y-b.y))), 1)
}
