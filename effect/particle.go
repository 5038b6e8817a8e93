package effect

import (
	"iter"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Particle is a sprite that is ready to draw. The point x, y of its clip's canvas, counted from the
// pivot, lies at Position + x Across + y Down.
type Particle struct {
	*Style
	Ramp *Ramp // recolours the art if it has colours

	Position, Across, Down Vec3

	// Age and Param pick the frame, through package sampler.
	Age   time.Duration
	Param float32

	Color       Color
	Glow, Erode float32 // as in gpu.Sprite
	Softness    float32 // in the world's units
}

// Style is what all the particles of one emitter share. It must not be changed.
type Style struct {
	Atlas     *loader.Atlas
	Clip      *atlasformat.Clip
	Blend     atlasformat.Blend
	CrossFade bool
	Emitter   int // its place in the effect
}

// Color multiplies the art. It is in sRGB from 0 to 1, and not premultiplied.
type Color struct{ R, G, B, A float32 }

// Particles yields every live particle, in the order of the plays, then of the emitters, then of the births.
// In 3D they face +z; see [Player.Visible].
func (p *Player) Particles() iter.Seq[Particle] { return p.seenBy(nil) }

// Visible is like [Player.Particles] for a camera, given as a column-major matrix from the world to clip space.
// It leaves out emitters that are wholly outside the view. In 3D the particles face the camera, and come from far to near.
func (p *Player) Visible(viewProjection [16]float32) iter.Seq[Particle] {
	return p.seenBy(&viewProjection)
}

// seenBy is small enough to be inlined with the caller's loop, which then allocates nothing.
func (p *Player) seenBy(viewProjection *[16]float32) iter.Seq[Particle] {
	return func(yield func(Particle) bool) {
		c := p.borrowCanvas(viewProjection)
		for more := c != nil; more; {
			particles := c.next()
			more = len(particles) > 0
			for i := 0; more && i < len(particles); i++ {
				more = yield(particles[i])
			}
		}
		p.returnCanvas(c)
	}
}

// shape works out what some of an emitter's births are now.
func (c *canvas) shape(out []Particle, births []birth, pl *play, e *emitter) {
	world := c.space.frame(Vec3{})
	gravity, drag := world.place(e.gravity), float32(e.Drag)
	ramp := e.ramp
	if e.Recolor && pl.ramp.Colors() != nil {
		ramp = pl.ramp
	}
	fade := float32(1)
	if e.mostLife == never && pl.now.age > pl.stopped {
		fade -= float32((pl.now.age - pl.stopped).Seconds() / e.Release)
	}
	// The particles that follow are placed by the effect's frame, scaled.
	carrier, scale := c.space.frame(pl.now.forward), float32(1)
	if e.Follow {
		scale = pl.now.scale
		carrier, gravity = frame{carrier.forward.times(scale), carrier.down.times(scale), carrier.side.times(scale)}, gravity.times(scale)
	}
	forward := pl.now.forward
	right, down := c.axes(e.Plane, forward)
	softness, plainClock := float32(e.Softness)*scale, e.Playback != effectfile.OverLife && !e.RandomStart

	out = out[:len(births)]
	for i := range births {
		b, p := &births[i], &out[i]
		age := pl.now.age - b.born
		t := float32(age) * 1e-9
		glide, fall := c.drags.at(t, drag)
		position := b.origin.plus(b.velocity, glide)
		if e.Follow {
			position = pl.now.position.plus(carrier.place(position), 1)
		} else if b.forward != forward {
			forward = b.forward
			right, down = c.axes(e.Plane, forward)
		}
		p.Position = position.plus(gravity, fall*b.scale)

		share := t * b.perSecond
		s := e.segmentAt(share)
		past := share - s.start
		base, slope := &s.base, &s.slope
		p.Color = Color{base.r + slope.r*past, base.g + slope.g*past, base.b + slope.b*past, (base.a + slope.a*past) * (base.fade + slope.fade*past) * fade}
		p.Glow, p.Erode, p.Softness = base.glow+slope.glow*past, base.erode+slope.erode*past, softness*b.scale
		p.Style, p.Ramp, p.Age, p.Param = &e.style, ramp, age, pl.param
		if !plainClock {
			p.Age, p.Param = e.clock(b, age, share, pl.param)
		}

		size, cos, sin := (base.size+slope.size*past)*b.size*b.scale*scale, b.cos, b.sin
		if b.spin != 0 {
			spunSin, spunCos := sprite.Sincos(b.spin * t)
			cos, sin = cos*spunCos-sin*spunSin, sin*spunCos+cos*spunSin
		}
		cos, sin = cos*size, sin*size
		if e.Stretch == 0 {
			p.Across, p.Down = right.times(cos*b.mirror).plus(down, sin*b.mirror), down.times(cos).plus(right, -sin)
			continue
		}
		velocity := b.velocity.times(1 - drag*glide)
		if e.Follow {
			velocity = carrier.place(velocity)
		}
		clip := e.style.Clip
		length := abs(cos)*float32(clip.Width) + abs(sin)*float32(clip.Height)
		along, beside := c.stretched(p.Position, velocity.plus(gravity, glide*b.scale), float32(e.Stretch), length, right, down)
		// It is mirrored about its way, so that its head stays in front.
		beside = beside.times(b.mirror)
		p.Across, p.Down = along.times(cos).plus(beside, sin), beside.times(cos).plus(along, -sin)
	}
}

// clock returns the age and the parameter of a particle's clip.
func (e *emitter) clock(b *birth, age time.Duration, share, param float32) (time.Duration, float32) {
	start := time.Duration(float64(b.start) * float64(e.clipLength))
	switch {
	case e.Playback != effectfile.OverLife:
		param += b.start
		if param > 1 {
			param--
		}
		return start + age, param
	case e.style.Clip.LoopMode == atlasformat.Loop: // once round, and no frame fades into the first
		return start + min(time.Duration(float64(share)*float64(e.clipLength)), e.lastFrame), param
	}
	progress := b.start + (1-b.start)*share
	return time.Duration(float64(progress) * float64(e.clipLength)), progress
}
