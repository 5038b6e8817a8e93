package gpu

import (
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// Color multiplies a sprite. It is not premultiplied: A alone fades a sprite of
// either blend. R, G and B may exceed 1; A is held to it.
type Color struct{ R, G, B, A float32 }

// Sprite is one clip at one moment and place. Start from [Clip.Sprite]: fields
// mean what they say, so a zero scale or tint draws nothing.
type Sprite struct {
	Clip  Clip          // what to draw; the zero Clip is an error from End
	Age   time.Duration // the time since it started; moves a oneshot or a loop
	Param float64       // from 0 to 1; moves a parameterized clip

	X, Y, Z        float32 // where the pivot is, in the world
	ScaleX, ScaleY float32 // world units for each pixel of the canvas
	Rotation       float32 // radians about the pivot, after scale and flip; [Facing] says which way
	FlipX, FlipY   bool    // mirror about the pivot

	CrossFade    bool              // fade into the next frame, along any motion vectors; if false, frames step
	IgnoreMotion bool              // cross-fade without the vectors, which takes less work
	Tint         Color             // multiplies the art; {1, 1, 1, 1} changes nothing
	Blend        atlasformat.Blend // overrides the clip's own, unless empty

	// Glow brightens the art's brightest parts by that many stops, and leaves its dark ones dark. It
	// multiplies the peak that the renderer applies by 2^Glow.
	Glow float32
	// Erode eats the art away as it goes from 0 to 1, thinnest parts first, with a soft edge.
	Erode float32

	// Softness fades the sprite out over that distance, in world units, as it nears what
	// is behind it. 0 leaves it hard. It has no effect until [Renderer.SetDepth].
	Softness float32
	Ramp     *Ramp      // recolours the art before the tint, unless nil
	Material *Material  // takes the place of tinting, unless nil
	Custom   [4]float32 // the material reads it as f.custom; unused without one
}

// AtProgress returns the sprite with the Age and Param at which its clip, whatever its
// loop mode, is that far through playing once. See [sampler.AtProgress].
func (s Sprite) AtProgress(t float64) Sprite {
	clip := s.Clip.Model()
	if clip == nil {
		return s
	}
	sample, n := sampler.AtProgress(clip, t), len(clip.Frames)
	s.Param = sprite.ParamAt(clip, t)
	startOf := func(frame int) float64 {
		if len(clip.Ends) == n && frame > 0 {
			return float64(clip.Ends[frame-1])
		}
		return float64(clip.Duration()) * float64(frame) / float64(n)
	}
	// Sampling adds a microsecond, which must not tip it into the next frame.
	start := startOf(sample.Frame)
	s.Age = time.Duration(start + max(float64(sample.Mix)*(startOf(sample.Frame+1)-start)-float64(time.Microsecond+1), 0))
	if sample.Done {
		s.Age = clip.Duration()
	}
	return s
}

// Done reports whether the sprite can be dropped: it is a oneshot that has
// played to its end, or its clip is gone. A finished oneshot that is still
// drawn shows its last frame.
func (s Sprite) Done() bool { return sampler.At(s.Clip.Model(), s.Age, s.Param).Done }

// Anchor returns the place in the world of one of the clip's anchors, when the
// sprite is drawn in plane. For [Renderer.Begin], that is [Facing] of its
// matrix.
func (s Sprite) Anchor(name string, plane Plane) (Vec3, bool) {
	clip := s.Clip.Model()
	if clip == nil {
		return Vec3{}, false
	}
	at, ok := clip.Anchor(name)
	if !ok {
		return Vec3{}, false
	}
	x, y, axes := float32(at.X-clip.Pivot.X), float32(at.Y-clip.Pivot.Y), s.axes(plane.Clockwise)
	return Vec3{s.X, s.Y, s.Z}.plus(plane.step(x*axes.x+y*axes.z, x*axes.y+y*axes.w), 1), true
}

// axes returns one pixel across the canvas and then one pixel down it, each in
// units of the plane's Right and Up.
func (s *Sprite) axes(clockwise bool) vec4 {
	x, y := s.ScaleX, s.ScaleY
	if s.FlipX {
		x = -x
	}
	if s.FlipY {
		y = -y
	}
	sin, cos := sprite.Sincos(s.Rotation)
	if clockwise {
		sin = -sin
	}
	return vec4{x * cos, x * sin, y * sin, -y * cos}
}
