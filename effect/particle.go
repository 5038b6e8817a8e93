package effect

import (
	"iter"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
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
	all:
		for particles := c.next(); len(particles) > 0; particles = c.next() {
			for i := range particles {
				if !yield(particles[i]) {
					break all
				}
			}
		}
		p.returnCanvas(c)
	}
}
