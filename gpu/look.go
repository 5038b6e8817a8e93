package gpu

import (
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// look is what sprite.vert reads beside an instance, in a batch where some sprite has one. The zero value changes nothing.
type look struct {
	ramp     float32 // its row
	softness float32
	stops    float32 // of the peak that is applied
	erode    float32
}

// describeLooks adds a buffer of them to the bound vertex array.
func describeLooks(gl glapi.API) { gl.InstanceAttribute(10, glapi.Float, 16, 0) }

// mostStops keeps the brightest light within a float of 16 bits.
const mostStops = 15

// lookOf checks what a sprite has beyond its place and tint.
func (r *Renderer) lookOf(s *Sprite, clip *clipState) (l look, err error) {
	switch m, ramp := s.Material, s.Ramp; {
	case m != nil && m.renderer == nil || ramp != nil && ramp.renderer == nil:
		return l, fmt.Errorf("its Material or Ramp was %w, or did not come from a Renderer", ErrReleased)
	case m != nil && m.renderer != r || ramp != nil && ramp.renderer != r:
		return l, errors.New("its Material or Ramp belongs to another Renderer; make one with this")
	case m != nil && m.err != nil:
		return l, m.err
	case !finite(s.Softness) || s.Softness < 0:
		return l, fmt.Errorf("its Softness is %g; give a distance, or 0", s.Softness)
	case !finite(s.Glow + s.Erode):
		return l, fmt.Errorf("its Glow is %g and its Erode %g; check how they are computed", s.Glow, s.Erode)
	case ramp != nil:
		l.ramp = float32(ramp.row)
	}
	if r.hasDepth() {
		l.softness = s.Softness
	}
	l.stops, l.erode = min(clip.stops+s.Glow, mostStops), float32(sprite.Erosion(s.Erode))/sprite.ErosionSteps
	return l, nil
}
