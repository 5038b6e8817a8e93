package effect

import (
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// run is some births of one emitter, on their way to being particles. One loop does what all need, and
// an emitter that uses more has further loops.
type run struct {
	out    []Particle
	births []birth
	coming []birth // are likely to be the next run's
	notes  [mostRun]note
	pl     *play
	e      *emitter

	drags                *dragTable
	now                  time.Duration
	gravity, right, down Vec3 // each is followed by four bytes that may be read with it
	drag                 float32
}

// note is what the first loop leaves for the others.
type note struct {
	glide, share, size float32
	cell               int32 //nolint:unused // the assembly keeps its place on the curves here, between its two loops
}

const mostRun = 64

// shape works out what some of an emitter's births are now.
func (c *canvas) shape(out []Particle, births []birth, pl *play, e *emitter) {
	r := &c.run
	r.out, r.births, r.pl, r.e, r.drags, r.now, r.drag = out[:len(births)], births, pl, e, c.drags, pl.now.age, float32(e.Drag)
	gravity, scale, forward := c.space.turn(Vec3{}, e.gravity), float32(1), Vec3{}
	r.gravity = gravity
	if e.Follow {
		scale, forward, r.gravity = pl.now.scale, pl.now.forward, c.space.unturn(pl.now.forward, gravity)
	}
	right, down := c.axes(e.Plane, forward)
	r.right, r.down = right.times(scale), down.times(scale)
	evaluate(r)
	r.label(scale)
	if e.Follow {
		r.carry(c.space)
	}
	if e.Playback == effectfile.OverLife || e.RandomStart {
		r.time()
	}
	if e.Spin != (effectfile.Range{}) || e.Stretch > 0 || !e.Follow && pl.turned {
		r.turnEach(&c.camera, gravity, scale, forward)
	}
	if since := pl.now.age - pl.stopped; e.mostLife == never && since > 0 {
		for i := range r.out {
			r.out[i].Color.A *= float32(1 - since.Seconds()/e.Release)
		}
	}
}

// evaluatePlainly moves the particles, applies the curves, and lays each canvas in the run's plane at its rotation at birth.
func evaluatePlainly(r *run) {
	for i := range r.births {
		b, p := &r.births[i], &r.out[i]
		p.Age = r.now - b.born
		t := float32(p.Age) * 1e-9
		glide, fall := r.drags.at(t, r.drag)
		p.Position = b.origin.plus(b.velocity, glide).plus(r.gravity, fall*b.scale)

		share := t * b.perSecond
		s := r.e.segmentAt(share)
		base, slope, past := &s.base, &s.slope, share-s.start
		p.Color.R, p.Color.G, p.Color.B = base.r+slope.r*past, base.g+slope.g*past, base.b+slope.b*past
		p.Color.A = (base.a + slope.a*past) * (base.fade + slope.fade*past)
		p.Glow, p.Erode = base.glow+slope.glow*past, base.erode+slope.erode*past

		size := (base.size + slope.size*past) * b.size
		cos, sin := b.cos*size, b.sin*size
		p.Across, p.Down = r.right.times(cos).plus(r.down, sin).times(b.mirror), r.down.times(cos).plus(r.right, -sin)
		r.notes[i] = note{glide: glide, share: share, size: size}
	}
}

// carry takes the places of particles that follow from the file's terms to the world's.
func (r *run) carry(space Space) {
	at := &r.pl.now
	x, y, z := space.frame(at.forward)
	for i := range r.out {
		p := &r.out[i]
		v := p.Position.times(at.scale)
		p.Position = at.position.plus(x, v.X).plus(y, v.Y).plus(z, v.Z)
	}
}

// label gives the particles what they share.
func (r *run) label(scale float32) {
	style, ramp, param, softness, out := &r.e.style, r.e.ramp, r.pl.param, float32(r.e.Softness)*scale, r.out[:len(r.births)]
	if r.e.Recolor && r.pl.ramp.Colors() != nil {
		ramp = r.pl.ramp
	}
	for i := range r.births {
		p := &out[i]
		p.Style, p.Ramp, p.Param, p.Softness = style, ramp, param, softness*r.births[i].scale
	}
}

// time sets the clip's age and parameter, where those are not the particle's and the play's.
func (r *run) time() {
	e := r.e
	part := func(share float32) time.Duration { return time.Duration(float64(share) * float64(e.clipLength)) }
	for i := range r.out {
		p, start, share := &r.out[i], r.births[i].start, r.notes[i].share
		switch {
		case e.Playback != effectfile.OverLife:
			p.Age, p.Param = p.Age+part(start), p.Param+start
			if p.Param > 1 {
				p.Param--
			}
		case e.style.Clip.LoopMode == atlasformat.Loop: // once round, and no frame fades into the first
			p.Age = part(start) + min(part(share), e.lastFrame)
		default:
			p.Param = start + (1-start)*share
			p.Age = part(p.Param)
		}
	}
}

// turnEach lays the canvases again, for particles that spin, stretch, or have a plane of their own.
func (r *run) turnEach(c *camera, gravity Vec3, scale float32, forward Vec3) {
	e := r.e
	right, down := c.axes(e.Plane, forward)
	for i := range r.births {
		b, p, note := &r.births[i], &r.out[i], &r.notes[i]
		if !e.Follow && b.forward != forward {
			forward = b.forward
			right, down = c.axes(e.Plane, forward)
		}
		size := note.size * scale
		spunSin, spunCos := sprite.Sincos(b.spin * float32(r.pl.now.age-b.born) * 1e-9)
		cos, sin := (b.cos*spunCos-b.sin*spunSin)*size, (b.sin*spunCos+b.cos*spunSin)*size
		if e.Stretch == 0 {
			p.Across, p.Down = right.times(cos).plus(down, sin).times(b.mirror), down.times(cos).plus(right, -sin)
			continue
		}
		velocity := b.velocity.times((1 - float32(e.Drag)*note.glide) * scale)
		if e.Follow {
			velocity = c.space.turn(forward, velocity)
		}
		length := abs(cos)*float32(e.style.Clip.Width) + abs(sin)*float32(e.style.Clip.Height)
		along, beside := c.stretched(p.Position, velocity.plus(gravity, note.glide*b.scale*scale), float32(e.Stretch), length, right, down)
		beside = beside.times(b.mirror) // about its way, so that its head stays in front
		p.Across, p.Down = along.times(cos).plus(beside, sin), beside.times(cos).plus(along, -sin)
	}
}
