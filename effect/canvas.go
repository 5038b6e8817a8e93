package effect

import (
	"math"
	"slices"
)

// canvas is one loop over a player's particles. It works them out a few at a time, so that they stay in the cache.
type canvas struct {
	camera
	player *Player
	drags  *dragTable
	culls  bool
	// The next birth.
	play, stream, birth int
	few                 [mostRun]Particle
	run                 run

	sorts       bool
	all         []Particle
	order, swap []uint64 // a key for the depth, above a place in all
	shown       int
}

// borrowCanvas takes the player's own, unless an outer loop has it.
func (p *Player) borrowCanvas(viewProjection *[16]float32) *canvas {
	if p == nil {
		return nil
	}
	c := p.canvas
	if c == nil {
		c = &canvas{player: p, drags: theDragTable()}
	}
	p.canvas, c.play, c.stream, c.birth, c.shown = nil, 0, 0, 0, 0
	c.camera, c.culls = newCamera(p.options.Space, viewProjection), viewProjection != nil
	c.sorts = c.culls && c.space == World3D
	if c.sorts {
		c.sort()
	}
	return c
}

func (p *Player) returnCanvas(c *canvas) {
	if c != nil {
		p.canvas = c
	}
}

// next returns some more particles, or none at the end.
func (c *canvas) next() []Particle {
	if c == nil {
		return nil
	} else if !c.sorts {
		return c.few[:c.fill(c.few[:])]
	}
	order := c.order[c.shown:min(c.shown+len(c.few), len(c.order))]
	for i, key := range order {
		c.few[i] = c.all[uint32(key)]
	}
	c.shown += len(order)
	return c.few[:len(order)]
}

// fill returns how many it has written. The loop's body may have played or killed effects since the last call.
func (c *canvas) fill(out []Particle) (n int) {
	for ; c.play < len(c.player.plays); c.play, c.stream = c.play+1, 0 {
		pl := c.player.plays[c.play]
		for ; pl.follow() && c.stream < len(pl.streams); c.stream, c.birth = c.stream+1, 0 {
			s, e := &pl.streams[c.stream], &pl.design.emitters[c.stream]
			if c.birth == 0 && c.culls && !c.sees(pl.now.position, s.reach(pl, e, c.drags)) {
				continue
			}
			s.expire(pl, e)
			live := s.live()
			if c.birth >= len(live) {
				continue
			}
			births := live[c.birth:min(c.birth+len(out)-n, len(live))]
			c.run.coming = c.coming(live[c.birth+len(births):])
			c.shape(out[n:], births, pl, e)
			n, c.birth = n+len(births), c.birth+len(births)
			if 2*n >= len(out) { // so that a small emitter is not cut in two
				return n
			}
		}
		c.birth = 0
	}
	return n
}

// coming returns the rest of an emitter's births, or else the first of the next play's.
func (c *canvas) coming(rest []birth) []birth {
	if plays := c.player.plays; len(rest) == 0 && c.play+1 < len(plays) && len(plays[c.play+1].streams) > 0 {
		return plays[c.play+1].streams[0].live()
	}
	return rest
}

// sort works out every particle, and orders them from far to near. It is a radix sort, so equal depths keep their order.
func (c *canvas) sort() {
	c.all, c.order = c.all[:0], c.order[:0]
	const digit = 11
	var counts [3][1 << digit]uint32
	for {
		from := len(c.all)
		c.all = slices.Grow(c.all, len(c.few))
		c.all = c.all[:from+c.fill(c.all[from:from+len(c.few)])]
		if len(c.all) == from {
			break
		}
		for i := from; i < len(c.all); i++ {
			key := math.Float32bits(0 - c.depth.dot(c.all[i].Position))
			key ^= uint32(int32(key)>>31) | 1<<31 // so that the bits order as the numbers do
			c.order = append(c.order, uint64(key)<<32|uint64(i))
			counts[0][key&(1<<digit-1)]++
			counts[1][key>>digit&(1<<digit-1)]++
			counts[2][key>>(2*digit)]++
		}
	}
	c.swap = slices.Grow(c.swap[:0], len(c.order))[:len(c.order)]
	for pass := range counts {
		starts, total, shift := &counts[pass], uint32(0), uint(32+pass*digit)&63
		for i, count := range starts {
			starts[i], total = total, total+count
		}
		for _, key := range c.order {
			at := &starts[key>>shift&(1<<digit-1)]
			c.swap[*at] = key
			*at++
		}
		c.order, c.swap = c.swap, c.order
	}
}
