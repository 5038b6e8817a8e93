package effect

import "github.com/vfxatlas/vfxatlas/internal/effectfile"

// camera is what particles need to know of a view.
type camera struct {
	space       Space
	x, y, w     plane    // the rows of its matrix
	sides       [4]plane // whose normals point into the view, with length 1
	right, down Vec3     // on the screen, in 3D
	depth       Vec3     // grows away from the eye
}

type plane struct {
	normal Vec3
	offset float32
}

func (p plane) at(point Vec3) float32 { return p.normal.dot(point) + p.offset }

// newCamera takes nil for one that looks along -z.
func newCamera(space Space, m *[16]float32) camera {
	if m == nil {
		m = &[16]float32{0: 1, 5: 1, 10: -1, 15: 1}
	}
	row := func(i int) plane { return plane{Vec3{m[i], m[4+i], m[8+i]}, m[12+i]} }
	c := camera{space: space, x: row(0), y: row(1), w: row(3)}
	for i, edge := range [4]plane{c.x, c.y, c.x, c.y} {
		sign := float32(i/2*2 - 1)
		normal := c.w.normal.plus(edge.normal, sign)
		length := normal.length()
		c.sides[i] = plane{normal.times(1 / length), (c.w.offset + sign*edge.offset) / length}
	}
	c.depth = c.w.normal
	if c.depth.length() <= 1e-6*abs(c.w.offset) { // it is orthographic
		c.depth = row(2).normal.unitOr(c.y.normal.cross(c.x.normal))
	}
	// Each changes one coordinate of the screen, and neither the other nor depth.
	c.right = toward(c.y.normal.cross(c.depth), c.x.normal)
	c.down = toward(c.depth.cross(c.x.normal), c.y.normal).times(-1)
	return c
}

// toward scales a to length 1, on the same side as b.
func toward(a, b Vec3) Vec3 {
	if a.dot(b) < 0 {
		a = a.times(-1)
	}
	return a.unitOr(Vec3{})
}

// sees reports whether any of a sphere may be in view.
func (c *camera) sees(centre Vec3, radius float32) bool {
	for i := range c.sides {
		if c.sides[i].at(centre) < -radius {
			return false
		}
	}
	return true
}

// axes returns the directions of an unturned canvas's x and y, for an effect's forward.
func (c *camera) axes(plane string, forward Vec3) (right, down Vec3) {
	switch {
	case c.space != World3D:
		right, down, _ = c.space.frame(forward)
		return right, down
	case plane == effectfile.Ground:
		right = Vec3{X: forward.X, Z: forward.Z}.unitOr(Vec3{X: 1})
		return right, Vec3{X: -right.Z, Z: right.X}
	case plane == effectfile.Upright:
		return Vec3{X: c.right.X, Z: c.right.Z}.unitOr(Vec3{X: 1}), Vec3{Y: -1}
	}
	seen := Vec3{X: forward.dot(c.right), Y: forward.dot(c.down)}.unitOr(Vec3{X: 1})
	right, down = c.right.times(seen.X).plus(c.down, seen.Y), c.down.times(seen.X).plus(c.right, -seen.Y)
	if seen.X < 0 { // art that points left is mirrored, and not upside down
		down = down.times(-1)
	}
	return right, down
}

// stretched returns the axes of a canvas of that length which points along a velocity, and is longer by the
// way that it goes in so many seconds. With no velocity across the screen, they are those given.
func (c *camera) stretched(at, velocity Vec3, seconds, length float32, right, down Vec3) (along, beside Vec3) {
	sight := Vec3{Z: 1} // from which the turn from along to beside is clockwise
	switch c.space {
	case Screen:
		sight.Z = -1
	case World3D:
		w := c.w.at(at)
		sight = c.x.normal.times(w).plus(c.w.normal, -c.x.at(at)).cross(c.y.normal.times(w).plus(c.w.normal, -c.y.at(at))).unitOr(sight)
	}
	beside = velocity.cross(sight)
	speed := beside.length()
	if !(speed*length > 1e-30) {
		return right, down
	}
	beside = beside.times(1 / speed)
	return sight.cross(beside).plus(velocity, seconds/length), beside
}
