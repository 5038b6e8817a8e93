package gpu

import (
	"math"

	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// Stretched returns the sprite with a plane that turns it to the camera and points its
// canvas's +x along velocity. It is longer than usual by the way that it travels in
// that many seconds. One that flies straight at the camera is not seen edge-on.
//
//	renderer.DrawIn(spark.Stretched(viewProjection, velocity, 0.05))
func (s Sprite) Stretched(viewProjection [16]float32, velocity Vec3, seconds float32) (Sprite, Plane) {
	plane, ok := turnedAbout(viewProjection, Vec3{s.X, s.Y, s.Z}, velocity)
	if _, length := s.extent(plane); ok && length > 0 {
		plane.Right = plane.Right.plus(velocity, seconds/length)
	}
	return s, plane
}

// Beam returns the sprite with a plane that runs its canvas from one point to another,
// left edge to right edge, turned to the camera. The pivot's row lies on that line, and
// ScaleY sets the thickness. The sprite's position and ScaleX are replaced. Its Rotation is taken to the
// nearest quarter turn, and turns the canvas first, so that art which points up can be a beam.
//
//	renderer.DrawIn(lightning.Beam(viewProjection, muzzle, target))
func (s Sprite) Beam(viewProjection [16]float32, from, to Vec3) (Sprite, Plane) {
	clip, span := s.Clip.Model(), to.plus(from, -1)
	plane, _ := turnedAbout(viewProjection, from.plus(span, 0.5), span)
	if clip == nil || span == (Vec3{}) {
		s.ScaleX = 0
		return s, plane
	}
	turns := sprite.QuarterTurns(float64(s.Rotation))
	s.ScaleX, s.Rotation = 1, float32(turns)*math.Pi/2
	if turns%2 == 1 {
		s.ScaleX, s.ScaleY = s.ScaleY, s.ScaleX
	}
	start, length := s.extent(plane)
	plane.Right = Vec3{}.plus(span, 1/length)
	at := from.plus(plane.Right, -start)
	s.X, s.Y, s.Z = at.X, at.Y, at.Z
	return s, plane
}

// extent returns where the sprite's canvas starts along a plane's Right, and how long it is.
func (s *Sprite) extent(plane Plane) (start, length float32) {
	clip, axes := s.Clip.Model(), s.axes(plane.Clockwise)
	if clip == nil {
		return 0, 0
	}
	low, size := sprite.Extent(clip, float64(axes.x), float64(axes.z))
	return float32(low), float32(size)
}

// turnedAbout returns the plane that is square to the line of sight through a point, with
// Right as near to axis as it can be. If axis has no length on screen, it is [Facing].
func turnedAbout(m [16]float32, at, axis Vec3) (Plane, bool) {
	p, along := at.vector(), axis.vector()
	x, y, w := row(m, 0), row(m, 1), row(m, 3)
	clipX, clipY, clipW := x.dot(p)+float64(m[12]), y.dot(p)+float64(m[13]), w.dot(p)+float64(m[15])
	// Neither screen coordinate changes along the line of sight.
	sight := x.times(clipW).minus(w.times(clipX)).cross(y.times(clipW).minus(w.times(clipY)))
	up := sight.cross(along)
	if up.length() <= noise*sight.length()*along.length() {
		return Facing(m), false
	}
	return Plane{Right: up.cross(sight).unitToward(along), Up: up.unitToward(up), Clockwise: isOrthographic(m) && Facing(m).Clockwise}, true
}
