package gpu

import (
	"errors"
	"math"
)

// Plane says how a canvas lies in the world.
type Plane struct {
	// Right and Up are one pixel of an unturned canvas at scale 1.
	Right, Up Vec3
	// Clockwise makes a positive Sprite.Rotation turn from Right away from Up. If it is
	// false, the turn is from Right toward Up.
	Clockwise bool
}

// Ortho returns a 2D view-projection with those world coordinates at the edges
// of the viewport, and z from 1 (near) to -1. Ortho(0, width, height, 0) gives
// pixels with y down.
func Ortho(left, right, bottom, top float32) [16]float32 {
	w, h := right-left, top-bottom
	return [16]float32{0: 2 / w, 5: 2 / h, 10: -1, 12: -(right + left) / w, 13: -(top + bottom) / h, 15: 1}
}

// Facing returns the plane in which art reads the right way round.
//
// For a 2D matrix, one that is orthographic and looks along z, that is the xy
// plane, with y up or down as the matrix has it; a positive rotation turns +x
// toward +y. For any other it faces the camera, upright on the screen, and a
// positive rotation is counter-clockwise.
func Facing(viewProjection [16]float32) Plane {
	x, y, forward := row(viewProjection, 0), row(viewProjection, 1), row(viewProjection, 3)
	if isOrthographic(viewProjection) {
		forward = x.cross(y)
		alongZ := math.Hypot(forward[0], forward[1]) <= noise*math.Abs(forward[2])
		// This is a y-up world seen from its other side, not a y-down one upside down.
		behind := viewProjection[10] > 0 && y[1] > 0 && math.Abs(y[0]) <= noise*y[1]
		switch {
		case alongZ && forward[2] > 0:
			return Plane{Right: Vec3{X: 1}, Up: Vec3{Y: 1}}
		case alongZ && !behind:
			return Plane{Right: Vec3{X: 1}, Up: Vec3{Y: -1}, Clockwise: true}
		}
	}
	// Each axis changes one screen coordinate, and neither the other nor depth.
	return Plane{Right: y.cross(forward).unitToward(x), Up: forward.cross(x).unitToward(y)}
}

// check reports a plane that nothing can be drawn in.
func (p *Plane) check() error {
	switch {
	case !finite(p.Right.X + p.Right.Y + p.Right.Z + p.Up.X + p.Up.Y + p.Up.Z):
		return errors.New("gpu: the Plane holds NaN or infinity; check how Right and Up are computed")
	case p.Right == Vec3{} || p.Up == Vec3{}:
		return errors.New("gpu: the Plane's Right or Up is zero; give both, and check that the view-projection is not flat")
	}
	return nil
}

// step returns the way in the world that goes so far right and up.
func (p *Plane) step(right, up float32) Vec3 {
	return Vec3{right*p.Right.X + up*p.Up.X, right*p.Right.Y + up*p.Up.Y, right*p.Right.Z + up*p.Up.Z}
}
