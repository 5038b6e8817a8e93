package effect

import (
	"math"
	"slices"
	"time"
)

// waypoint is where an effect was at some age.
type waypoint struct {
	stance
	age time.Duration
	// How far it had come: in the world, and in its own pixels.
	odometer, travelled float64
}

// then returns the waypoint that follows.
func (w *waypoint) then(to stance, age time.Duration) waypoint {
	x, y, z := float64(to.position.X)-float64(w.position.X), float64(to.position.Y)-float64(w.position.Y), float64(to.position.Z)-float64(w.position.Z)
	way := math.Sqrt(x*x + y*y + z*z)
	return waypoint{to, age, w.odometer + way, w.travelled + 2*way/float64(w.scale+to.scale)}
}

// between returns the waypoint a share of the way to the next.
func (w *waypoint) between(next *waypoint, share float64) waypoint {
	return waypoint{
		w.toward(next.stance, float32(share)), w.age + time.Duration(math.Round(share*float64(next.age-w.age))),
		w.odometer + share*(next.odometer-w.odometer), w.travelled + share*(next.travelled-w.travelled),
	}
}

// at is between for an age, which is held within the two.
func (w *waypoint) at(next *waypoint, age time.Duration) (found waypoint) {
	switch {
	case age <= w.age:
		found = *w
	case age >= next.age || w.stance == next.stance:
		found = *next
	default:
		found = w.between(next, float64(age-w.age)/float64(next.age-w.age))
	}
	found.age = age
	return found
}

// path is where an effect has been, in order of age. It is empty until the effect has moved.
type path []waypoint

// A path is exact as far back as a particle can live, and then for a rewind. The other two bound its memory.
const (
	exactRewind  = 3 * time.Second
	longestExact = time.Minute
	mostExact    = 1 << 14 // waypoints
)

// add makes room by thinning out what is older than exact, and grows if that gives too little.
func (p *path) add(w waypoint, exact time.Duration) {
	if len(*p) == cap(*p) {
		p.thin(w.age, exact)
		*p = slices.Grow(*p, max(len(*p)/3, 64))
	}
	*p = append(*p, w)
}

// thin keeps the first waypoint, and of the old ones fewer the older they are. So an hour takes about a hundred.
func (p *path) thin(now, exact time.Duration) {
	const coarseness = 16
	all := *p
	if len(all) < 3 {
		return
	}
	kept := len(all) - 1
	for i := kept - 1; i > 0; i-- {
		ago := now - all[i].age
		if ago <= exact && len(all)-i <= mostExact || all[kept].age-all[i].age > ago/coarseness {
			kept--
			all[kept] = all[i]
		}
	}
	*p = slices.Delete(all, 1, kept)
}

// forgetAfter makes the path end at a waypoint on it, since after a seek the effect may go another way.
func (p *path) forgetAfter(w *waypoint) {
	n := len(*p)
	for n > 0 && (*p)[n-1].age > w.age {
		n--
	}
	if n < len(*p) {
		*p = append((*p)[:n], *w)
	}
}
