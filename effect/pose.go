package effect

import (
	"cmp"
	"math"
)

// Space says what kind of world a player's effects are in. One file serves all three, and down stays down.
type Space int

const (
	// Screen is a plane with y down.
	Screen Space = iota
	// YUp is a plane with y up.
	YUp
	// World3D has y up. An emitter's disc is a sphere there, and its fan a cone.
	World3D
)

// Pose is an effect's place, turn and scale.
type Pose struct {
	Position Vec3
	// Rotation turns the effect's forward from +x toward +y, in radians.
	Rotation float32
	// Forward, of any length, takes the place of Rotation unless it is zero. In 3D, the art of an effect
	// that is turned by either points along its forward as the camera sees it.
	Forward Vec3
	// Scale multiplies every length, and 0 means 1. A pose with less, or with NaN or infinity, is ignored.
	Scale float32
}

// stance is a pose in the form that is played.
type stance struct {
	position Vec3
	forward  Vec3    // of length 1, or zero if it is not turned
	scale    float32 // world units for each pixel
}

func (o *Options) stance(p Pose) (s stance, ok bool) {
	s = stance{position: p.Position, forward: p.Forward, scale: cmp.Or(p.Scale, 1) * o.PixelSize}
	if o.Space != World3D {
		s.forward.Z = 0
	}
	if s.forward == (Vec3{}) && p.Rotation != 0 {
		sin, cos := math.Sincos(float64(p.Rotation))
		s.forward = Vec3{X: float32(cos), Y: float32(sin)}
	}
	sum := s.position.length() + s.forward.length() + s.scale
	s.forward = s.forward.unitOr(Vec3{})
	return s, sum*0 == 0 && s.scale > 0
}

func orAlongX(forward Vec3) Vec3 {
	if forward == (Vec3{}) {
		forward.X = 1
	}
	return forward
}

// toward returns the stance a share of the way to another. It turns evenly, the short way round.
func (s stance) toward(to stance, share float32) stance {
	s.position, s.scale = s.position.plus(to.position.plus(s.position, -1), share), s.scale+(to.scale-s.scale)*share
	if s.forward != to.forward {
		a, b := orAlongX(s.forward), orAlongX(to.forward)
		side := b.plus(a, -a.dot(b))
		sin, cos := math.Sincos(math.Atan2(float64(side.length()), float64(a.dot(b))) * float64(share))
		s.forward = a.times(float32(cos)).plus(side.unitOr(Vec3{X: -a.Y, Y: a.X}), float32(sin)).unitOr(b)
	}
	return s
}

// frame returns the world's directions of the file's x, y and z, for an effect's forward.
func (space Space) frame(forward Vec3) (x, y, z Vec3) {
	x = orAlongX(forward)
	switch space {
	case Screen:
		return x, Vec3{X: -x.Y, Y: x.X}, z
	case YUp:
		return x, Vec3{X: x.Y, Y: -x.X}, z
	}
	z = Vec3{Z: 1}
	if level := (Vec3{X: -x.Z, Z: x.X}); level.dot(level) > 1e-8 { // else it points straight up or down
		z = level.unitOr(z)
	}
	return x, x.cross(z), z
}

// turn takes a direction from the file's terms to the world's.
func (space Space) turn(forward, v Vec3) Vec3 {
	x, y, z := space.frame(forward)
	return x.times(v.X).plus(y, v.Y).plus(z, v.Z)
}

func (space Space) unturn(forward, v Vec3) Vec3 {
	x, y, z := space.frame(forward)
	return Vec3{x.dot(v), y.dot(v), z.dot(v)}
}
