package gpu

import (
	"cmp"
	"fmt"
	"math"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Depth is the host's depth buffer, which soft sprites fade against.
type Depth struct {
	// Texture has the depth of what lies behind the sprites, in its first channel, as
	// the depth buffer stores it. The host must not be drawing into it. The zero value
	// turns softness off.
	Texture Texture2D
	// Scale is how many of its texels go to one pixel of the framebuffer, along each
	// side: 2 if effects are drawn at half the resolution. 0 means 1.
	Scale float32
	// ZeroToOne says that the projection gives depths from 0 to 1, for glClipControl's
	// GL_ZERO_TO_ONE, and not from -1 to 1.
	ZeroToOne bool
	// Reversed says that the projection gives nearer things a greater depth, not a smaller.
	Reversed bool
}

// SetDepth has [Sprite.Softness] take effect from now on; the zero Depth ends that. After
// a lost context, give it the host's new texture.
func (r *Renderer) SetDepth(depth Depth) error {
	if r.released() {
		return errRendererReleased
	}
	if !finite(depth.Scale) || depth.Scale < 0 {
		return fmt.Errorf("gpu: Depth.Scale is %g; give the depth texture's width divided by the framebuffer's, or 0", depth.Scale)
	}
	var err error
	if depth.Texture, err = depth.Texture.givenTo(r.gl, glapi.Texture2D); err != nil {
		return fmt.Errorf("gpu: Depth.Texture: %w", err)
	}
	r.depth = depth
	return nil
}

func (r *Renderer) hasDepth() bool {
	return !r.depth.Texture.none() && r.depth.Texture.epoch == r.epoch
}

// depthUniforms turn a place in the viewport and a depth, each from 0 to 1, into a
// distance along the view in world units: dividend·(x, y, depth, 1) / divisor·(x, y, depth, 1).
type depthUniforms struct{ divisor, dividend, scale [4]float32 }

func (d Depth) uniforms(m [16]float32) depthUniforms {
	u := depthUniforms{scale: [4]float32{cmp.Or(d.Scale, 1)}}
	x, y, z, w := row(m, 0), row(m, 1), row(m, 2), row(m, 3)
	zScale, zStart := 2.0, -1.0
	if d.ZeroToOne {
		zScale, zStart = 1, 0
	}
	if isOrthographic(m) {
		forward := x.cross(y)
		units := math.Abs(zScale * float64(m[15]) * forward.length() / z.dot(forward))
		if d.Reversed {
			units = -units
		}
		u.divisor[3], u.dividend[2] = 1, float32(units)
		return u
	}
	// The distance is clip space's w. Its reciprocal is linear in the device's coordinates,
	// by the last row of the matrix's inverse, which holds for any near and far plane.
	inverse := [4]float64{-y.dot(z.cross(w)), x.dot(z.cross(w)), -x.dot(y.cross(w)), x.dot(y.cross(z))}
	determinant := 0.0
	for i, v := range inverse {
		determinant += v * float64(m[12+i])
	}
	for i, v := range [4]float64{2 * inverse[0], 2 * inverse[1], zScale * inverse[2], inverse[3] - inverse[0] - inverse[1] + zStart*inverse[2]} {
		u.divisor[i] = float32(v / determinant * w.length())
	}
	u.dividend[3] = 1
	return u
}
